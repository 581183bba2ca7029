#include "primitives/array.h"
#include "primitives/job.h"

extern const char cld_source_mask[];

static const cld_kernel mask_kernel = {cld_source_mask, "mask_elements", "rrw", sizeof(cld_mask_params)};

static const uint32_t accepted_places[] = {
    [CLADE_EQUAL] = CLD_INSIDE,   [CLADE_NOT_EQUAL] = CLD_BELOW | CLD_ABOVE | CLD_UNORDERED,
    [CLADE_LESS] = CLD_BELOW,     [CLADE_LESS_EQUAL] = CLD_BELOW | CLD_INSIDE,
    [CLADE_GREATER] = CLD_ABOVE,  [CLADE_GREATER_EQUAL] = CLD_INSIDE | CLD_ABOVE,
    [CLADE_BETWEEN] = CLD_INSIDE,
};

static uint64_t bits_of(clade_scalar scalar, size_t size) {
    return size == sizeof scalar.u32 ? scalar.u32 : scalar.u64;
}

static void plan_mask(cld_job *job, const void *untyped) {
    const clade_mask_desc *desc = untyped;
    bool is_value = desc->field == CLADE_FIELD_VALUE;
    if ((unsigned)desc->comparison > CLADE_BETWEEN)
        cld_job_fail(job, CLADE_ERROR_INVALID, "%d is not a clade_comparison", (int)desc->comparison);
    if ((unsigned)desc->field > CLADE_FIELD_VALUE || (is_value && desc->input.value_type == CLADE_NONE))
        cld_job_fail(job, CLADE_ERROR_INVALID,
                     "input has no such field; records come from clade_with_value_field()");
    if (desc->input.type == CLADE_STRUCT)
        cld_job_fail(job, CLADE_ERROR_INVALID, "input is CLADE_STRUCT, which has no arithmetic");
    const cld_operand *input = cld_operand_add(job, "input", desc->input, CLD_READ);
    const cld_operand *mask = cld_operand_add_follower(job, "mask", desc->mask, CLD_WRITE, input, NULL);
    cld_operand_expect_type(job, mask, (clade_array){.type = CLADE_U32});
    if (job->status != CLADE_OK)
        return;

    clade_type type = is_value ? desc->input.value_type : desc->input.type;
    size_t field_size = cld_describe_type(type).size, fields = input->element_size / field_size;
    cld_mask_params params = {
        .input = input->span,
        .mask_first = mask->span.first,
        .lower = bits_of(desc->operand, field_size),
        .upper = bits_of(desc->comparison == CLADE_BETWEEN ? desc->upper : desc->operand, field_size),
        .accepted = accepted_places[desc->comparison],
    };
    params.input.first = params.input.first * fields + (is_value ? fields / 2 : 0);

    size_t tile =
        cld_job_define_tile(job, (cld_tile_shape){job->tuning.workgroup_size, job->tuning.mask_items});
    cld_job_define_number(job, "FIELDS_PER_ELEMENT", fields);
    cld_job_define_key(job, type);
    cld_job_dispatch(job, &mask_kernel, (clade_buffer *[]){input->buffer, input->live, mask->buffer}, &params,
                     cld_divide_up(input->span.capacity, tile));
}

clade_status clade_mask(clade_recorder *recorder, const clade_mask_desc *desc) {
    return cld_job_run(recorder, __func__, plan_mask, desc);
}
