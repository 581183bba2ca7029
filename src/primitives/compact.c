#include "primitives/array.h"
#include "primitives/tiled_scan.h"

extern const char cld_source_compact[];

static const cld_kernel count_kernel = {cld_source_compact, "sum_chunks", "rrw", sizeof(cld_scan_params)};
static const cld_kernel write_kernel = {cld_source_compact, "write_kept", "rrrrww", sizeof(cld_scan_params)};

static void plan_compact(cld_job *job, const void *untyped) {
    const clade_compact_desc *desc = untyped;
    const clade_array words = {.type = CLADE_U32};
    const cld_operand *input = cld_operand_add(job, "input", desc->input, CLD_READ);
    const cld_operand *mask = cld_operand_add_follower(job, "mask", desc->mask, CLD_READ, input, NULL);
    cld_operand *output = cld_operand_add_follower(job, "output", desc->output, CLD_WRITE, input, NULL);
    const cld_operand *count = cld_operand_add(job, "count", desc->count, CLD_WRITE);
    cld_operand_expect_type(job, mask, words);
    cld_operand_expect_type(job, output, desc->input);
    cld_operand_expect_type(job, count, words);
    if (desc->count.count != 1 || desc->count.live_buffer)
        cld_job_fail(job, CLADE_ERROR_INVALID, "count must be an array of exactly one element");
    if (job->status != CLADE_OK)
        return;
    output->lengths[0] = (struct cld_length){
        count->buffer,
        {.live_index = count->span.first, .capacity = input->span.capacity, .has_live_count = true}};

    cld_job_define_bits(job, "ELEMENT", input->element_size);
    cld_scan_params params = {.terms = input->span,
                              .input_first = input->span.first,
                              .output_first = output->span.first,
                              .count_first = count->span.first};
    params.terms.first = mask->span.first;
    clade_buffer *sums = cld_sum_chunks(job, &count_kernel, CLADE_U32, mask->buffer, input->live, &params);
    clade_buffer *buffers[] = {mask->buffer, input->live, sums, input->buffer, output->buffer, count->buffer};
    cld_job_dispatch(job, &write_kernel, buffers, &params, params.chunks);
}

clade_status clade_compact(clade_recorder *recorder, const clade_compact_desc *desc) {
    return cld_job_run(recorder, __func__, plan_compact, desc);
}
