#include "runtime/buffer.h"

#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/transfer.h"

#include <inttypes.h>

/* OpenCL has no empty buffers, and fills fastest by whole words. */
static size_t allocation_size(size_t size) {
    return size == 0 ? sizeof(uint32_t) : (size + 3) / 4 * 4;
}

static void finalize_buffer(void *self) {
    clade_buffer *buffer = self;
    if (buffer->memory)
        clReleaseMemObject(buffer->memory);
    atomic_fetch_sub(&buffer->object.context->allocated_bytes, buffer->size);
}

/* Drivers allocate lazily and may overcommit, so clade keeps count to fail at once. */
static clade_status reserve(clade_device *device, clade_buffer *buffer, size_t size) {
    cld_context *context = device->object.context;
    const clade_device_info *info = &context->adapter.info;
    if (size > info->max_buffer_size)
        return CLADE_FAIL(CLADE_ERROR_LIMIT,
                          "buffer '%s': %zu bytes is more than the device's largest buffer, %" PRIu64,
                          buffer->object.label, size, info->max_buffer_size);
    if (atomic_load(&context->allocated_bytes) + size > info->memory_size)
        clade_device_trim(device);
    uint64_t in_use = atomic_fetch_add(&context->allocated_bytes, size);
    buffer->size = size;
    if (in_use + size > info->memory_size)
        return CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY,
                          "buffer '%s': out of device memory for %zu bytes, with %" PRIu64 " of %" PRIu64
                          " in use",
                          buffer->object.label, size, in_use, info->memory_size);
    return CLADE_OK;
}

/* NVIDIA's fill faults past word 2^31 of a buffer, so all but the first window go through sub-buffers. */
clade_status cld_buffer_fill(const clade_buffer *buffer, size_t offset, size_t size, uint32_t word) {
    const size_t window = (size_t)1 << 30;
    cl_int code = CL_SUCCESS;
    for (size_t end = offset + size, part; offset < end && code == CL_SUCCESS; offset += part) {
        size_t skipped = offset % window;
        part = end - offset < window - skipped ? end - offset : window - skipped;
        cl_buffer_region region = {offset - skipped, skipped + part};
        cl_mem memory = offset < window ? buffer->memory
                                        : clCreateSubBuffer(buffer->memory, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                                            &region, &code);
        if (code == CL_SUCCESS)
            code = clEnqueueFillBuffer(buffer->object.context->queue, memory, &word, sizeof word, skipped,
                                       part, 0, NULL, NULL);
        if (memory && memory != buffer->memory)
            clReleaseMemObject(memory);
    }
    return cld_check(code, "filling", buffer->object.label);
}

static clade_status allocate(clade_buffer *buffer, const void *data) {
    const cld_context *context = buffer->object.context;
    size_t size = allocation_size(buffer->size);
    cl_int code;
    buffer->memory = clCreateBuffer(context->handle, CL_MEM_READ_WRITE, size, NULL, &code);
    CLADE_TRY(cld_check(code, "creating buffer", buffer->object.label));
    if (data)
        return clade_buffer_write(buffer, 0, data, buffer->size);
    return cld_buffer_fill(buffer, 0, size, 0);
}

clade_status clade_buffer_create(clade_device *device, const clade_buffer_desc *desc, clade_buffer **buffer) {
    CLD_REQUIRE(buffer);
    *buffer = NULL;
    CLD_REQUIRE(device);
    CLD_REQUIRE(desc);
    clade_buffer *created =
        cld_object_create(device->object.context, sizeof *created, desc->label, finalize_buffer);
    if (!created)
        return CLADE_ERROR_OUT_OF_MEMORY;
    clade_status status = reserve(device, created, desc->size);
    if (status == CLADE_OK)
        status = allocate(created, desc->data);
    if (status == CLADE_OK)
        *buffer = created;
    else
        cld_release(created);
    return status;
}

clade_buffer *cld_null_buffer_create(cld_context *context) {
    return cld_object_create(context, sizeof(clade_buffer), "null", finalize_buffer);
}

void clade_buffer_retain(clade_buffer *buffer) {
    cld_retain(buffer);
}

void clade_buffer_release(clade_buffer *buffer) {
    cld_release(buffer);
}

size_t clade_buffer_size(const clade_buffer *buffer) {
    return buffer ? buffer->size : 0;
}

cl_mem clade_buffer_cl_mem(const clade_buffer *buffer) {
    return buffer ? buffer->memory : NULL;
}

clade_status cld_check_range(const clade_buffer *buffer, const cld_context *context, size_t offset,
                             size_t size, const char *user, const char *role) {
    CLADE_TRY(cld_check_object(buffer, context, user, role));
    if (offset > buffer->size || size > buffer->size - offset)
        return CLD_INVALID("%s: %s: %zu bytes at offset %zu lie outside buffer '%s' of %zu bytes", user, role,
                           size, offset, buffer->object.label, buffer->size);
    return CLADE_OK;
}

clade_status clade_buffer_write(clade_buffer *buffer, size_t offset, const void *data, size_t size) {
    CLD_REQUIRE(buffer);
    cld_context *context = buffer->object.context;
    CLADE_TRY(cld_check_range(buffer, context, offset, size, __func__, "range"));
    if (size == 0)
        return CLADE_OK;
    CLD_REQUIRE(data);
    cl_int code = cld_transfer_run(context, (cld_transfer){buffer->memory, offset, size, .source = data});
    return cld_check(code, "writing buffer", buffer->object.label);
}

clade_status clade_buffer_read(clade_buffer *buffer, size_t offset, void *data, size_t size) {
    CLD_REQUIRE(buffer);
    cld_context *context = buffer->object.context;
    CLADE_TRY(cld_check_range(buffer, context, offset, size, __func__, "range"));
    if (size == 0)
        return CLADE_OK;
    CLD_REQUIRE(data);
    cl_int code =
        cld_transfer_run(context, (cld_transfer){buffer->memory, offset, size, .destination = data});
    return cld_check(code, "reading buffer", buffer->object.label);
}
