/* A reduction in which each work-group takes a chunk of a few tiles, and later launches the chunks' sums. No
 * work-item adds up more than a fixed number of terms, so the error of floats grows with the depth of a tree.
 */
#ifndef CLADE_KERNELS_SCAN_TILED_REDUCE_CL
#define CLADE_KERNELS_SCAN_TILED_REDUCE_CL

#include "lib/steps.cl"
#include "primitives/scan/tile.cl"

INLINE void hand_on(const call_arrays *arrays, uint first_sum, sum_t total) {
    if (get_local_id(0) == 0 && get_num_groups(0) == 1)
        finish(arrays, total);
    else if (get_local_id(0) == 0)
        ((global sum_t *)arrays->sums)[first_sum + get_group_id(0)] = total;
}

/* Up to SUMS_PER_WORKITEM for each work-item. */
INLINE sum_t add_sums(local group_scan_memory *memory, const call_arrays *arrays, uint first, uint count) {
    global const sum_t *own = (global const sum_t *)arrays->sums + first;
    uint start = (uint)get_local_id(0) * SUMS_PER_WORKITEM;
    sum_t sum = no_sum(), total;
    _Pragma("unroll 16") for (uint i = start; i < start + SUMS_PER_WORKITEM; i++) {
        sum_t term = own[min(i, count - 1)];
        sum = sum_of(sum, i < count ? term : no_sum());
    }
    group_scan(memory, sum, &total);
    return total;
}

#if IS_COMMUTATIVE
/* Independent sums, which a processor keeps in its vectors. */
#define STREAMS (WORKGROUP_SIZE == 1 ? ITEMS : 2)

INLINE sum_t sum_chunk(const call_arrays *arrays, ends_t ends, size_t start, uint count,
                       local group_scan_memory *memory) {
    sum_t sums[STREAMS], total;
    UNROLL
    for (uint stream = 0; stream < STREAMS; stream++)
        sums[stream] = no_sum();
    size_t index = start + get_local_id(0), end = start + count;
    for (uint tile = 0; tile < count / TILE; tile++, index += TILE) {
#if WORKGROUP_SIZE == 1
        NO_UNROLL
        for (size_t item = 0; item < ITEMS; item++)
            sums[item] = sum_of(sums[item], load_sum(arrays, ends, index + item, false));
#else
        item_t items[ITEMS];
        UNROLL
        for (uint item = 0; item < ITEMS; item++)
            items[item] = load_item(arrays, index + item * WORKGROUP_SIZE, false);
        UNROLL
        for (uint item = 0; item < ITEMS; item++)
            sums[item % STREAMS] =
                sum_of(sums[item % STREAMS],
                       sum_of_item(arrays, ends, items[item], index + item * WORKGROUP_SIZE, false));
#endif
    }
    sum_t rest = no_sum();
    _Pragma("unroll 4") for (; index < end; index += WORKGROUP_SIZE) rest =
        sum_of(rest, load_sum(arrays, ends, index, false));
    UNROLL
    for (uint stream = 0; stream < STREAMS; stream++)
        rest = sum_of(rest, sums[stream]);
    group_scan(memory, rest, &total);
    return total;
}
#endif

WORKGROUP_KERNEL(WORKGROUP_SIZE)
void reduce_chunks(ARRAY_PARAMETERS, cld_scan_params params) {
    OPEN_ARRAYS(arrays, params.arrays);
    ends_t ends = open_ends(&arrays, params);
    size_t start = get_group_id(0) * params.tiles * TILE;
    uint present = count_within(arrays.length, start, params.tiles * TILE);
#if IS_COMMUTATIVE
    local struct {
        group_scan_memory group;
    } memory;
    sum_t total = sum_chunk(&arrays, ends, start, present, &memory.group);
#else
    local tile_memory memory;
    sum_t total = no_sum();
    for (uint done = 0; done < present; done += TILE) {
        total = sum_of(total, sum_tile(&memory, &arrays, ends, start + done));
        local_barrier();
    }
#endif
    hand_on(&arrays, 0, total);
#if HAS_FENCE
    /* The last group to end can stand in for the next launch. */
    local uint word;
    if (params.counts_arrivals)
        if (is_last_to_arrive(&word, scratch, arrive(scratch), get_num_groups(0))) {
            total = add_sums(&memory.group, &arrays, 0, get_num_groups(0));
            if (get_local_id(0) == 0)
                finish(&arrays, total);
        }
#endif
}

/* The sums that it makes follow those that it takes. */
WORKGROUP_KERNEL(WORKGROUP_SIZE)
void reduce_sums(ARRAY_PARAMETERS, cld_scan_params params) {
    OPEN_ARRAYS(arrays, params.arrays);
    local group_scan_memory memory;
    uint start = (uint)get_group_id(0) * WORKGROUP_SIZE * SUMS_PER_WORKITEM;
    sum_t total = add_sums(&memory, &arrays, params.first_sum + start, params.sum_count - start);
    hand_on(&arrays, params.first_sum + params.sum_count, total);
}

#endif
