/* Compaction, selection, partition and unique. */
#include "primitives/array.h"
#include "primitives/expression.h"
#include "primitives/predicate.h"
#include "primitives/scan/tiled_scan.h"

extern const char cld_source_select[];

static const cld_scan_kernels kernels = CLD_SCAN_KERNELS(cld_source_select);

static cld_call add_arrays(cld_job *job, const clade_select_desc *desc, int keeps, bool keeps_rest) {
    cld_call call = {.input = cld_operand_add(job, "input", desc->input, CLD_READ)};
    if (keeps == CLD_BY_MASK) {
        call.keys = cld_operand_add_follower(job, "mask", desc->mask, CLD_READ, call.input, nullptr);
        cld_operand_expect_words(job, call.keys);
    }
    cld_operand *output =
                    cld_operand_add_follower(job, "output", desc->output, CLD_WRITE, call.input, nullptr),
                *output_values = nullptr;
    cld_operand_expect_type(job, output, desc->input);
    if (cld_array_is_given(desc->values) || cld_array_is_given(desc->output_values)) {
        call.values = cld_operand_add_follower(job, "values", desc->values, CLD_READ, call.input, nullptr);
        output_values = cld_operand_add_follower(job, "output_values", desc->output_values, CLD_WRITE,
                                                 call.input, nullptr);
        cld_operand_expect_type(job, output_values, desc->values);
    }
    call.count = cld_operand_add_count(job, desc->count);
    if (!keeps_rest) {
        cld_operand_limit(output, call.count);
        cld_operand_limit(output_values, call.count);
    }
    call.output = output;
    call.second_output = output_values;
    return call;
}

static void define_equality(cld_job *job, const clade_select_desc *desc) {
    if (desc->equal.code) {
        cld_define_element(job, "equal", desc->equal, desc->input);
        cld_define_function(job, "equal.code", "bool clade_equal(clade_element a, clade_element b)",
                            desc->equal.code);
    } else {
        CLD_REFUSE_IF(job, desc->input.type == CLADE_STRUCT,
                      "structs have no equality of their own; set equal.code");
        cld_job_define_order(job, "KEY", desc->input.type);
    }
    cld_job_define_number(job, "HAS_USER_EQUALITY", desc->equal.code != nullptr);
}

static void plan_selection(cld_job *job, const clade_select_desc *desc, int keeps, bool keeps_rest) {
    CLD_REFUSE_IF(job, keeps != CLD_BY_MASK && cld_array_is_given(desc->mask),
                  "mask would have no effect here");
    CLD_REFUSE_IF(job, keeps != CLD_BY_CONDITION && cld_predicate_is_given(&desc->where),
                  "where would have no effect here");
    CLD_REFUSE_IF(job, keeps != CLD_BY_CHANGE && desc->equal.code, "equal would have no effect here");
    cld_scan scan = {&kernels, add_arrays(job, desc, keeps, keeps_rest), .sum_size = sizeof(uint32_t),
                     .stages_marks = keeps != CLD_BY_CONDITION, .is_commutative = true};
    if (keeps == CLD_BY_CONDITION)
        scan.params.condition = cld_define_predicate(job, &desc->where, desc->input);
    else if (keeps == CLD_BY_CHANGE)
        define_equality(job, desc);
    if (job->status != CLADE_OK)
        return;
    scan.params.arrays = cld_call_define(job, &scan.call);
    scan.payload_size = scan.result_size =
        cld_pair_size(clade_element_size(desc->input), clade_element_size(desc->values));
    cld_text_print(&job->preamble, "#define KEEPS %d\n#define KEEPS_REST %d\n#define HAS_VALUES %d\n", keeps,
                   keeps_rest, scan.call.values != nullptr);
    scan.items = job->tuning.select_items;
    if (keeps_rest)
        cld_tiled_reduce(job, scan);
    cld_tiled_scan(job, scan);
}

static void plan_compact(cld_job *job, const void *desc) {
    plan_selection(job, desc, CLD_BY_MASK, false);
}

static void plan_select(cld_job *job, const void *desc) {
    plan_selection(job, desc, CLD_BY_CONDITION, false);
}

static void plan_partition(cld_job *job, const void *untyped) {
    const clade_select_desc *desc = untyped;
    plan_selection(job, desc, cld_array_is_given(desc->mask) ? CLD_BY_MASK : CLD_BY_CONDITION, true);
}

static void plan_unique(cld_job *job, const void *desc) {
    plan_selection(job, desc, CLD_BY_CHANGE, false);
}

clade_status clade_compact(clade_recorder *recorder, const clade_select_desc *desc) {
    return cld_job_run(recorder, __func__, plan_compact, desc);
}

clade_status clade_select(clade_recorder *recorder, const clade_select_desc *desc) {
    return cld_job_run(recorder, __func__, plan_select, desc);
}

clade_status clade_partition(clade_recorder *recorder, const clade_select_desc *desc) {
    return cld_job_run(recorder, __func__, plan_partition, desc);
}

clade_status clade_unique(clade_recorder *recorder, const clade_select_desc *desc) {
    return cld_job_run(recorder, __func__, plan_unique, desc);
}
