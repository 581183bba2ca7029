/* Memory objects, events and handles that pass between clade and the caller's own OpenCL. */
#include "runtime/buffer.h"
#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/loss.h"

clade_status clade_buffer_adopt(clade_device *device, cl_mem memory, const char *label,
                                clade_buffer **buffer) {
    CLD_REQUIRE(buffer);
    *buffer = nullptr;
    CLD_REQUIRE(device);
    CLD_REQUIRE(memory);
    label = label ? label : "adopted";
    cl_mem_object_type type = 0;
    cl_context context = nullptr;
    cl_mem_flags flags = 0;
    cl_mem parent = nullptr;
    size_t size = 0, origin = 0;
    const struct {
        cl_mem_info name;
        size_t size;
        void *value;
    } queries[] = {{CL_MEM_TYPE, sizeof type, &type},
                   {CL_MEM_CONTEXT, sizeof(cl_context), &context},
                   {CL_MEM_FLAGS, sizeof flags, &flags},
                   {CL_MEM_SIZE, sizeof size, &size},
                   {CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), &parent},
                   {CL_MEM_OFFSET, sizeof origin, &origin}};
    for (size_t i = 0; i < sizeof queries / sizeof *queries; i++)
        CLADE_TRY(
            cld_check(clGetMemObjectInfo(memory, queries[i].name, queries[i].size, queries[i].value, nullptr),
                      "adopting buffer", label));
    if (type != CL_MEM_OBJECT_BUFFER)
        return CLD_INVALID("buffer '%s': the memory object is an image", label);
    if (context != device->object.context->handle)
        return CLD_INVALID(
            "buffer '%s': the memory object belongs to another context; adopt a queue of that one", label);
    if (flags & CL_MEM_WRITE_ONLY)
        return CLD_INVALID("buffer '%s': the memory object is CL_MEM_WRITE_ONLY, but any binding may be read",
                           label);
    CLADE_TRY(cld_check(clRetainMemObject(memory), "adopting buffer", label));
    *buffer = cld_buffer_around(device->object.context, label, memory, size);
    if (!*buffer)
        return CLADE_ERROR_OUT_OF_MEMORY;
    (*buffer)->is_read_only = flags & CL_MEM_READ_ONLY;
    (*buffer)->root = parent ? parent : memory;
    (*buffer)->origin = origin;
    return CLADE_OK;
}

clade_status clade_device_follow_cl_events(clade_device *device, const cl_event *events, size_t count) {
    CLD_REQUIRE(device);
    if (count == 0)
        return CLADE_OK;
    CLD_REQUIRE(events);
    CLADE_TRY(cld_check_not_lost(device->object.context));
    cl_int code =
        clEnqueueBarrierWithWaitList(device->object.context->queue, (cl_uint)count, events, nullptr);
    if (code == CL_INVALID_CONTEXT || code == CL_INVALID_EVENT_WAIT_LIST)
        return CLD_INVALID("%s: an event is invalid, or belongs to another context", __func__);
    return cld_check(code, "following events on", device->object.label);
}

clade_status clade_device_create_cl_event(clade_device *device, cl_event *event) {
    CLD_REQUIRE(event);
    *event = nullptr;
    CLD_REQUIRE(device);
    cld_context *context = device->object.context;
    const char *action = "creating an event on", *label = device->object.label;
    CLADE_TRY(cld_check_not_lost(context));
    cl_event marker;
    CLADE_TRY(cld_check(clEnqueueMarkerWithWaitList(context->queue, 0, nullptr, &marker), action, label));
    /* Another queue that waits for the event would not flush this one. */
    clade_status status = cld_check_vital(context, clFlush(context->queue), action, label);
    if (status == CLADE_OK)
        *event = marker;
    else
        clReleaseEvent(marker);
    return status;
}

cl_mem clade_buffer_cl_mem(const clade_buffer *buffer) {
    return buffer ? buffer->memory : nullptr;
}

cl_device_id clade_device_cl_id(const clade_device *device) {
    return device ? device->object.context->adapter.id : nullptr;
}

cl_context clade_device_cl_context(const clade_device *device) {
    return device ? device->object.context->handle : nullptr;
}

cl_command_queue clade_device_cl_queue(const clade_device *device) {
    return device ? device->object.context->queue : nullptr;
}
