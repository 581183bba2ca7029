/* Merge sort in three kernels: block_sort leaves sorted runs; then, each round, find_merge_offsets cuts the
 * merges into equal tiles and merge_tiles produces them. With IS_SHORT launches count most, so merge_tiles
 * finds its own offsets, and merge_all_runs can stand in for all the rounds. Takes IS_SERIAL, WORKGROUP_SIZE,
 * OFFSETS_WORKGROUP_SIZE, ITEMS per work-item, MERGED outputs per tile, MERGES_FOUR and the defines of
 * order.cl.
 */
#include "lib/lanes.cl"
#include "lib/search.cl"
#include "primitives/sort/merge_tiles.cl"

#if MERGES_FOUR
#include "primitives/sort/merge_four.cl"
#endif

WORKGROUP_KERNEL(WORKGROUP_SIZE)
void block_sort(global element_t *keys, global value_t *values, global const uint *live,
                global element_t *spare_keys, global value_t *spare_values, global uint *faults,
                cld_block_sort_params params) {
    DECLARE_TILE(tile);
    report_overflow(params.keys, live, faults);
    ulong start = (ulong)get_group_id(0) * params.run_length;
    uint count = count_within(live_count(params.keys, live), start, params.run_length);
    item_sink data = {keys + params.keys.first, values + params.values_first},
              spare = {spare_keys, spare_values};
    sort_tile(tile, sink_at(data, start), sink_at(spare, start), params.ends_in_spare, count);
}

#if IS_SHORT
/* Merges a few runs in one launch. Each lane takes an item, and the rows share out the runs to search it in.
 */
WORKGROUP_KERNEL(WORKGROUP_SIZE)
void merge_all_runs(global element_t *keys, global value_t *values, global const uint *live,
                    global element_t *spare_keys, global value_t *spare_values, global uint *faults,
                    cld_block_sort_params params) {
    local uint places[LANE_ROWS][LANES];
    uint count = live_count(params.keys, live), index = (uint)get_group_id(0) * LANES + own_lane(), place = 0;
    for (uint start = own_row() * params.run_length; start < count && index < count;
         start += LANE_ROWS * params.run_length) {
        uint length = min(count - start, params.run_length);
        uint before = index - start;
        if (before >= length)
            COUNT_BEFORE(before, i, length,
                         precedes(spare_keys[start + i], spare_keys[index], start < index));
        place += before;
    }
    places[own_row()][own_lane()] = place;
    local_barrier();
    if (own_row() == 0 && index < count) {
        for (uint row = 1; row < LANE_ROWS; row++)
            place += places[row][own_lane()];
        move_item((item_source){spare_keys, spare_values}, index,
                  (item_sink){keys + params.keys.first, values + params.values_first}, place);
    }
}
#endif

/* The two runs whose merge holds a tile. The result starts where the first run does. */
typedef struct merge_task {
    ulong a_start, b_start;
    uint a_count, b_count;
    uint diagonal; /* outputs of this merge before the tile */
    uint count;    /* outputs in the tile */
} merge_task;

static merge_task find_task(cld_merge_params params, global const uint *a_live, global const uint *b_live,
                            ulong tile) {
    merge_task task = {0, 0, live_count(params.a, a_live), live_count(params.b, b_live), 0, 0};
    if (params.tiles_per_run > 0) {
        ulong run = (ulong)params.tiles_per_run * MERGED;
        task.a_start = (tile & ~(2 * (ulong)params.tiles_per_run - 1)) * MERGED;
        task.b_start = task.a_start + run;
        task.a_count = count_within(task.a_count, task.a_start, run);
        task.b_count = count_within(task.b_count, task.b_start, run);
    }
    ulong diagonal = tile * MERGED - task.a_start;
    task.diagonal = (uint)diagonal;
    task.count = count_within(task.a_count + task.b_count, diagonal, MERGED);
    return task;
}

DEFINE_MERGE_PATH(global_merge_path, global)

WORKGROUP_KERNEL(OFFSETS_WORKGROUP_SIZE)
void find_merge_offsets(global const element_t *a, global const uint *a_live, global const element_t *b,
                        global const uint *b_live, global uint *offsets, cld_merge_params params) {
    merge_task task = find_task(params, a_live, b_live, get_global_id(0));
    if (task.count > 0)
        offsets[get_global_id(0)] =
            global_merge_path(a + params.a.first + task.a_start, task.a_count,
                              b + params.b.first + task.b_start, task.b_count, task.diagonal);
}

#if IS_SHORT
#define PROBES (WORKGROUP_SIZE / 2)

/* The merge path at both ends of the tile. Each half of the group narrows one down, PROBES times a step. */
INLINE uint2 search_offsets(local uint found[2], global const element_t *a, global const element_t *b,
                            merge_task task) {
    uint side = (uint)get_local_id(0) / PROBES, probe = (uint)get_local_id(0) % PROBES;
    uint diagonal = task.count > 0 ? task.diagonal + side * task.count : 0;
    uint low = sub_sat(diagonal, task.b_count), high = min(diagonal, task.a_count);
    if (probe == 0)
        found[side] = low;
    local_barrier();
    for (uint range = min(task.a_count, task.b_count); range > 0; range /= PROBES) {
        uint step = (high - low) / PROBES + 1, from_a = low + (probe + 1) * step;
        if (from_a <= high && !goes_before(b[diagonal - from_a], a[from_a - 1]))
            atomic_max(&found[side], from_a);
        local_barrier();
        low = found[side];
        high = min(high, low + step - 1);
        local_barrier();
    }
    return (uint2)(found[0], found[1]);
}
#endif

WORKGROUP_KERNEL(WORKGROUP_SIZE)
void merge_tiles(global const element_t *restrict a_keys, global const uint *a_live,
                 global const element_t *restrict b_keys, global const uint *b_live,
                 global const uint *offsets, global const value_t *a_values, global const value_t *b_values,
                 global element_t *restrict output_keys, global value_t *output_values, global uint *faults,
                 cld_merge_params params) {
    DECLARE_TILE(tile);
    report_overflow(params.a, a_live, faults);
    report_overflow(params.b, b_live, faults);
    merge_task task = find_task(params, a_live, b_live, get_group_id(0));
    item_source a =
        source_at((item_source){a_keys + params.a.first, a_values + params.a_values_first}, task.a_start);
    item_source b =
        source_at((item_source){b_keys + params.b.first, b_values + params.b_values_first}, task.b_start);
#if IS_SHORT
    local uint found[2];
    uint2 from_a = search_offsets(found, a.keys, b.keys, task);
#else
    uint2 from_a = 0;
    if (task.count > 0) {
        bool is_last = task.diagonal + task.count == task.a_count + task.b_count;
        from_a = (uint2)(offsets[get_group_id(0)], is_last ? task.a_count : offsets[get_group_id(0) + 1]);
    }
#endif
    /* The clamps keep a merge of unsorted input inside its arrays. */
    uint a_count = min(sub_sat(from_a.y, from_a.x), task.count);
    item_sink output = {output_keys + params.output_first, output_values + params.output_values_first};
    merge_tile(tile, source_at(a, from_a.x), a_count, source_at(b, task.diagonal - from_a.x),
               task.count - a_count, sink_at(output, task.a_start + task.diagonal));
}
