#include "primitives/job.h"

#include "primitives/host_arrays.h"
#include "runtime/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void cld_job_fail(cld_job *job, clade_status status, const char *format, ...) {
    if (job->status != CLADE_OK)
        return;
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    job->status = CLADE_FAIL(status, "%s", message);
}

static void add_to_footprint(cld_job *job, size_t slot, size_t size) {
    cld_footprint *footprint = &job->footprint;
    footprint->total += cld_scratch_allocation(size);
    if (clade_buffer_size(job->device->scratch[slot]) < size)
        footprint->growth += cld_scratch_allocation(size);
    if (footprint->largest < size)
        footprint->largest = size;
}

clade_buffer *cld_job_scratch(cld_job *job, size_t size) {
    if (job->status != CLADE_OK)
        return nullptr;
    size_t slot = job->scratch_count++;
    if (job->only_measures)
        add_to_footprint(job, slot, size);
    else
        job->status = cld_device_scratch(job->device, slot, size, &job->scratch[slot]);
    return job->scratch[slot];
}

uint32_t cld_job_compute_units(const cld_job *job) {
    return clade_device_get_info(job->device)->compute_units;
}

static clade_buffer *borrow(cld_job *job, clade_status (*lend)(clade_device *device, clade_buffer **buffer)) {
    clade_buffer *buffer = nullptr;
    if (job->status == CLADE_OK && !job->only_measures)
        job->status = lend(job->device, &buffer);
    return buffer;
}

clade_buffer *cld_job_zeros(cld_job *job) {
    return borrow(job, cld_device_zeros);
}

clade_buffer *cld_job_faults(cld_job *job, bool is_needed) {
    for (size_t i = 0; i < job->operand_count; i++)
        is_needed |= job->operands[i].span.has_live_count;
    return is_needed ? borrow(job, cld_device_faults) : nullptr;
}

void cld_job_zero(cld_job *job, clade_buffer *buffer, size_t offset, size_t size) {
    if (job->status == CLADE_OK && !job->only_measures)
        job->status = clade_fill(&job->commands, buffer, offset, size, 0);
}

static clade_status record_dispatch(cld_job *job, clade_pipeline *pipeline, const cld_kernel *kernel,
                                    clade_buffer *const *buffers, const void *params, size_t workgroups) {
    cld_range ranges[CLADE_MAX_BINDINGS];
    for (size_t i = 0; i < clade_pipeline_get_info(pipeline)->binding_count; i++) {
        clade_buffer *buffer = buffers[i] ? buffers[i] : job->device->null_buffer;
        ranges[i] = (cld_range){buffer, 0, buffer->size};
    }
    cld_launch_desc launch = {pipeline, ranges, params, kernel->inline_size,
                              .counts = {(uint32_t)workgroups, 1, 1}};
    return cld_record_launch(&job->commands, &launch);
}

void cld_job_dispatch(cld_job *job, const cld_kernel *kernel, clade_buffer *const *buffers,
                      const void *params, size_t workgroups) {
    if (job->preamble.has_failed)
        cld_job_fail(job, CLADE_ERROR_OUT_OF_MEMORY, "out of host memory");
    if (job->status != CLADE_OK || job->only_measures || workgroups == 0)
        return;
    clade_pipeline *pipeline;
    job->status = cld_kernel_cache_get(job->device, kernel, job->preamble.chars, &pipeline);
    job->has_oversized_kernel = job->status == CLADE_ERROR_LIMIT;
    if (job->status == CLADE_OK)
        job->status = record_dispatch(job, pipeline, kernel, buffers, params, workgroups);
}

static void attempt(cld_job *job, clade_recorder *recorder, cld_plan *plan, const void *desc) {
    plan(job, desc);
    if (job->status == CLADE_OK)
        job->status = cld_operands_upload(job);
    if (job->status == CLADE_OK)
        job->status = cld_recorder_append(recorder, job->commands.commands, job->commands.count);
    if (job->status == CLADE_OK)
        job->status = cld_operands_download(job);
    cld_operands_release(job);
    cld_recorder_clear(&job->commands);
    free(job->preamble.chars);
    for (size_t i = 0; i < job->scratch_count; i++)
        clade_buffer_release(job->scratch[i]);
}

static clade_status outcome(const cld_job *job) {
    return job->status == CLADE_OK ? CLADE_OK
                                   : CLADE_FAIL(job->status, "%s: %s", job->name, clade_last_error());
}

clade_status cld_job_measure(clade_device *device, const char *name, cld_plan *plan, const void *desc,
                             cld_footprint *footprint) {
    cld_job job = {.name = name,
                   .device = device,
                   .tuning = device->tuning,
                   .is_immediate = true,
                   .only_measures = true};
    cld_device_lock(device);
    plan(&job, desc);
    cld_device_unlock(device);
    free(job.preamble.chars);
    *footprint = job.status == CLADE_OK ? job.footprint : (cld_footprint){};
    return outcome(&job);
}

bool cld_job_has_room(const clade_device *device, size_t size, size_t largest) {
    const clade_device_info *hardware = &device->object.context->adapter.info;
    return largest <= hardware->max_buffer_size &&
           clade_device_get_usage(device).buffer_bytes + size <= hardware->memory_size;
}

clade_status cld_job_run(clade_recorder *recorder, const char *name, cld_plan *plan, const void *desc) {
    if (!recorder || !desc)
        return CLD_INVALID("%s: %s is NULL", name, recorder ? "desc" : "recorder");
    clade_device *device = recorder->device;
    /* Held throughout, since host arrays pass through scratch buffers that all threads share. */
    cld_device_lock(device);
    cld_tuning tuning = device->tuning;
    cld_job job;
    do {
        job = (cld_job){.name = name,
                        .device = device,
                        .tuning = tuning,
                        .is_immediate = recorder->is_immediate,
                        .commands = {.device = device}};
        cld_copy_label(job.commands.label, name);
        attempt(&job, recorder, plan, desc);
        /* A kernel's own work-group limit and local memory show only once it is compiled. */
    } while (job.has_oversized_kernel && cld_tuning_shrink(&tuning));
    cld_device_unlock(device);
    return outcome(&job);
}
