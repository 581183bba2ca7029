/* Scan, reduce and run-length encoding. */
#include "primitives/array.h"
#include "primitives/scan/operator.h"
#include "primitives/scan/tiled_scan.h"

extern const char cld_source_fold[];

static const cld_scan_kernels kernels = CLD_SCAN_KERNELS(cld_source_fold);

typedef struct fold {
    cld_call call;
    uint32_t term_size;
    bool is_reduction, is_inclusive, is_commutative;
} fold;

static void run_fold(cld_job *job, fold plan) {
    const cld_operand *keys = plan.call.keys;
    if (keys)
        cld_operand_expect_scalars(job, keys);
    if (job->status != CLADE_OK)
        return;
    size_t element_size = keys == plan.call.input ? 0 : plan.call.input->element_size;
    size_t key_size = keys && plan.is_reduction ? keys->element_size : 0;
    uint32_t sum_size = cld_pair_size(plan.term_size, keys ? sizeof(uint32_t) : 0);
    cld_scan scan = {&kernels,
                     plan.call,
                     {.arrays = cld_call_define(job, &plan.call)},
                     sum_size,
                     .payload_size = cld_pair_size(element_size, key_size),
                     .result_size = key_size ? cld_pair_size(plan.term_size, key_size) : sum_size,
                     .stages_marks = keys != nullptr,
                     .is_commutative = plan.is_commutative};
    cld_job_define_number(job, "IS_REDUCTION", plan.is_reduction);
    cld_job_define_number(job, "IS_INCLUSIVE", plan.is_inclusive);
    cld_job_define_number(job, "HAS_KEYS", keys != nullptr);
    if (keys)
        cld_job_define_order(job, "LABEL", keys->given.type);
    if (plan.is_reduction && !keys)
        cld_tiled_reduce(job, scan);
    else
        cld_tiled_scan(job, scan);
}

static void plan_scan(cld_job *job, const void *untyped) {
    const clade_scan_desc *desc = untyped;
    cld_call call = {.input = cld_operand_add(job, "input", desc->input, CLD_READ)};
    call.output =
        cld_operand_add_follower(job, "output", desc->output, CLD_WRITE_OR_REPLACE, call.input, nullptr);
    if (cld_array_is_given(desc->keys))
        call.keys = cld_operand_add_follower(job, "keys", desc->keys, CLD_READ, call.input, nullptr);
    uint32_t term_size = cld_define_operator(job, desc->operation, &desc->custom, call.input, call.output);
    run_fold(job, (fold){call, term_size, .is_inclusive = desc->inclusive});
}

/* The result for each run, its key, and the number of runs. */
static void add_runs(cld_job *job, cld_call *call, const char *results_name, clade_array results,
                     const char *keys_name, clade_array keys, clade_array count) {
    cld_operand *output =
        cld_operand_add_follower(job, results_name, results, CLD_WRITE, call->input, nullptr);
    cld_operand *output_keys =
        cld_operand_add_follower(job, keys_name, keys, CLD_WRITE, call->input, nullptr);
    cld_operand_expect_type(job, output_keys, call->keys->given);
    call->count = cld_operand_add_count(job, count);
    cld_operand_limit(output, call->count);
    cld_operand_limit(output_keys, call->count);
    call->output = output;
    call->second_output = output_keys;
}

static void plan_reduce(cld_job *job, const void *untyped) {
    const clade_reduce_desc *desc = untyped;
    cld_call call = {.input = cld_operand_add(job, "input", desc->input, CLD_READ)};
    if (cld_array_is_given(desc->keys) || cld_array_is_given(desc->output_keys) ||
        cld_array_is_given(desc->count)) {
        call.keys = cld_operand_add_follower(job, "keys", desc->keys, CLD_READ, call.input, nullptr);
        add_runs(job, &call, "output", desc->output, "output_keys", desc->output_keys, desc->count);
    } else {
        const cld_operand one = {.span.capacity = 1, .lengths[0].span.capacity = 1};
        call.output = cld_operand_add_follower(job, "output", desc->output, CLD_WRITE, &one, nullptr);
    }
    uint32_t term_size = cld_define_operator(job, desc->operation, &desc->custom, call.input, call.output);
    run_fold(job, (fold){call, term_size, .is_reduction = true, .is_commutative = !desc->custom.identity});
}

static void plan_run_length(cld_job *job, const void *untyped) {
    const clade_run_length_desc *desc = untyped;
    cld_call call = {.input = cld_operand_add(job, "input", desc->input, CLD_READ)};
    call.keys = call.input;
    add_runs(job, &call, "lengths", desc->lengths, "output", desc->output, desc->count);
    cld_operand_expect_words(job, call.output);
    run_fold(job, (fold){call, cld_define_counting_operator(job), .is_reduction = true});
}

clade_status clade_scan(clade_recorder *recorder, const clade_scan_desc *desc) {
    return cld_job_run(recorder, __func__, plan_scan, desc);
}

clade_status clade_reduce(clade_recorder *recorder, const clade_reduce_desc *desc) {
    return cld_job_run(recorder, __func__, plan_reduce, desc);
}

clade_status clade_run_length(clade_recorder *recorder, const clade_run_length_desc *desc) {
    return cld_job_run(recorder, __func__, plan_run_length, desc);
}
