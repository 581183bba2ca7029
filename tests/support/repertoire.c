#include "support/repertoire.h"

static const clade_predicate is_low = {.comparison = CLADE_LESS, .operand.u32 = 1U << 31};

static clade_array front(clade_array array, size_t most) {
    array.count = array.count < most ? array.count : most;
    return array;
}

static clade_array as_floats(clade_array array) {
    array.type = CLADE_F32;
    return array;
}

static clade_status radix_sort(clade_recorder *recorder, call_arrays on) {
    return clade_sort(recorder, &(clade_sort_desc){on.output, .algorithm = CLADE_SORT_RADIX});
}

static clade_status radix_sort_pairs(clade_recorder *recorder, call_arrays on) {
    return clade_sort(recorder, &(clade_sort_desc){on.output, on.second, true, CLADE_SORT_RADIX});
}

static clade_status merge_sort(clade_recorder *recorder, call_arrays on) {
    return clade_sort(recorder, &(clade_sort_desc){on.output, .algorithm = CLADE_SORT_MERGE});
}

static clade_status sort_segments(clade_recorder *recorder, call_arrays on) {
    return clade_sort(recorder, &(clade_sort_desc){on.output, .segments = on.ranks});
}

static clade_status merge(clade_recorder *recorder, call_arrays on) {
    size_t half = on.ranks.count / 2;
    return clade_merge(recorder,
                       &(clade_merge_desc){front(on.ranks, half), front(on.ranks, on.ranks.count - half),
                                           .output = on.output});
}

static clade_status top_k(clade_recorder *recorder, call_arrays on) {
    return clade_top_k(recorder, &(clade_top_k_desc){on.input, front(on.output, 5000)});
}

static clade_status bound(clade_recorder *recorder, call_arrays on) {
    return clade_bound(recorder, &(clade_bound_desc){on.ranks, on.ranks, on.output});
}

static clade_status mask(clade_recorder *recorder, call_arrays on) {
    return clade_mask(recorder, &(clade_mask_desc){on.input, on.output, is_low});
}

static clade_status compact(clade_recorder *recorder, call_arrays on) {
    return clade_compact(recorder, &(clade_select_desc){on.input, on.output, on.count, .mask = on.ranks});
}

static clade_status select_low(clade_recorder *recorder, call_arrays on) {
    return clade_select(recorder, &(clade_select_desc){on.input, on.output, on.count, .where = is_low});
}

static clade_status partition(clade_recorder *recorder, call_arrays on) {
    return clade_partition(recorder, &(clade_select_desc){on.input, on.output, on.count, .where = is_low});
}

static clade_status unique(clade_recorder *recorder, call_arrays on) {
    return clade_unique(recorder, &(clade_select_desc){on.ranks, on.output, on.count});
}

static clade_status run_length(clade_recorder *recorder, call_arrays on) {
    return clade_run_length(recorder, &(clade_run_length_desc){on.ranks, on.output, on.second, on.count});
}

static clade_status scan(clade_recorder *recorder, call_arrays on) {
    return clade_scan(recorder, &(clade_scan_desc){on.input, on.output});
}

static clade_status scan_floats(clade_recorder *recorder, call_arrays on) {
    return clade_scan(recorder, &(clade_scan_desc){as_floats(on.input), as_floats(on.output)});
}

static clade_status reduce(clade_recorder *recorder, call_arrays on) {
    return clade_reduce(recorder, &(clade_reduce_desc){on.input, front(on.output, 1)});
}

static clade_status reduce_floats(clade_recorder *recorder, call_arrays on) {
    return clade_reduce(recorder, &(clade_reduce_desc){as_floats(on.input), as_floats(front(on.output, 1))});
}

static clade_status reduce_by_key(clade_recorder *recorder, call_arrays on) {
    return clade_reduce(recorder,
                        &(clade_reduce_desc){on.input, on.output, .keys = on.ranks, on.second, on.count});
}

static clade_status histogram(clade_recorder *recorder, call_arrays on) {
    return clade_histogram(recorder,
                           &(clade_histogram_desc){on.input, front(on.output, 256), .upper.u32 = UINT32_MAX});
}

static clade_status gather(clade_recorder *recorder, call_arrays on) {
    return clade_gather(recorder, &(clade_permute_desc){on.input, on.ranks, on.output});
}

static clade_status scatter(clade_recorder *recorder, call_arrays on) {
    return clade_scatter(recorder, &(clade_permute_desc){on.input, on.ranks, on.output});
}

#define NAMED(function) #function, function

const primitive_call repertoire[] = {
    {NAMED(radix_sort)},
    {NAMED(radix_sort_pairs)},
    {NAMED(merge_sort)},
    {NAMED(sort_segments)},
    {NAMED(merge)},
    {NAMED(top_k)},
    {NAMED(bound)},
    {NAMED(mask)},
    {NAMED(compact)},
    {NAMED(select_low)},
    {NAMED(partition)},
    {NAMED(unique)},
    {NAMED(run_length)},
    {NAMED(scan)},
    {NAMED(scan_floats), true},
    {NAMED(reduce)},
    {NAMED(reduce_floats), true},
    {NAMED(reduce_by_key)},
    {NAMED(histogram)},
    {NAMED(gather)},
    {NAMED(scatter)},
};
const size_t repertoire_size = sizeof repertoire / sizeof *repertoire;

void write_ranks(uint32_t *ranks, size_t count) {
    for (size_t i = 0; i < count; i++)
        ranks[i] = (uint32_t)(i - i % 37);
}
