/* The entry points that order keys: sort and merge. */
#include "primitives/sort/sort.h"

#include "primitives/array.h"
#include "primitives/sort/chunks/chunks.h"
#include "primitives/sort/merge_sort.h"
#include "primitives/sort/radix_sort.h"
#include "runtime/error.h"

extern const char cld_source_indices[];

static const cld_kernel indices_kernel = {cld_source_indices, "write_indices", sizeof(cld_block_sort_params)};

static void write_indices(cld_job *job, cld_items items) {
    cld_item_buffers data = cld_buffers_of(items);
    size_t tile = cld_job_define_tile(job, job->tuning.elementwise);
    cld_block_sort_params params = {.keys = data.span, .values_first = data.values_first};
    cld_job_dispatch(job, &indices_kernel, (clade_buffer *[]){data.values, data.live}, &params,
                     cld_divide_up(data.span.capacity, tile));
    cld_text_cut(&job->preamble, 0);
}

static const cld_operand *add_segments(cld_job *job, const clade_sort_desc *desc) {
    CLD_REFUSE_IF(job, desc->before.code || desc->algorithm == CLADE_SORT_MERGE,
                  "segments need the radix sort, so they take no before and no CLADE_SORT_MERGE");
    const cld_operand *segments = cld_operand_add(job, "segments", desc->segments, CLD_READ);
    cld_operand_expect_words(job, segments);
    const uint32_t *offsets = desc->segments.live_buffer ? nullptr : desc->segments.host;
    for (size_t i = 0; offsets && i < desc->segments.count && job->status == CLADE_OK; i++) {
        CLD_REFUSE_IF(job, offsets[i] > desc->keys.count,
                      "segments: offset %zu is %u, but there are %zu keys", i, offsets[i], desc->keys.count);
        CLD_REFUSE_IF(job, i > 0 && offsets[i] < offsets[i - 1],
                      "segments: offset %zu is %u, below the %u before it", i, offsets[i], offsets[i - 1]);
    }
    return segments;
}

void cld_sort(cld_job *job, cld_items items, cld_order order) {
    if (!order.before.code && cld_radix_sort_is_faster(job, items, order))
        cld_radix_sort(job, items, order, nullptr);
    else
        cld_merge_sort(job, items, order);
}

clade_array cld_sort_cargo(const clade_sort_desc *desc) {
    return cld_array_is_given(desc->indices) ? desc->indices : desc->values;
}

void cld_plan_sort(cld_job *job, const void *untyped) {
    const clade_sort_desc *desc = untyped;
    cld_order order = {desc->before, desc->first_bit, desc->bit_count, desc->descending};
    CLD_REFUSE_IF(job, (unsigned)desc->algorithm > CLADE_SORT_RADIX, "%d is not a clade_sort_algorithm",
                  (int)desc->algorithm);
    CLD_REFUSE_IF(job, desc->algorithm == CLADE_SORT_RADIX && order.before.code,
                  "before needs the merge sort, so it takes no CLADE_SORT_RADIX");
    cld_items items = {.keys = cld_operand_add(job, "keys", desc->keys, CLD_UPDATE)};
    cld_check_order(job, desc->keys, order);
    bool has_indices = cld_array_is_given(desc->indices);
    if (has_indices)
        items.values = cld_add_indices(job, desc->indices, cld_array_is_given(desc->values), items.keys);
    else if (cld_array_is_given(desc->values))
        items.values = cld_add_values(job, "values", desc->values, CLD_UPDATE, items.keys, nullptr);
    const cld_operand *segments = cld_array_is_given(desc->segments) ? add_segments(job, desc) : nullptr;
    if (job->status == CLADE_OK && has_indices)
        write_indices(job, items);
    if (job->status != CLADE_OK || desc->keys.count < 2 || (segments && desc->segments.count < 2))
        return;
    if (segments || desc->algorithm == CLADE_SORT_RADIX)
        cld_radix_sort(job, items, order, segments);
    else if (desc->algorithm == CLADE_SORT_MERGE)
        cld_merge_sort(job, items, order);
    else
        cld_sort(job, items, order);
}

clade_status clade_sort(clade_recorder *recorder, const clade_sort_desc *desc) {
    if (!recorder || !desc || !recorder->is_immediate || !cld_sort_is_of_host_arrays(desc))
        return cld_job_run(recorder, __func__, cld_plan_sort, desc);
    clade_device *device = recorder->device;
    cld_device_lock(device);
    clade_status status = cld_sort_host_arrays(device, __func__, desc);
    cld_device_unlock(device);
    return status;
}

clade_status clade_sort_scratch_size(clade_device *device, const clade_sort_desc *desc, size_t *size) {
    CLD_REQUIRE(device);
    CLD_REQUIRE(desc);
    CLD_REQUIRE(size);
    cld_footprint footprint;
    clade_status status = cld_job_measure(device, __func__, cld_plan_sort, desc, &footprint);
    *size = footprint.total;
    return status;
}

static void plan_merge(cld_job *job, const void *untyped) {
    const clade_merge_desc *desc = untyped;
    cld_order order = {.before = desc->before, .descending = desc->descending};
    cld_items a = {.keys = cld_operand_add(job, "a", desc->a, CLD_READ)};
    cld_items b = {.keys = cld_operand_add(job, "b", desc->b, CLD_READ)};
    cld_items output = {.keys =
                            cld_operand_add_follower(job, "output", desc->output, CLD_WRITE, a.keys, b.keys)};
    cld_check_order(job, desc->a, order);
    cld_operand_expect_type(job, b.keys, desc->a);
    cld_operand_expect_type(job, output.keys, desc->a);
    if (cld_array_is_given(desc->a_values) || cld_array_is_given(desc->b_values) ||
        cld_array_is_given(desc->output_values)) {
        a.values = cld_add_values(job, "a_values", desc->a_values, CLD_READ, a.keys, nullptr);
        b.values = cld_add_values(job, "b_values", desc->b_values, CLD_READ, b.keys, nullptr);
        output.values = cld_add_values(job, "output_values", desc->output_values, CLD_WRITE, a.keys, b.keys);
        cld_operand_expect_type(job, b.values, desc->a_values);
        cld_operand_expect_type(job, output.values, desc->a_values);
    }
    if (job->status == CLADE_OK)
        cld_merge(job, a, b, output, order);
}

clade_status clade_merge(clade_recorder *recorder, const clade_merge_desc *desc) {
    return cld_job_run(recorder, __func__, plan_merge, desc);
}
