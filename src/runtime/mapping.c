/* The host's direct access to a buffer. */
#include "runtime/buffer.h"
#include "runtime/error.h"
#include "runtime/loss.h"

static clade_status begin_mapping(cld_range range, uint32_t mode) {
    clade_buffer *buffer = range.buffer;
    cld_context *context = buffer->object.context;
    CLADE_TRY(cld_check_unmapped(buffer));
    CLADE_TRY(cld_check_not_lost(context));
    /* OpenCL maps no empty range, but every buffer has a first byte. */
    cl_int code;
    buffer->mapped = clEnqueueMapBuffer(
        context->queue, buffer->memory, CL_FALSE, mode == CLADE_USAGE_MAP_READ ? CL_MAP_READ : CL_MAP_WRITE,
        range.size ? range.offset : 0, range.size ? range.size : 1, 0, nullptr, &buffer->mapping, &code);
    CLADE_TRY(cld_check(code, "mapping buffer", buffer->object.label));
    buffer->is_mapped = true;
    context->mapped_buffers++;
    code = clFlush(context->queue);
    if (code == CL_SUCCESS)
        return CLADE_OK;
    clade_buffer_unmap(buffer);
    return cld_check_vital(context, code, "mapping buffer", buffer->object.label);
}

clade_status clade_buffer_map(clade_buffer *buffer, uint32_t mode, size_t offset, size_t size) {
    CLD_REQUIRE(buffer);
    cld_context *context = buffer->object.context;
    if (mode != CLADE_USAGE_MAP_READ && mode != CLADE_USAGE_MAP_WRITE)
        return CLD_INVALID("%s: the mode must be CLADE_USAGE_MAP_READ or CLADE_USAGE_MAP_WRITE", __func__);
    cld_range range = {buffer, offset, size};
    CLADE_TRY(cld_check_range(range, context, mode, __func__, "range"));
    range.size = size ? size : buffer->size - offset;
    CLADE_TRY(cld_check_words(range, __func__, "range"));
    if (cld_is_strict(context) && offset % 8 != 0)
        return CLD_INVALID("%s: under a preset, offset %zu must be a multiple of 8", __func__, offset);
    cld_mutex_lock(context->mutex);
    clade_status status = begin_mapping(range, mode);
    cld_mutex_unlock(context->mutex);
    return status;
}

/* Waiting happens outside the lock, so that other threads go on submitting. The caller releases the event. */
static clade_status borrow_mapping(clade_buffer *buffer, cl_event *event, void **data) {
    cld_mutex *mutex = buffer->object.context->mutex;
    cld_mutex_lock(mutex);
    *event = buffer->mapping;
    *data = buffer->mapped;
    bool is_mapped = buffer->is_mapped;
    cl_int code = is_mapped ? clRetainEvent(*event) : CL_SUCCESS;
    cld_mutex_unlock(mutex);
    if (!is_mapped)
        return CLD_INVALID("buffer '%s' is not mapped; call clade_buffer_map first", buffer->object.label);
    return cld_check(code, "mapping buffer", buffer->object.label);
}

clade_status clade_buffer_poll(clade_buffer *buffer, bool *is_ready) {
    CLD_REQUIRE(is_ready);
    *is_ready = false;
    CLD_REQUIRE(buffer);
    cl_event event;
    void *unused;
    CLADE_TRY(borrow_mapping(buffer, &event, &unused));
    cl_int state = CL_QUEUED,
           code = clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, nullptr);
    clReleaseEvent(event);
    CLADE_TRY(cld_check_vital(buffer->object.context, state < 0 ? state : CL_SUCCESS, "mapping buffer",
                              buffer->object.label));
    *is_ready = state == CL_COMPLETE;
    return cld_check(code, "mapping buffer", buffer->object.label);
}

clade_status clade_buffer_get_mapped(clade_buffer *buffer, void **data) {
    CLD_REQUIRE(data);
    *data = nullptr;
    CLD_REQUIRE(buffer);
    cl_event event;
    void *mapped;
    CLADE_TRY(borrow_mapping(buffer, &event, &mapped));
    cl_int code = clWaitForEvents(1, &event);
    clReleaseEvent(event);
    CLADE_TRY(cld_check_wait(buffer->object.context, code, "mapping buffer", buffer->object.label));
    *data = mapped;
    return CLADE_OK;
}

clade_status clade_buffer_unmap(clade_buffer *buffer) {
    CLD_REQUIRE(buffer);
    cld_context *context = buffer->object.context;
    cl_int code = CL_SUCCESS;
    cld_mutex_lock(context->mutex);
    if (buffer->is_mapped) {
        code = clEnqueueUnmapMemObject(context->queue, buffer->memory, buffer->mapped, 0, nullptr, nullptr);
        clReleaseEvent(buffer->mapping);
        buffer->is_mapped = false;
        context->mapped_buffers--;
    }
    cld_mutex_unlock(context->mutex);
    /* What the host wrote may never arrive, and the driver still counts the buffer as mapped. */
    return cld_check_vital(context, code, "unmapping buffer", buffer->object.label);
}
