#include "primitives/job.h"

#include "primitives/array.h"
#include "runtime/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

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

clade_buffer *cld_job_scratch(cld_job *job, size_t size) {
    if (job->status != CLADE_OK)
        return NULL;
    size_t slot = job->scratch_count++;
    job->status = cld_device_scratch(job->device, slot, size, &job->scratch[slot]);
    return job->scratch[slot];
}

void cld_job_define(cld_job *job, const char *name, const char *value) {
    size_t used = strlen(job->preamble);
    snprintf(job->preamble + used, sizeof job->preamble - used, "#define %s %s\n", name, value);
}

void cld_job_define_number(cld_job *job, const char *name, size_t value) {
    char digits[24];
    snprintf(digits, sizeof digits, "%zu", value);
    cld_job_define(job, name, digits);
}

void cld_job_define_key(cld_job *job, clade_type type) {
    cld_type_info info = cld_describe_type(type);
    cld_job_define_number(job, "KEY_BITS", info.size * 8);
    cld_job_define_number(job, "KEY_IS_SIGNED", info.is_signed);
    cld_job_define_number(job, "KEY_IS_FLOAT", info.is_float);
}

uint32_t cld_job_define_workgroup(cld_job *job, const char *name, uint32_t wanted) {
    uint32_t size = cld_min(wanted, job->tuning.max_workgroup_size);
    cld_job_define_number(job, name, size);
    return size;
}

static clade_status record_dispatch(cld_job *job, clade_pipeline *pipeline, const cld_kernel *kernel,
                                    clade_buffer *const *buffers, const void *params, size_t workgroups) {
    clade_binding bindings[CLADE_MAX_BINDINGS];
    uint32_t count = 0;
    for (; kernel->access[count]; count++)
        bindings[count] = (clade_binding){.binding = count, .buffer = buffers[count]};
    clade_bind_group_desc group = {
        .label = job->name, .pipeline = pipeline, .bindings = bindings, .binding_count = count};
    clade_dispatch_desc dispatch = {
        .pipeline = pipeline, .inline_data = params, .inline_size = kernel->inline_size};
    CLADE_TRY(clade_bind_group_create(job->device, &group, &dispatch.groups[0]));
    clade_status status = clade_dispatch(&job->commands, &dispatch, (uint32_t)workgroups, 1, 1);
    clade_bind_group_release(dispatch.groups[0]);
    return status;
}

void cld_job_dispatch(cld_job *job, const cld_kernel *kernel, clade_buffer *const *buffers,
                      const void *params, size_t workgroups) {
    if (job->status != CLADE_OK || workgroups == 0)
        return;
    clade_pipeline *pipeline;
    job->status = cld_kernel_cache_get(job->device, kernel, job->preamble, &pipeline);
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
    cld_recorder_clear(&job->commands);
    for (size_t i = 0; i < job->scratch_count; i++)
        clade_buffer_release(job->scratch[i]);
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
        attempt(&job, recorder, plan, desc);
        /* A kernel's own work-group limit shows only once it is compiled. */
        tuning.max_workgroup_size /= 2;
    } while (job.has_oversized_kernel && tuning.max_workgroup_size > 1);
    cld_device_unlock(device);
    return job.status == CLADE_OK ? CLADE_OK : CLADE_FAIL(job.status, "%s: %s", name, clade_last_error());
}
