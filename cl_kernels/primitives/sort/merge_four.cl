/* A round of the merge sort that merges four runs at once, and so halves the trips through global memory. */
#ifndef CLADE_KERNELS_SORT_MERGE_FOUR_CL
#define CLADE_KERNELS_SORT_MERGE_FOUR_CL

#include "primitives/sort/merge_tiles.cl"

/* The four runs whose merge holds a tile. They lie one after another. */
typedef struct four_runs {
    ulong start, length; /* of the first, if it is full */
    uint total;
    uint diagonal; /* outputs of this merge before the tile */
    uint count;    /* outputs in the tile */
} four_runs;

INLINE four_runs find_four_runs(cld_merge_params params, global const uint *live, ulong tile) {
    ulong length = (ulong)params.tiles_per_run * MERGED;
    ulong start = (tile & ~(4 * (ulong)params.tiles_per_run - 1)) * MERGED, diagonal = tile * MERGED - start;
    uint total = count_within(live_count(params.a, live), start, 4 * length);
    return (four_runs){start, length, total, (uint)diagonal, count_within(total, diagonal, MERGED)};
}

INLINE uint length_of(four_runs runs, uint run) {
    return count_within(runs.total, run * runs.length, runs.length);
}

/* How many outputs before each tile come from each run. Of four stretches that each have a quarter of what is
 * still wanted, the one whose end comes first is wanted whole. */
WORKGROUP_KERNEL(OFFSETS_WORKGROUP_SIZE)
void find_four_offsets(global const element_t *keys, global const uint *live, global uint4 *offsets,
                       cld_merge_params params) {
    four_runs runs = find_four_runs(params, live, get_global_id(0));
    if (runs.count == 0)
        return;
    keys += params.a.first + runs.start;
    uint taken[4] = {0};
    for (uint wanted = runs.diagonal, stretch; wanted > 0; wanted -= stretch) {
        stretch = (wanted - 1) / 4 + 1;
        element_t ends[4];
        UNROLL
        for (uint run = 0; run < 4; run++)
            ends[run] = keys[min(run * runs.length + taken[run] + stretch, (ulong)runs.total) - 1];
        uint first = 4;
        UNROLL
        for (uint run = 0; run < 4; run++) {
            bool is_first = (stretch <= length_of(runs, run) - taken[run]) &
                            ((first == 4) | goes_before(ends[run], ends[0]));
            first = is_first ? run : first;
            ends[0] = is_first ? ends[run] : ends[0];
        }
        UNROLL
        for (uint run = 0; run < 4; run++)
            taken[run] += run == first ? stretch : 0;
    }
    offsets[get_global_id(0)] = (uint4)(taken[0], taken[1], taken[2], taken[3]);
}

/* Puts a stretch of each run into the tile; `ends` says where each ends there. */
INLINE void load_four(tile_memory tile, item_source source, uint4 starts, uint4 ends) {
    uint4 shifts = starts - (uint4)(0, ends.xyz);
    item_run run = {0};
    FOR_EACH_ITEM (item, i, ends.w) {
        uint index =
            i + (i < ends.y ? (i < ends.x ? shifts.x : shifts.y) : (i < ends.z ? shifts.z : shifts.w));
        if (IS_PRESENT(i)) {
            run.keys[item] = source.keys[index];
            if (HAS_VALUES)
                run.values[item] = source.values[index];
        }
    }
    write_run(tile, &run, fresh_local_id(), WORKGROUP_SIZE, RUN_LENGTH);
    local_barrier();
}

WORKGROUP_KERNEL(WORKGROUP_SIZE)
void merge_four_tiles(global const element_t *restrict keys, global const uint *live,
                      global const uint4 *offsets, global const value_t *restrict values,
                      global element_t *restrict output_keys, global value_t *restrict output_values,
                      cld_merge_params params) {
    DECLARE_TILE(tile);
    four_runs runs = find_four_runs(params, live, get_group_id(0));
    if (runs.count == 0)
        return;
    uint4 lengths = (uint4)(length_of(runs, 0), length_of(runs, 1), length_of(runs, 2), length_of(runs, 3));
    uint4 starts = offsets[get_group_id(0)];
    uint4 ends =
        sub_sat(runs.diagonal + runs.count == runs.total ? lengths : offsets[get_group_id(0) + 1], starts);
    /* The clamps keep a merge under an order that contradicts itself inside its arrays. */
    ends.x = min(ends.x, runs.count);
    ends.y = ends.x + min(ends.y, runs.count - ends.x);
    ends.z = ends.y + min(ends.z, runs.count - ends.y);
    ends.w = runs.count;
    load_four(tile,
              source_at((item_source){keys + params.a.first, values + params.a_values_first}, runs.start),
              starts + (uint4)(0, 1, 2, 3) * (uint)runs.length, ends);

    /* The second pair starts on a new work-item, for which MERGED leaves room. */
    uint own = fresh_local_id() * RUN_LENGTH;
    bool is_second = own >= ends.y;
    uint3 pair = is_second ? ends.yzw : (uint3)(0, ends.xy);
    own -= is_second ? (RUN_LENGTH - ends.y % RUN_LENGTH) % RUN_LENGTH : 0;
    merge_in_tile(tile, pair.x, pair.y, pair.z, own, sub_sat(pair.z, own));
    merge_in_tile(tile, 0, ends.y, ends.w, fresh_local_id() * RUN_LENGTH, RUN_LENGTH);
    item_sink output = {output_keys + params.output_first, output_values + params.output_values_first};
    store_tile(tile, sink_at(output, runs.start + runs.diagonal), runs.count);
}

#endif
