#include "runtime/device.h"

#include "runtime/buffer.h"
#include "runtime/error.h"
#include "runtime/kernel_cache.h"
#include "runtime/loss.h"

static void finalize_device(void *self) {
    clade_device *device = self;
    cld_recorder_clear(&device->immediate);
    cld_kernel_cache_clear(device);
    clade_device_trim(device);
    cld_release(device->faults);
    cld_release(device->zeros);
    cld_release(device->null_buffer);
}

static clade_status open_device(cld_adapter *adapter, const clade_device_desc *desc, cl_command_queue queue,
                                clade_device **device) {
    clade_device_info *info = &adapter->info;
    CLADE_TRY(cld_resolve_profile(desc->profile, info->profile, &info->profile));
    if (desc->memory_limit > 0 && desc->memory_limit < info->memory_size)
        info->memory_size = desc->memory_limit;

    cld_context *context;
    CLADE_TRY(cld_context_create(adapter, desc, queue, &context));
    clade_device *created = cld_object_create(context, sizeof *created, info->name, finalize_device);
    cld_context_release(context);
    if (!created)
        return CLADE_ERROR_OUT_OF_MEMORY;
    created->tuning = cld_tuning_for(info);
    created->object.context->staging.threads = created->tuning.transfer_threads;
    created->immediate = (clade_recorder){.device = created, .is_immediate = true};
    created->null_buffer = cld_buffer_around(created->object.context, "null", nullptr, 0);
    if (!created->null_buffer) {
        cld_release(created);
        return CLADE_ERROR_OUT_OF_MEMORY;
    }
    *device = created;
    return CLADE_OK;
}

clade_status clade_device_create(const clade_device_desc *desc, clade_device **device) {
    CLD_REQUIRE(device);
    *device = nullptr;
    const clade_device_desc wanted = desc ? *desc : (clade_device_desc){};
    cld_adapter adapter;
    CLADE_TRY(cld_choose_adapter(&wanted, &adapter));
    return open_device(&adapter, &wanted, nullptr, device);
}

clade_status clade_device_adopt(cl_command_queue queue, const clade_device_desc *desc,
                                clade_device **device) {
    CLD_REQUIRE(device);
    *device = nullptr;
    CLD_REQUIRE(queue);
    const clade_device_desc wanted = desc ? *desc : (clade_device_desc){};
    cl_device_id id = nullptr;
    CLADE_TRY(cld_check(clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &id, nullptr),
                        "inspecting", "queue"));
    cld_adapter adapter;
    CLADE_TRY(cld_find_adapter(id, &adapter));
    return open_device(&adapter, &wanted, queue, device);
}

void clade_device_retain(clade_device *device) {
    cld_retain(device);
}

void clade_device_release(clade_device *device) {
    cld_release(device);
}

const clade_device_info *clade_device_get_info(const clade_device *device) {
    return device ? &device->object.context->enforced.ordinary : nullptr;
}

clade_recorder *clade_immediate(clade_device *device) {
    return device ? &device->immediate : nullptr;
}

clade_status clade_device_wait(clade_device *device) {
    CLD_REQUIRE(device);
    cld_context *context = device->object.context;
    atomic_fetch_add(&context->waits, 1);
    /* On a lost device too: what still runs there may be using the host's memory. */
    return cld_check_vital(context, clFinish(context->queue), "waiting for", device->object.label);
}

clade_device_usage clade_device_get_usage(const clade_device *device) {
    if (!device)
        return (clade_device_usage){};
    cld_context *context = device->object.context;
    return (clade_device_usage){atomic_load(&context->allocated_bytes), atomic_load(&context->launches),
                                atomic_load(&context->waits)};
}

void cld_device_lock(clade_device *device) {
    cld_mutex_lock(device->object.context->mutex);
}

void cld_device_unlock(clade_device *device) {
    cld_mutex_unlock(device->object.context->mutex);
}

static void drop_scratch(clade_device *device, size_t slot) {
    clade_buffer_release(device->scratch[slot]);
    device->scratch[slot] = nullptr;
}

void clade_device_trim(clade_device *device) {
    if (!device)
        return;
    cld_device_lock(device);
    for (size_t slot = 0; slot < CLD_SCRATCH_SLOTS; slot++)
        drop_scratch(device, slot);
    cld_device_unlock(device);
}

/* The slack spares a slowly growing input an allocation at every call. */
size_t cld_scratch_allocation(size_t size) {
    const size_t most_slack = 2 << 20;
    return size + (size / 16 < most_slack ? size / 16 : most_slack);
}

static clade_status grow_scratch(clade_device *device, size_t slot, size_t size) {
    drop_scratch(device, slot);
    clade_buffer_desc desc = {.label = "scratch", .size = cld_scratch_allocation(size)};
    if (cld_buffer_create(device, &desc, &device->scratch[slot]) == CLADE_OK)
        return CLADE_OK;
    desc.size = size;
    return cld_buffer_create(device, &desc, &device->scratch[slot]);
}

clade_status cld_device_scratch(clade_device *device, size_t slot, size_t size, clade_buffer **buffer) {
    cld_device_lock(device);
    clade_status status = CLADE_OK;
    if (!device->scratch[slot] || clade_buffer_size(device->scratch[slot]) < size)
        status = grow_scratch(device, slot, size);
    *buffer = device->scratch[slot];
    clade_buffer_retain(*buffer);
    cld_device_unlock(device);
    return status;
}

static clade_status lend(clade_device *device, clade_buffer **own, const char *label, size_t size,
                         clade_buffer **lent) {
    cld_device_lock(device);
    clade_status status =
        *own ? CLADE_OK : cld_buffer_create(device, &(clade_buffer_desc){.label = label, .size = size}, own);
    *lent = *own;
    cld_device_unlock(device);
    return status;
}

clade_status cld_device_faults(clade_device *device, clade_buffer **faults) {
    return lend(device, &device->faults, "faults", sizeof(uint32_t), faults);
}

clade_status cld_device_zeros(clade_device *device, clade_buffer **zeros) {
    return lend(device, &device->zeros, "zeros", CLD_ZEROS_SIZE, zeros);
}
