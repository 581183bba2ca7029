#include "runtime/context.h"

#include "runtime/error.h"
#include "runtime/program_cache.h"
#include "runtime/transfer.h"

#include <stdlib.h>

static clade_status open_queue(cld_context *context) {
    const cld_adapter *adapter = &context->adapter;
    cl_int code;
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)adapter->platform, 0};
    context->handle = clCreateContext(properties, 1, &adapter->id, nullptr, nullptr, &code);
    CLADE_TRY(cld_check(code, "opening device", adapter->info.name));
    context->queue = clCreateCommandQueue(context->handle, adapter->id, CL_QUEUE_PROFILING_ENABLE, &code);
    context->has_clock = true;
    return cld_check(code, "creating a queue on", adapter->info.name);
}

static clade_status adopt_queue(cld_context *context, cl_command_queue queue) {
    const char *name = context->adapter.info.name;
    cl_command_queue_properties properties = 0;
    cl_context handle = nullptr;
    cl_int code = clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, nullptr);
    if (code == CL_SUCCESS)
        code = clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &handle, nullptr);
    CLADE_TRY(cld_check(code, "inspecting a queue on", name));
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        return CLD_INVALID(
            "clade_device_adopt: the queue on '%s' is out of order; give clade an in-order queue "
            "of the same context, and join the two by events",
            name);
    context->is_adopted = true;
    context->has_clock = properties & CL_QUEUE_PROFILING_ENABLE;
    CLADE_TRY(cld_check(clRetainContext(handle), "adopting a context on", name));
    context->handle = handle;
    CLADE_TRY(cld_check(clRetainCommandQueue(queue), "adopting a queue on", name));
    context->queue = queue;
    return CLADE_OK;
}

/* A query that fails leaves a 0, which OpenCL allows for none of these. */
static bool knows_limits(const clade_device_info *info) {
    const uint32_t *side = info->max_workgroup_side;
    return info->compute_units && info->max_workgroup_size && side[0] && side[1] && side[2] &&
           info->max_uniform_bindings && info->binding_alignment && info->max_uniform_size &&
           info->local_memory_size && info->max_buffer_size && info->memory_size && info->max_storage_size;
}

static clade_status initialize(cld_context *context, const clade_device_desc *desc, cl_command_queue queue) {
    const clade_device_info *info = &context->adapter.info;
    if (!knows_limits(info))
        return CLADE_FAIL(CLADE_ERROR_DRIVER, "device '%s': the driver did not tell all its limits",
                          info->name);
    if ((unsigned)desc->limits > CLADE_LIMITS_DOWNLEVEL)
        return CLD_INVALID("device '%s': %d is not a clade_limits", info->name, (int)desc->limits);
    context->enforced = cld_limits_for(info, desc->limits);
    context->highest = cld_limits_for(info, CLADE_LIMITS_HIGHEST);
    context->shuns_sub_buffers = cld_has_nvidia_driver(info);
    /* NVIDIA's fill faults past word 2^31. */
    context->fill_limit = cld_has_nvidia_driver(info) ? (size_t)1 << 31 : SIZE_MAX;
    context->mutex = cld_mutex_create();
    context->staging.mutex = cld_mutex_create();
    if (!context->mutex || !context->staging.mutex)
        return CLD_NO_HOST_MEMORY(info->name);
    context->cache_directory = cld_choose_cache_directory(desc->cache_directory);
    return queue ? adopt_queue(context, queue) : open_queue(context);
}

clade_status cld_context_create(const cld_adapter *adapter, const clade_device_desc *desc,
                                cl_command_queue queue, cld_context **context) {
    cld_context *created = calloc(1, sizeof *created);
    if (!created)
        return CLD_NO_HOST_MEMORY(adapter->info.name);
    atomic_init(&created->references, 1);
    created->adapter = *adapter;
    clade_status status = initialize(created, desc, queue);
    if (status == CLADE_OK)
        *context = created;
    else
        cld_context_release(created);
    return status;
}

void cld_context_release(cld_context *context) {
    if (atomic_fetch_sub(&context->references, 1) > 1)
        return;
    if (context->queue) {
        cld_staging_release(context);
        /* Work left running would race with the driver's own teardown at exit. */
        if (!context->is_adopted)
            clFinish(context->queue);
        clReleaseCommandQueue(context->queue);
    }
    clade_trace_release(context->trace);
    if (context->handle)
        clReleaseContext(context->handle);
    cld_mutex_destroy(context->mutex);
    cld_mutex_destroy(context->staging.mutex);
    free(context->cache_directory);
    free(context);
}

clade_status cld_check_clock(const cld_context *context, const char *user) {
    if (!context->has_clock)
        return CLD_INVALID("%s: the adopted queue was made without CL_QUEUE_PROFILING_ENABLE", user);
    return CLADE_OK;
}
