#include "primitives/host_arrays.h"

#include "primitives/job.h"
#include "runtime/paired_read.h"
#include "runtime/transfer.h"

enum {
    LEAST_SHARED_SIZE = 64 << 10, /* a shorter copy costs less than a new buffer */
    WIDEST_ACCESS = 16,
};

/* An array that is updated is copied even so, since a failure half-way would lose what it held. */
static bool can_share(const cld_job *job, const cld_operand *operand) {
    size_t alignment = operand->element_size & (0 - operand->element_size), size = cld_operand_size(operand);
    const clade_device_info *info = &job->device->object.context->adapter.info;
    return job->status == CLADE_OK && !job->only_measures && info->shares_host_memory &&
           operand->access != CLD_UPDATE && size >= LEAST_SHARED_SIZE && size % sizeof(uint32_t) == 0 &&
           size <= info->max_buffer_size &&
           (uintptr_t)operand->given.host % (alignment < WIDEST_ACCESS ? alignment : WIDEST_ACCESS) == 0;
}

clade_buffer *cld_stage_operand(cld_job *job, cld_operand *operand, bool is_apart) {
    if (!is_apart || !can_share(job, operand))
        return cld_job_scratch(job, cld_operand_size(operand));
    clade_buffer *buffer = NULL;
    job->status = cld_buffer_share(job->device->object.context, operand->name, operand->given.host,
                                   cld_operand_size(operand), operand->access == CLD_READ, &buffer);
    operand->is_shared = buffer != NULL;
    return buffer;
}

clade_status cld_operands_upload(const cld_job *job) {
    for (const cld_operand *operand = job->operands; operand < job->operands + job->operand_count; operand++)
        if (operand->given.host && operand->access & CLD_READ && !operand->is_shared)
            CLADE_TRY(cld_write_range((cld_range){operand->buffer, 0, cld_operand_size(operand)},
                                      operand->given.host));
    return CLADE_OK;
}

/* Mapping is what makes OpenCL promise that the host sees the result. */
static clade_status publish(clade_buffer *shared) {
    void *unused;
    CLADE_TRY(clade_buffer_map(shared, CLADE_USAGE_MAP_READ, 0, 0));
    CLADE_TRY(clade_buffer_get_mapped(shared, &unused));
    return clade_buffer_unmap(shared);
}

static clade_status find_result(const cld_operand *operand, cld_range *result) {
    size_t count = 0;
    for (int i = 0; i < 2; i++) {
        cld_span span = operand->lengths[i].span;
        uint32_t live = span.capacity;
        if (span.has_live_count)
            CLADE_TRY(cld_read_range(
                (cld_range){operand->lengths[i].live, span.live_index * sizeof live, sizeof live}, &live));
        count += cld_min(live, span.capacity);
    }
    *result = (cld_range){operand->buffer, 0, count * operand->element_size};
    return CLADE_OK;
}

static clade_status download(const cld_operand *operand) {
    cld_range result;
    CLADE_TRY(find_result(operand, &result));
    return cld_read_range(result, operand->given.host);
}

/* Keys and their values are overwritten together, so that a failure leaves both as they were. */
static clade_status download_pair(const cld_operand *keys, const cld_operand *values) {
    cld_range results[2];
    CLADE_TRY(find_result(keys, &results[0]));
    CLADE_TRY(find_result(values, &results[1]));
    return cld_read_pair(results[0], keys->given.host, results[1], values->given.host);
}

static clade_status wait_for_shared(const cld_job *job) {
    for (const cld_operand *operand = job->operands; operand < job->operands + job->operand_count; operand++)
        if (operand->is_shared)
            return clade_device_wait(job->device);
    return CLADE_OK;
}

/* Whatever overwrites an input comes last, when nothing else can fail. */
clade_status cld_operands_download(const cld_job *job) {
    const cld_operand *end = job->operands + job->operand_count, *updated[CLD_MAX_OPERANDS];
    for (const cld_operand *operand = job->operands; operand < end; operand++)
        if (operand->is_shared && operand->access & CLD_WRITE)
            CLADE_TRY(publish(operand->buffer));
    CLADE_TRY(wait_for_shared(job));
    size_t count = 0;
    for (const cld_operand *operand = job->operands; operand < end; operand++) {
        if (operand->given.host && operand->access == CLD_UPDATE)
            updated[count++] = operand;
        else if (operand->given.host && operand->access & CLD_WRITE && !operand->is_shared)
            CLADE_TRY(download(operand));
    }
    return count == 0 ? CLADE_OK : count == 1 ? download(updated[0]) : download_pair(updated[0], updated[1]);
}

void cld_operands_release(cld_job *job) {
    if (job->status != CLADE_OK && wait_for_shared(job) != CLADE_OK)
        job->status = CLADE_ERROR_DEVICE_LOST;
    for (const cld_operand *operand = job->operands; operand < job->operands + job->operand_count; operand++)
        if (operand->is_shared)
            clade_buffer_release(operand->buffer);
}
