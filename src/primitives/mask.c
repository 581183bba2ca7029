#include "primitives/call.h"
#include "primitives/predicate.h"

extern const char cld_source_mask[];

static const cld_kernel mask_kernel = CLD_CALL_KERNEL(cld_source_mask, "mask_elements", cld_scan_params);

static void plan_mask(cld_job *job, const void *untyped) {
    const clade_mask_desc *desc = untyped;
    cld_call call = {.input = cld_operand_add(job, "input", desc->input, CLD_READ)};
    call.output = cld_operand_add_follower(job, "mask", desc->mask, CLD_WRITE, call.input, nullptr);
    cld_operand_expect_words(job, call.output);
    cld_scan_params params = {.condition = cld_define_predicate(job, &desc->where, desc->input)};
    if (job->status != CLADE_OK)
        return;
    params.arrays = cld_call_define(job, &call);
    cld_call_launch(job, &mask_kernel, &call, &params,
                    cld_call_define_tiles(job, &call, job->tuning.elementwise));
}

clade_status clade_mask(clade_recorder *recorder, const clade_mask_desc *desc) {
    return cld_job_run(recorder, __func__, plan_mask, desc);
}
