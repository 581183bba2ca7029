#include "primitives/parcel.h"

#include "primitives/job.h"
#include "runtime/error.h"
#include "runtime/transfer.h"

#include <stdlib.h>
#include <string.h>

enum {
    PARCEL_SIZE = 128 << 10,
    LEAST_MEMORY_SIZE = 64 * PARCEL_SIZE, /* under a tighter memory_limit, each byte counts */
};

bool cld_parcel_add(cld_job *job, cld_operand *operand) {
    cld_parcel *parcel = &job->parcel;
    if (job->status != CLADE_OK || !operand->given.host || cld_operand_size(operand) == 0 ||
        clade_device_get_info(job->device)->memory_size < LEAST_MEMORY_SIZE)
        return false;
    size_t first = cld_divide_up(parcel->size, operand->element_size),
           end = first * operand->element_size + cld_operand_size(operand);
    if (end > PARCEL_SIZE)
        return false;
    if (parcel->size == 0)
        parcel->buffer = cld_job_scratch(job, PARCEL_SIZE);
    parcel->size = end;
    operand->buffer = parcel->buffer;
    operand->span.first = first;
    operand->staging = CLD_IN_PARCEL;
    return true;
}

static bool is_packed_for(const cld_operand *operand, cld_access access) {
    return operand->staging == CLD_IN_PARCEL && operand->access & access;
}

/* From the first to the last array with this access. */
static cld_range range_for(const cld_job *job, cld_access access) {
    cld_range range = {job->parcel.buffer, 0, 0};
    for (const cld_operand *operand = job->operands; operand < job->operands + job->operand_count;
         operand++) {
        if (is_packed_for(operand, access)) {
            range.offset = range.size > 0 ? range.offset : cld_operand_offset(operand);
            range.size = cld_operand_offset(operand) + cld_operand_size(operand) - range.offset;
        }
    }
    return range;
}

clade_status cld_parcel_send(cld_job *job) {
    cld_parcel *parcel = &job->parcel;
    if (parcel->size == 0)
        return CLADE_OK;
    parcel->copy = calloc(parcel->size, 1);
    if (!parcel->copy)
        return CLD_NO_HOST_MEMORY("host arrays");
    for (const cld_operand *operand = job->operands; operand < job->operands + job->operand_count; operand++)
        if (is_packed_for(operand, CLD_READ))
            memcpy(parcel->copy + cld_operand_offset(operand), operand->given.host,
                   cld_operand_size(operand));
    cld_range range = range_for(job, CLD_READ);
    /* The fetch does the waiting, if there is anything to fetch. */
    parcel->is_in_use = range.size > 0 && range_for(job, CLD_WRITE).size > 0;
    return (parcel->is_in_use ? cld_start_write : cld_write_range)(range, parcel->copy + range.offset);
}

clade_status cld_parcel_fetch(cld_job *job) {
    cld_range range = range_for(job, CLD_WRITE);
    if (range.size > 0)
        CLADE_TRY(cld_read_range(range, job->parcel.copy + range.offset));
    job->parcel.is_in_use = false;
    return CLADE_OK;
}
