#include "primitives/array.h"
#include "primitives/tiled_scan.h"

extern const char cld_source_scan[];

static const cld_kernel sum_kernel = {cld_source_scan, "sum_chunks", "rrw", sizeof(cld_scan_params)};
static const cld_kernel write_kernel = {cld_source_scan, "write_sums", "rrrw", sizeof(cld_scan_params)};

static void plan_scan(cld_job *job, const void *untyped) {
    const clade_scan_desc *desc = untyped;
    clade_type type = desc->input.type;
    if (type == CLADE_F64 && !clade_device_get_info(job->device)->has_f64)
        cld_job_fail(job, CLADE_ERROR_LIMIT, "input is CLADE_F64, but the device has no double precision");
    if (desc->input.type == CLADE_STRUCT)
        cld_job_fail(job, CLADE_ERROR_INVALID, "input is CLADE_STRUCT, which has no arithmetic");
    const cld_operand *input = cld_operand_add(job, "input", desc->input, CLD_READ);
    const cld_operand *output =
        cld_operand_add_follower(job, "output", desc->output, CLD_WRITE_OR_REPLACE, input, NULL);
    cld_operand_expect_type(job, input, (clade_array){.type = type});
    cld_operand_expect_type(job, output, desc->input);
    if (job->status != CLADE_OK || input->span.capacity == 0)
        return;

    /* Signed integers add as unsigned ones, which wrap around. */
    cld_job_define(job, "SUM",
                   type == CLADE_F32   ? "float"
                   : type == CLADE_F64 ? "double"
                                       : cld_bits_type(input->element_size));
    cld_scan_params params = {
        .terms = input->span, .output_first = output->span.first, .is_inclusive = desc->inclusive};
    clade_buffer *sums = cld_sum_chunks(job, &sum_kernel, type, input->buffer, input->live, &params);
    cld_job_dispatch(job, &write_kernel, (clade_buffer *[]){input->buffer, input->live, sums, output->buffer},
                     &params, params.chunks);
}

clade_status clade_scan(clade_recorder *recorder, const clade_scan_desc *desc) {
    return cld_job_run(recorder, __func__, plan_scan, desc);
}
