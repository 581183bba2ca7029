/* Merge sort in three kernels: block_sort leaves sorted runs; then, each round, find_merge_offsets cuts the
 * merges into equal tiles and merge_tiles produces them.
 * Takes IS_SERIAL, BLOCK_WORKGROUP_SIZE, MERGE_WORKGROUP_SIZE, OFFSETS_WORKGROUP_SIZE, ITEMS per work-item
 * and the defines of sort_order.cl. */
#include "primitives/params.h"

#define BLOCK_TILE (BLOCK_WORKGROUP_SIZE * ITEMS)
#define MERGE_TILE (MERGE_WORKGROUP_SIZE * ITEMS)

#if IS_SERIAL
#define RUN_LENGTH 8
#else
#define RUN_LENGTH ITEMS
#endif

#include "primitives/sort_order.cl"

#if IS_SERIAL
#include "primitives/sort_tiles_serial.cl"
#else
#include "primitives/sort_tiles_group.cl"
#endif

WORKGROUP_KERNEL(BLOCK_WORKGROUP_SIZE)
void block_sort(global element_t *keys, global value_t *values, global const uint *live,
                global element_t *spare_keys, global value_t *spare_values, cld_block_sort_params params) {
    DECLARE_TILE(tile, BLOCK_TILE);
    ulong start = (ulong)get_group_id(0) * BLOCK_TILE;
    uint count = count_within(live_count(params.keys, live), start, BLOCK_TILE);
    item_sink data = {keys + params.keys.first, values + params.values_first},
              spare = {spare_keys, spare_values};
    sort_tile(tile, sink_at(data, start), sink_at(spare, start), params.ends_in_spare, count);
}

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
        ulong run = (ulong)params.tiles_per_run * MERGE_TILE;
        task.a_start = (tile & ~(2 * (ulong)params.tiles_per_run - 1)) * MERGE_TILE;
        task.b_start = task.a_start + run;
        task.a_count = count_within(task.a_count, task.a_start, run);
        task.b_count = count_within(task.b_count, task.b_start, run);
    }
    ulong diagonal = tile * MERGE_TILE - task.a_start;
    task.diagonal = (uint)diagonal;
    task.count = count_within(task.a_count + task.b_count, diagonal, MERGE_TILE);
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

WORKGROUP_KERNEL(MERGE_WORKGROUP_SIZE)
void merge_tiles(global const element_t *restrict a_keys, global const uint *a_live,
                 global const element_t *restrict b_keys, global const uint *b_live,
                 global const uint *offsets, global const value_t *a_values, global const value_t *b_values,
                 global element_t *restrict output_keys, global value_t *output_values,
                 cld_merge_params params) {
    DECLARE_TILE(tile, MERGE_TILE);
    merge_task task = find_task(params, a_live, b_live, get_group_id(0));
    uint a_before = 0, a_count = 0;
    if (task.count > 0) {
        bool is_last = task.diagonal + task.count == task.a_count + task.b_count;
        a_before = offsets[get_group_id(0)];
        /* The clamps keep a merge of unsorted input inside its arrays. */
        a_count = min(sub_sat(is_last ? task.a_count : offsets[get_group_id(0) + 1], a_before), task.count);
    }
    item_source a = {a_keys + params.a.first, a_values + params.a_values_first};
    item_source b = {b_keys + params.b.first, b_values + params.b_values_first};
    item_sink output = {output_keys + params.output_first, output_values + params.output_values_first};
    merge_tile(tile, source_at(a, task.a_start + a_before), a_count,
               source_at(b, task.b_start + task.diagonal - a_before), task.count - a_count,
               sink_at(output, task.a_start + task.diagonal));
}
