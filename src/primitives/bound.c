#include "primitives/call.h"
#include "primitives/sort/order.h"

extern const char cld_source_bound[];

static const cld_kernel bound_kernel = CLD_CALL_KERNEL(cld_source_bound, "find_bounds", cld_arrays);

static void plan_bound(cld_job *job, const void *untyped) {
    const clade_bound_desc *desc = untyped;
    cld_order order = {.before = desc->before, .descending = desc->descending};
    cld_call call = {.keys = cld_operand_add(job, "sorted", desc->sorted, CLD_READ)};
    call.input = cld_operand_add(job, "needles", desc->needles, CLD_READ);
    call.output = cld_operand_add_follower(job, "output", desc->output, CLD_WRITE, call.input, NULL);
    cld_check_order(job, desc->sorted, order);
    cld_operand_expect_type(job, call.input, desc->sorted);
    cld_operand_expect_words(job, call.output);
    if (job->status != CLADE_OK)
        return;
    cld_define_order(job, (cld_items){.keys = call.keys}, order, false);
    cld_job_define_number(job, "IS_UPPER", desc->upper);
    cld_arrays params = cld_call_define(job, &call);
    cld_call_launch(job, &bound_kernel, &call, &params,
                    cld_call_define_tiles(job, &call, job->tuning.search));
}

clade_status clade_bound(clade_recorder *recorder, const clade_bound_desc *desc) {
    return cld_job_run(recorder, __func__, plan_bound, desc);
}
