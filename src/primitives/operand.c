#include "primitives/operand.h"

#include "primitives/array.h"
#include "primitives/host_arrays.h"
#include "primitives/job.h"
#include "runtime/buffer.h"
#include "runtime/error.h"

/* Bytes in a memory object, or in host memory if that is NULL. */
typedef struct extent {
    cl_mem root;
    uintptr_t start, size;
} extent;

static extent extent_in(const clade_buffer *buffer, size_t offset, size_t size) {
    return buffer ? (extent){buffer->root, buffer->origin + offset, size} : (extent){};
}

static extent data_extent(const cld_operand *operand) {
    const clade_array *array = &operand->given;
    return array->host
               ? (extent){nullptr, (uintptr_t)array->host, cld_operand_size(operand)}
               : extent_in(array->buffer, array->first * operand->element_size, cld_operand_size(operand));
}

static extent live_extent(const cld_operand *operand) {
    const clade_array *array = &operand->given;
    return extent_in(operand->span.has_live_count ? array->live_buffer : nullptr,
                     array->live_index * sizeof(uint32_t), sizeof(uint32_t));
}

static bool overlap(extent a, extent b) {
    return a.root == b.root && a.size > 0 && b.size > 0 && a.start < b.start + b.size &&
           b.start < a.start + a.size;
}

static clade_status check_written(const cld_job *job, const cld_operand *written, const cld_operand *other) {
    if (!(written->access & CLD_WRITE))
        return CLADE_OK;
    CLADE_TRY(cld_check_writable(written->given.buffer));
    extent mine = data_extent(written), theirs = data_extent(other);
    bool replaces = written->access == CLD_WRITE_OR_REPLACE && other == job->operands &&
                    mine.start == theirs.start && mine.size == theirs.size &&
                    written->given.buffer == other->given.buffer;
    if (written != other && !replaces && overlap(mine, theirs))
        return CLD_INVALID("%s overlaps %s; give it memory of its own", written->name, other->name);
    if (overlap(mine, live_extent(other)))
        return CLD_INVALID("%s overlaps the live count of %s; give it memory of its own", written->name,
                           other->name);
    return CLADE_OK;
}

static clade_status check_elements(const cld_job *job, const char *name, clade_buffer *buffer, size_t first,
                                   size_t count, size_t element_size) {
    CLADE_TRY(cld_check_range((cld_range){.buffer = buffer}, job->device->object.context, CLADE_USAGE_STORAGE,
                              name, "buffer"));
    size_t room = buffer->size / element_size;
    if (first > room || count > room - first)
        return CLD_INVALID("%s: %zu elements from element %zu lie outside buffer '%s', which holds %zu", name,
                           count, first, buffer->object.label, room);
    return CLADE_OK;
}

static clade_status check_array(const cld_job *job, const cld_operand *operand) {
    const clade_array *array = &operand->given;
    const char *name = operand->name;
    if (array->type == CLADE_STRUCT &&
        (array->struct_size == 0 || array->struct_size > CLADE_MAX_STRUCT_SIZE))
        return CLADE_FAIL(array->struct_size ? CLADE_ERROR_LIMIT : CLADE_ERROR_INVALID,
                          "%s has structs of %zu bytes; clade_with_struct_size() takes from 1 to %d", name,
                          array->struct_size, CLADE_MAX_STRUCT_SIZE);
    if (operand->element_size == 0)
        return CLD_INVALID("%s is missing or has no valid type", name);
    if (array->count > CLADE_MAX_COUNT)
        return CLADE_FAIL(CLADE_ERROR_LIMIT, "%s has %zu elements, but the limit is %u", name, array->count,
                          CLADE_MAX_COUNT);
    if (operand->span.has_live_count)
        CLADE_TRY(
            check_elements(job, "live count", array->live_buffer, array->live_index, 1, sizeof(uint32_t)));
    if (array->host && (array->buffer || array->first > 0))
        return CLD_INVALID("%s is a host array, so it takes no buffer and no first element", name);
    if (array->buffer)
        return check_elements(job, name, array->buffer, array->first, array->count, operand->element_size);
    if (array->count > 0 && !array->host && !job->only_measures)
        return CLD_INVALID("%s has %zu elements, but its memory is NULL", name, array->count);
    if (array->count > 0 && !job->is_immediate)
        return CLD_INVALID(
            "%s is a host array, which a list cannot replay; use clade_immediate() or a device array", name);
    return CLADE_OK;
}

static clade_status check_operand(const cld_job *job, const cld_operand *operand, size_t needed) {
    CLADE_TRY(check_array(job, operand));
    if (operand->given.count < needed)
        return CLD_INVALID("%s has %zu elements, but needs %zu", operand->name, operand->given.count, needed);
    for (const cld_operand *other = job->operands; other <= operand; other++) {
        CLADE_TRY(check_written(job, operand, other));
        CLADE_TRY(check_written(job, other, operand));
    }
    return CLADE_OK;
}

static bool is_apart(const cld_job *job, const cld_operand *operand) {
    for (const cld_operand *other = job->operands; other < operand; other++)
        if (overlap(data_extent(operand), data_extent(other)))
            return false;
    return true;
}

static cld_operand *add(cld_job *job, const char *name, clade_array array, cld_access access, size_t count,
                        bool has_live_count) {
    cld_operand *operand = &job->operands[job->operand_count++];
    *operand = (cld_operand){
        .name = name,
        .given = array,
        .access = access,
        .element_size = clade_element_size(array),
        .buffer = array.buffer,
        .span = {array.buffer ? array.first : 0, array.live_index, (uint32_t)count, has_live_count},
    };
    if (job->status == CLADE_OK)
        job->status = check_operand(job, operand, count);
    if (!array.buffer && (array.host || !job->only_measures))
        cld_stage_operand(job, operand, is_apart(job, operand));
    operand->live = has_live_count ? array.live_buffer : nullptr;
    return operand;
}

cld_operand *cld_operand_add(cld_job *job, const char *name, clade_array array, cld_access access) {
    cld_operand *operand = add(job, name, array, access, array.count, array.live_buffer != nullptr);
    operand->lengths[0] = (struct cld_length){operand->live, operand->span};
    return operand;
}

cld_operand *cld_operand_add_follower(cld_job *job, const char *name, clade_array array, cld_access access,
                                      const cld_operand *leader, const cld_operand *second_leader) {
    size_t count = (size_t)leader->span.capacity + (second_leader ? second_leader->span.capacity : 0);
    cld_operand *operand = add(job, name, array, access, count, false);
    operand->lengths[0] = leader->lengths[0];
    if (second_leader)
        operand->lengths[1] = second_leader->lengths[0];
    return operand;
}

void cld_operand_expect_type(cld_job *job, const cld_operand *operand, clade_array model) {
    CLD_REFUSE_IF(job, operand->given.type != model.type, "%s is %s, but must be %s", operand->name,
                  cld_describe_type(operand->given.type).name, cld_describe_type(model.type).name);
    CLD_REFUSE_IF(job, model.type == CLADE_STRUCT && operand->given.struct_size != model.struct_size,
                  "%s has structs of %zu bytes, but must have %zu", operand->name, operand->given.struct_size,
                  model.struct_size);
    CLD_REFUSE_IF(job, operand->given.value_type != model.value_type,
                  "%s has a value field of %s, but must have %s", operand->name,
                  cld_describe_type(operand->given.value_type).name,
                  cld_describe_type(model.value_type).name);
}

void cld_operand_expect_words(cld_job *job, const cld_operand *operand) {
    cld_operand_expect_type(job, operand, (clade_array){.type = CLADE_U32});
}

void cld_operand_expect_scalars(cld_job *job, const cld_operand *operand) {
    CLD_REFUSE_IF(job, operand->given.type == CLADE_STRUCT || operand->given.value_type != CLADE_NONE,
                  "%s must hold scalars, not records or structs", operand->name);
}

cld_operand *cld_operand_add_count(cld_job *job, clade_array array) {
    cld_operand *count = cld_operand_add(job, "count", array, CLD_WRITE);
    cld_operand_expect_words(job, count);
    CLD_REFUSE_IF(job, array.count != 1 || array.live_buffer,
                  "count must be an array of exactly one element");
    return count;
}

void cld_operand_limit(cld_operand *output, const cld_operand *count) {
    if (output)
        output->lengths[0] = (struct cld_length){
            count->buffer,
            {.live_index = count->span.first, .capacity = output->span.capacity, .has_live_count = true}};
}
