/* Sorts and merges tiles of global memory with a whole work-group, through local memory. */
#ifndef CLADE_KERNELS_SORT_MERGE_GROUP_CL
#define CLADE_KERNELS_SORT_MERGE_GROUP_CL

#include "primitives/sort/merge_local.cl"

#define DECLARE_TILE(name)                                                                                   \
    local element_t name##_keys[TILE + TILE_OVERHANG];                                                       \
    local value_t name##_values[HAS_VALUES ? TILE + TILE_OVERHANG : 1];                                      \
    tile_memory name = {name##_keys, name##_values}

/* Puts `a` and then `b` into the tile. */
INLINE void load_tile(tile_memory tile, item_source a, uint a_count, item_source b, uint count) {
    item_run run = {0};
    UNROLL
    for (uint item = 0; item < RUN_LENGTH; item++) {
        uint i = item * WORKGROUP_SIZE + (uint)get_local_id(0);
        if (i < count) {
            run.keys[item] = *(i < a_count ? a.keys + i : b.keys + (i - a_count));
            if (HAS_VALUES)
                run.values[item] = *(i < a_count ? a.values + i : b.values + (i - a_count));
        }
    }
    write_run(tile, &run, get_local_id(0), WORKGROUP_SIZE, RUN_LENGTH);
    local_barrier();
}

INLINE void store_tile(tile_memory tile, item_sink output, uint count) {
    UNROLL
    for (uint item = 0; item < RUN_LENGTH; item++) {
        uint i = item * WORKGROUP_SIZE + (uint)get_local_id(0);
        if (i < count) {
            output.keys[i] = tile.keys[i];
            if (HAS_VALUES)
                output.values[i] = tile.values[i];
        }
    }
}

INLINE void sort_tile(tile_memory tile, item_sink data, item_sink spare, bool ends_in_spare, uint count) {
    load_tile(tile, as_source(data), count, as_source(data), count);
    sort_in_tile(tile, 0, count, get_local_id(0), count, true);
    store_tile(tile, either_sink(ends_in_spare, data, spare), count);
}

INLINE void merge_tile(tile_memory tile, item_source a, uint a_count, item_source b, uint b_count,
                       item_sink output) {
    load_tile(tile, a, a_count, b, a_count + b_count);
    merge_in_tile(tile, 0, a_count, a_count + b_count, (uint)get_local_id(0) * RUN_LENGTH, RUN_LENGTH);
    store_tile(tile, output, a_count + b_count);
}

#endif
