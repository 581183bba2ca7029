/* Sorts and merges tiles with a whole work-group, through local memory. Each work-item produces RUN_LENGTH
 * consecutive outputs; an odd number keeps neighbours in different banks. */
#ifndef CLADE_KERNELS_SORT_TILES_GROUP_CL
#define CLADE_KERNELS_SORT_TILES_GROUP_CL

#include "primitives/sort_order.cl"

/* A merge reads ahead, past the end of its runs. */
#define DECLARE_TILE(name, size)                                                                             \
    local element_t name##_keys[(size) + RUN_LENGTH + 1];                                                    \
    local value_t name##_values[HAS_VALUES ? (size) + RUN_LENGTH + 1 : 1];                                   \
    tile_memory name = {name##_keys, name##_values}

typedef struct tile_memory {
    local element_t *keys;
    local value_t *values;
} tile_memory;

DEFINE_MERGE_PATH(local_merge_path, local)

static void write_run(tile_memory tile, const item_run *run, uint first, uint stride) {
    UNROLL
    for (uint item = 0; item < RUN_LENGTH; item++) {
        tile.keys[first + item * stride] = run->keys[item];
        if (HAS_VALUES)
            tile.values[first + item * stride] = run->values[item];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

/* Puts `a` and then `b` into the tile. */
static void load_tile(tile_memory tile, uint width, item_source a, uint a_count, item_source b, uint count) {
    item_run run = {0};
    UNROLL
    for (uint item = 0; item < RUN_LENGTH; item++) {
        uint i = item * width + (uint)get_local_id(0);
        if (i < count) {
            run.keys[item] = *(i < a_count ? a.keys + i : b.keys + (i - a_count));
            if (HAS_VALUES)
                run.values[item] = *(i < a_count ? a.values + i : b.values + (i - a_count));
        }
    }
    write_run(tile, &run, get_local_id(0), width);
}

static void store_tile(tile_memory tile, uint width, item_sink output, uint count) {
    UNROLL
    for (uint item = 0; item < RUN_LENGTH; item++) {
        uint i = item * width + (uint)get_local_id(0);
        if (i < count) {
            output.keys[i] = tile.keys[i];
            if (HAS_VALUES)
                output.values[i] = tile.values[i];
        }
    }
}

/* Merges [start, middle) with [middle, end) in place; this work-item produces its own part of the result. */
static void merge_in_tile(tile_memory tile, uint start, uint middle, uint end) {
    uint own = (uint)get_local_id(0) * RUN_LENGTH, diagonal = min(own, end) - start;
    uint from_a =
        local_merge_path(tile.keys + start, middle - start, tile.keys + middle, end - middle, diagonal);
    uint a = start + from_a, b = middle + diagonal - from_a;
    element_t a_key = tile.keys[a], b_key = tile.keys[b];
    item_run run;
    UNROLL
    for (uint item = 0; item < RUN_LENGTH; item++) {
        bool takes_b = (b < end) & ((a >= middle) | goes_before(b_key, a_key));
        uint taken = takes_b ? b : a;
        run.keys[item] = takes_b ? b_key : a_key;
        if (HAS_VALUES)
            run.values[item] = tile.values[taken];
        element_t next = tile.keys[taken + 1];
        a_key = takes_b ? a_key : next;
        b_key = takes_b ? next : b_key;
        a = takes_b ? a : taken + 1;
        b = takes_b ? taken + 1 : b;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    write_run(tile, &run, own, 1);
}

static void sort_tile(tile_memory tile, item_sink data, item_sink spare, bool ends_in_spare, uint count) {
    load_tile(tile, BLOCK_WORKGROUP_SIZE, as_source(data), count, as_source(data), count);
    uint lane = get_local_id(0), own = lane * RUN_LENGTH;
    item_run run;
    UNROLL
    for (uint item = 0; item < RUN_LENGTH; item++) {
        run.keys[item] = tile.keys[own + item];
        if (HAS_VALUES)
            run.values[item] = tile.values[own + item];
    }
    sort_run(&run, sub_sat(count, own));
    write_run(tile, &run, own, 1);
    for (uint lanes = 1; lanes * RUN_LENGTH < count; lanes *= 2) {
        uint start = (lane & ~(2 * lanes - 1)) * RUN_LENGTH, length = lanes * RUN_LENGTH;
        merge_in_tile(tile, min(start, count), min(start + length, count), min(start + 2 * length, count));
    }
    store_tile(tile, BLOCK_WORKGROUP_SIZE, ends_in_spare ? spare : data, count);
}

static void merge_tile(tile_memory tile, item_source a, uint a_count, item_source b, uint b_count,
                       item_sink output) {
    load_tile(tile, MERGE_WORKGROUP_SIZE, a, a_count, b, a_count + b_count);
    merge_in_tile(tile, 0, a_count, a_count + b_count);
    store_tile(tile, MERGE_WORKGROUP_SIZE, output, a_count + b_count);
}

#endif
