#include "primitives/array.h"
#include "primitives/scan/tiled_scan.h"
#include "primitives/sort/sort.h"

extern const char cld_source_top_k[], cld_source_top_of_tile[];

static const cld_scan_kernels kernels = CLD_SCAN_KERNELS(cld_source_top_k);
static const cld_kernel count_kernel = CLD_CALL_KERNEL(cld_source_top_k, "count_digit", cld_scan_params);
static const cld_kernel tile_kernel = CLD_CALL_KERNEL(cld_source_top_of_tile, "top_of_tile", cld_scan_params);

/* The result is as long as the keys are live, up to k. */
static const cld_operand *cut_to_keys(cld_operand *output, const cld_operand *keys) {
    output->live = keys->live;
    output->span.live_index = keys->span.live_index;
    output->span.has_live_count = keys->span.has_live_count;
    output->lengths[0] = (struct cld_length){output->live, output->span};
    return output;
}

static cld_call add_arrays(cld_job *job, const clade_top_k_desc *desc) {
    bool has_values = cld_array_is_given(desc->values) || cld_array_is_given(desc->output_values);
    CLD_REFUSE_IF(job, desc->keys.type == CLADE_STRUCT,
                  "structs have no order of their own; sort them instead");
    CLD_REFUSE_IF(job, desc->output.count > desc->keys.count || desc->output.live_buffer,
                  "output must have no more than the %zu elements of keys, and no live count",
                  desc->keys.count);
    cld_call call = {.input = cld_operand_add(job, "keys", desc->keys, CLD_READ)};
    cld_operand *output = cld_operand_add(job, "output", desc->output, CLD_WRITE);
    cld_operand_expect_type(job, output, desc->keys);
    call.output = cut_to_keys(output, call.input);
    if (cld_array_is_given(desc->indices)) {
        call.second_output = cld_add_indices(job, desc->indices, has_values, output);
    } else if (has_values) {
        call.values = cld_add_values(job, "values", desc->values, CLD_READ, call.input, nullptr);
        call.second_output =
            cld_add_values(job, "output_values", desc->output_values, CLD_WRITE, output, nullptr);
        cld_operand_expect_type(job, call.second_output, desc->values);
    }
    return call;
}

static void find_threshold(cld_job *job, cld_scan *scan, uint32_t rank_bits) {
    size_t shared_defines = job->preamble.size, bins = 1 << CLD_TOP_DIGIT_BITS;
    size_t digits = cld_divide_up(rank_bits, CLD_TOP_DIGIT_BITS);
    size_t size = (digits + 1) * (sizeof(cld_top_state) + bins * sizeof(uint32_t));
    scan->call.scratch = cld_job_scratch(job, size);
    cld_job_zero(job, scan->call.scratch, 0, size);
    cld_job_define_number(job, "COUNTS_DIGITS", true);
    size_t workgroups = cld_call_define_counting(job, &scan->call, bins);
    for (scan->params.level = 0; scan->params.level <= digits; scan->params.level++)
        cld_call_launch(job, &count_kernel, &scan->call, &scan->params,
                        scan->params.level < digits ? workgroups : 1);
    cld_text_cut(&job->preamble, shared_defines);
}

static void plan_top_k(cld_job *job, const void *untyped) {
    const clade_top_k_desc *desc = untyped;
    cld_call call = add_arrays(job, desc);
    if (job->status != CLADE_OK || desc->output.count == 0)
        return;
    cld_items result = {call.output, call.second_output, .is_cut_on_purpose = true};
    cld_order order = {.descending = desc->descending};
    cld_define_order(job, result, order, true);
    cld_job_define_number(job, "WRITES_INDICES", !call.values);
    cld_scan scan = {&kernels,
                     call,
                     {.arrays = cld_call_define(job, &call), .k = call.output->span.capacity},
                     .sum_size = 2 * sizeof(uint32_t),
                     .payload_size = cld_pair_size(call.input->element_size, cld_value_size(result))};
    cld_tile_shape shape = cld_job_fit_tile(job, job->tuning.short_merge, cld_item_size(result), 0);
    if (call.input->span.capacity <= cld_tile_size(shape)) {
        cld_job_define_tile(job, shape);
        cld_call_launch(job, &tile_kernel, &call, &scan.params, 1);
        return;
    }
    scan.result_size = cld_pair_size(scan.payload_size, sizeof(uint32_t));
    find_threshold(job, &scan, cld_rank_bits(result, order));
    cld_tiled_scan(job, scan);
    cld_text_cut(&job->preamble, 0);
    if (desc->output.count > 1)
        cld_sort(job, result, order);
}

clade_status clade_top_k(clade_recorder *recorder, const clade_top_k_desc *desc) {
    return cld_job_run(recorder, __func__, plan_top_k, desc);
}
