/* A work-group's merge sort of a tile in local memory. Each work-item produces RUN_LENGTH consecutive
 * outputs; an odd number keeps neighbours in different banks. A merge reads up to TILE_OVERHANG items past
 * its end. */
#ifndef CLADE_KERNELS_SORT_MERGE_LOCAL_CL
#define CLADE_KERNELS_SORT_MERGE_LOCAL_CL

#include "primitives/sort/runs.cl"

#define TILE_OVERHANG (RUN_LENGTH + 1)

typedef struct tile_memory {
    local run_key *keys;
    local run_value *values;
} tile_memory;

DEFINE_MERGE_PATH(local_merge_path, local)

/* Writes the first `count` items of the run. */
INLINE void write_run(tile_memory tile, const item_run *run, uint first, uint stride, uint count) {
    UNROLL
    for (uint item = 0; item < RUN_LENGTH; item++) {
        if (item < count) {
            tile.keys[first + item * stride] = run->keys[item];
            if (RUN_HAS_VALUES)
                tile.values[first + item * stride] = run->values[item];
        }
    }
}

/* The outputs from `own` on of the merge of [start, middle) with [middle, end). */
INLINE void merge_run(item_run *run, tile_memory tile, uint start, uint middle, uint end, uint own) {
    uint diagonal = own - start;
    uint from_a =
        local_merge_path(tile.keys + start, middle - start, tile.keys + middle, end - middle, diagonal);
    uint a = start + from_a, b = middle + diagonal - from_a;
    run_key a_key = tile.keys[a], b_key = tile.keys[b];
    UNROLL
    for (uint item = 0; item < RUN_LENGTH; item++) {
        bool takes_b = (b < end) & ((a >= middle) | RUN_GOES_BEFORE(b_key, a_key));
        uint taken = takes_b ? b : a;
        run->keys[item] = takes_b ? b_key : a_key;
        if (RUN_HAS_VALUES)
            run->values[item] = tile.values[taken];
        run_key next = tile.keys[taken + 1];
        a_key = takes_b ? a_key : next;
        b_key = takes_b ? next : b_key;
        a = takes_b ? a : taken + 1;
        b = takes_b ? taken + 1 : b;
    }
}

/* Merges in place; this work-item writes `count` outputs. */
INLINE void merge_in_tile(tile_memory tile, uint start, uint middle, uint end, uint own, uint count) {
    item_run run = {0};
    if (own < end)
        merge_run(&run, tile, start, middle, end, own);
    local_barrier();
    if (own < end)
        write_run(tile, &run, own, 1, count);
    local_barrier();
}

/* Sorts [start, end), of which this work-item takes run number `place`. Other work-items may sort other
 * ranges, none longer than `longest`. If there are none, `is_alone` lets runs spill past the end, which is
 * faster. */
INLINE void sort_in_tile(tile_memory tile, uint start, uint end, uint place, uint longest, bool is_alone) {
    uint own = start + place * RUN_LENGTH, count = is_alone ? RUN_LENGTH : sub_sat(end, own);
    item_run run = {0};
    UNROLL
    for (uint item = 0; item < RUN_LENGTH; item++) {
        if (item < count) {
            run.keys[item] = tile.keys[own + item];
            if (RUN_HAS_VALUES)
                run.values[item] = tile.values[own + item];
        }
    }
    if (own < end) {
        sort_run(&run, end - own);
        write_run(tile, &run, own, 1, count);
    }
    local_barrier();
    for (uint runs = 1; runs * RUN_LENGTH < longest; runs *= 2) {
        uint first = start + (place & ~(2 * runs - 1)) * RUN_LENGTH, length = runs * RUN_LENGTH;
        merge_in_tile(tile, min(first, end), min(first + length, end), min(first + 2 * length, end), own,
                      count);
    }
}

#endif
