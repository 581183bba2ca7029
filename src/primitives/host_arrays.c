#include "primitives/host_arrays.h"

#include "primitives/job.h"
#include "runtime/paired_read.h"
#include "runtime/transfer.h"

#include <stdlib.h>
#include <string.h>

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

void cld_stage_operand(cld_job *job, cld_operand *operand, bool is_apart) {
    if (is_apart && can_share(job, operand)) {
        job->status =
            cld_buffer_share(job->device->object.context, operand->name, operand->given.host,
                             cld_operand_size(operand), operand->access == CLD_READ, &operand->buffer);
        operand->staging = operand->buffer ? CLD_SHARED : CLD_NOT_STAGED;
    } else if (!cld_parcel_add(job, operand)) {
        operand->buffer = cld_job_scratch(job, cld_operand_size(operand));
        operand->staging = operand->given.host ? CLD_IN_SCRATCH : CLD_NOT_STAGED;
    }
}

clade_status cld_operands_upload(cld_job *job) {
    for (const cld_operand *operand = job->operands; operand < job->operands + job->operand_count; operand++)
        if (operand->staging == CLD_IN_SCRATCH && operand->access & CLD_READ)
            CLADE_TRY(cld_write_range((cld_range){operand->buffer, 0, cld_operand_size(operand)},
                                      operand->given.host));
    return cld_parcel_send(job);
}

/* Mapping is what makes OpenCL promise that the host sees the result. */
static clade_status publish(clade_buffer *shared) {
    void *unused;
    CLADE_TRY(clade_buffer_map(shared, CLADE_USAGE_MAP_READ, 0, 0));
    CLADE_TRY(clade_buffer_get_mapped(shared, &unused));
    return clade_buffer_unmap(shared);
}

static clade_status find_result(const cld_job *job, const cld_operand *operand, cld_range *result) {
    size_t count = 0;
    for (const struct cld_length *length = operand->lengths; length < operand->lengths + 2; length++) {
        uint32_t live = length->span.capacity;
        cld_range word = {length->live, length->span.live_index * sizeof live, sizeof live};
        if (length->span.has_live_count && word.buffer == job->parcel.buffer)
            memcpy(&live, job->parcel.copy + word.offset, sizeof live);
        else if (length->span.has_live_count)
            CLADE_TRY(cld_read_range(word, &live));
        count += cld_min(live, length->span.capacity);
    }
    *result = (cld_range){operand->buffer, cld_operand_offset(operand), count * operand->element_size};
    return CLADE_OK;
}

static bool is_fetched_by_itself(const cld_operand *operand) {
    return operand->staging == CLD_IN_SCRATCH && operand->access & CLD_WRITE;
}

/* Whatever overwrites an input comes last. Keys and their values go together, so that a failure leaves both
 * as they were. */
static clade_status download_scratch(const cld_job *job, const cld_range *results) {
    size_t updated[CLD_MAX_OPERANDS], count = 0;
    const cld_operand *operands = job->operands;
    for (size_t i = 0; i < job->operand_count; i++) {
        if (is_fetched_by_itself(&operands[i]) && operands[i].access == CLD_UPDATE)
            updated[count++] = i;
        else if (is_fetched_by_itself(&operands[i]))
            CLADE_TRY(cld_read_range(results[i], operands[i].given.host));
    }
    if (count == 2)
        return cld_read_pair(results[updated[0]], operands[updated[0]].given.host, results[updated[1]],
                             operands[updated[1]].given.host);
    return count == 1 ? cld_read_range(results[updated[0]], operands[updated[0]].given.host) : CLADE_OK;
}

static clade_status wait_for_host_memory(const cld_job *job) {
    bool is_in_use = job->parcel.is_in_use;
    for (const cld_operand *operand = job->operands; operand < job->operands + job->operand_count; operand++)
        is_in_use |= operand->staging == CLD_SHARED;
    return is_in_use ? clade_device_wait(job->device) : CLADE_OK;
}

clade_status cld_operands_download(cld_job *job) {
    const cld_operand *operands = job->operands;
    CLADE_TRY(cld_parcel_fetch(job));
    cld_range results[CLD_MAX_OPERANDS] = {};
    for (size_t i = 0; i < job->operand_count; i++)
        if (operands[i].staging != CLD_NOT_STAGED && operands[i].access & CLD_WRITE)
            CLADE_TRY(operands[i].staging == CLD_SHARED ? publish(operands[i].buffer)
                                                        : find_result(job, &operands[i], &results[i]));
    CLADE_TRY(wait_for_host_memory(job));
    CLADE_TRY(download_scratch(job, results));
    for (size_t i = 0; i < job->operand_count; i++)
        if (operands[i].staging == CLD_IN_PARCEL)
            memcpy(operands[i].given.host, job->parcel.copy + results[i].offset, results[i].size);
    return CLADE_OK;
}

void cld_operands_release(cld_job *job) {
    if (job->status != CLADE_OK && wait_for_host_memory(job) != CLADE_OK)
        job->status = CLADE_ERROR_DEVICE_LOST;
    free(job->parcel.copy);
    for (const cld_operand *operand = job->operands; operand < job->operands + job->operand_count; operand++)
        if (operand->staging == CLD_SHARED)
            clade_buffer_release(operand->buffer);
}
