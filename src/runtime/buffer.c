#include "runtime/buffer.h"

#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/fill.h"
#include "runtime/loss.h"
#include "runtime/transfer.h"

#include <inttypes.h>

enum {
    MAP_USAGES = CLADE_USAGE_MAP_READ | CLADE_USAGE_MAP_WRITE,
    ALL_USAGES = MAP_USAGES | CLADE_USAGE_COPY_SRC | CLADE_USAGE_COPY_DST | CLADE_USAGE_UNIFORM |
                 CLADE_USAGE_STORAGE | CLADE_USAGE_INDIRECT,
};

static void finalize_buffer(void *self) {
    clade_buffer *buffer = self;
    if (buffer->is_mapped)
        clade_buffer_unmap(buffer);
    if (buffer->memory)
        clReleaseMemObject(buffer->memory);
    atomic_fetch_sub(&buffer->object.context->allocated_bytes, buffer->counted_size);
}

clade_buffer *cld_buffer_around(cld_context *context, const char *label, cl_mem memory, size_t size) {
    clade_buffer *buffer = cld_object_create(context, sizeof *buffer, label, finalize_buffer);
    if (buffer) {
        buffer->memory = buffer->root = memory;
        buffer->size = size;
        buffer->usage = ALL_USAGES;
    } else if (memory) {
        clReleaseMemObject(memory);
    }
    return buffer;
}

/* Drivers allocate lazily and may overcommit, so clade keeps count to fail at once. */
static clade_status reserve(clade_device *device, clade_buffer *buffer, uint64_t max_size) {
    cld_context *context = device->object.context;
    uint64_t memory_size = context->adapter.info.memory_size;
    size_t size = buffer->size;
    if (size > max_size)
        return CLADE_FAIL(CLADE_ERROR_LIMIT,
                          "buffer '%s': %zu bytes is more than the device's largest buffer, %" PRIu64,
                          buffer->object.label, size, max_size);
    if (atomic_load(&context->allocated_bytes) + size > memory_size)
        clade_device_trim(device);
    uint64_t in_use = atomic_fetch_add(&context->allocated_bytes, size);
    buffer->counted_size = size;
    if (in_use + size > memory_size)
        return CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY,
                          "buffer '%s': out of device memory for %zu bytes, with %" PRIu64 " of %" PRIu64
                          " in use",
                          buffer->object.label, size, in_use, memory_size);
    return CLADE_OK;
}

static clade_status allocate(clade_buffer *buffer, const clade_buffer_desc *desc) {
    const cld_context *context = buffer->object.context;
    /* OpenCL has no empty buffers, and fills fastest by whole words. */
    size_t size = buffer->size == 0 ? sizeof(uint32_t) : (buffer->size + 3) / 4 * 4;
    /* The host maps such memory without a copy, or else over the bus at full speed. */
    bool is_for_host = desc->usage & MAP_USAGES || context->adapter.info.shares_host_memory;
    cl_int code;
    buffer->memory = buffer->root = clCreateBuffer(
        context->handle, CL_MEM_READ_WRITE | (is_for_host ? CL_MEM_ALLOC_HOST_PTR : 0), size, nullptr, &code);
    CLADE_TRY(cld_check(code, "creating buffer", buffer->object.label));
    if (desc->data && buffer->size > 0)
        return cld_write_range((cld_range){buffer, 0, buffer->size}, desc->data);
    return cld_fill_range((cld_range){buffer, 0, size}, 0, nullptr);
}

static clade_status set_usage(clade_buffer *buffer, uint32_t usage) {
    uint32_t allowed = usage & CLADE_USAGE_MAP_READ    ? CLADE_USAGE_MAP_READ | CLADE_USAGE_COPY_DST
                       : usage & CLADE_USAGE_MAP_WRITE ? CLADE_USAGE_MAP_WRITE | CLADE_USAGE_COPY_SRC
                                                       : ALL_USAGES;
    if (usage & ~allowed)
        return CLD_INVALID("buffer '%s': usage 0x%x has unknown flags, or MAP_READ with more than COPY_DST, "
                           "or MAP_WRITE with more than COPY_SRC",
                           buffer->object.label, usage);
    buffer->usage = usage ? usage : ALL_USAGES;
    return CLADE_OK;
}

static clade_status create(clade_device *device, const clade_buffer_desc *desc, uint64_t max_size,
                           clade_buffer **buffer) {
    CLADE_TRY(cld_check_not_lost(device->object.context));
    clade_buffer *created = cld_buffer_around(device->object.context, desc->label, nullptr, desc->size);
    clade_status status = created ? set_usage(created, desc->usage) : CLADE_ERROR_OUT_OF_MEMORY;
    if (status == CLADE_OK)
        status = reserve(device, created, max_size);
    if (status == CLADE_OK)
        status = allocate(created, desc);
    if (status == CLADE_OK)
        *buffer = created;
    else
        cld_release(created);
    return status;
}

clade_status cld_buffer_create(clade_device *device, const clade_buffer_desc *desc, clade_buffer **buffer) {
    return create(device, desc, device->object.context->adapter.info.max_buffer_size, buffer);
}

clade_status clade_buffer_create(clade_device *device, const clade_buffer_desc *desc, clade_buffer **buffer) {
    CLD_REQUIRE(buffer);
    *buffer = nullptr;
    CLD_REQUIRE(device);
    CLD_REQUIRE(desc);
    return create(device, desc, clade_device_get_info(device)->max_buffer_size, buffer);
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

clade_status cld_buffer_share(cld_context *context, const char *label, void *host, size_t size,
                              bool is_read_only, clade_buffer **buffer) {
    cl_int code;
    cl_mem memory = clCreateBuffer(
        context->handle, CL_MEM_USE_HOST_PTR | (is_read_only ? CL_MEM_READ_ONLY : CL_MEM_READ_WRITE), size,
        host, &code);
    CLADE_TRY(cld_check(code, "sharing host array", label));
    *buffer = cld_buffer_around(context, label, memory, size);
    return *buffer ? CLADE_OK : CLADE_ERROR_OUT_OF_MEMORY;
}

static clade_status check_transfer(cld_range range, const void *data, uint32_t usage, const char *user) {
    if (!range.buffer || (!data && range.size > 0))
        return CLD_INVALID("%s: %s is NULL", user, range.buffer ? "data" : "buffer");
    CLADE_TRY(cld_check_range(range, range.buffer->object.context, usage, user, "range"));
    return cld_check_unmapped(range.buffer);
}

clade_status clade_buffer_write(clade_buffer *buffer, size_t offset, const void *data, size_t size) {
    cld_range range = {buffer, offset, size};
    CLADE_TRY(check_transfer(range, data, CLADE_USAGE_COPY_DST, __func__));
    CLADE_TRY(cld_check_words(range, __func__, "range"));
    return cld_write_range(range, data);
}

clade_status clade_buffer_read(clade_buffer *buffer, size_t offset, void *data, size_t size) {
    cld_range range = {buffer, offset, size};
    CLADE_TRY(check_transfer(range, data, CLADE_USAGE_COPY_SRC | CLADE_USAGE_MAP_READ, __func__));
    return cld_read_range(range, data);
}
