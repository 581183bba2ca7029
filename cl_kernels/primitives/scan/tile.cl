/* The sum of a tile. Each work-item adds up ITEMS in a row, and group_scan adds up those, so the same tile
 * always gives the same bits. Takes SUM_SIZE, the bytes that the host set aside for a sum. */
#ifndef CLADE_KERNELS_SCAN_TILE_CL
#define CLADE_KERNELS_SCAN_TILE_CL

#include "lib/group_scan.cl"
#include "primitives/arrays.cl"

typedef char the_host_knows_the_size_of_a_sum[sizeof(sum_t) <= SUM_SIZE ? 1 : -1];

/* A long row is added up in blocks, which keeps the rounding error of floats small. */
#define BLOCK (ITEMS < 128 ? ITEMS : 128)

INLINE sum_t load_sum(const call_arrays *arrays, ends_t ends, size_t index) {
    return item_sum(arrays, ends, load_item(arrays, index), (uint)index);
}

/* Straight from global memory, which suits a single work-item and takes few registers. */
INLINE sum_t sum_tile_directly(local group_scan_memory *memory, const call_arrays *arrays, ends_t ends,
                               size_t start) {
    start += get_local_id(0) * ITEMS;
    size_t end = start + count_within(arrays->length, start, ITEMS);
    sum_t sum = no_sum(), total;
    for (; start < end; start += BLOCK) {
        sum_t block = no_sum();
        for (size_t i = start, block_end = min(start + BLOCK, end); i < block_end; i++)
            block = sum_of(block, load_sum(arrays, ends, i));
        sum = ITEMS > BLOCK ? sum_of(sum, block) : block;
    }
    group_scan(memory, sum, &total);
    return total;
}

typedef struct tile_memory {
    group_scan_memory group;
    sum_t sums[WORKGROUP_SIZE > 1 ? TILE + 1 : 1];
} tile_memory;

#if WORKGROUP_SIZE > 1
/* Neighbouring work-items load neighbouring items. Absent ones are zero. */
INLINE void load_items(item_t items[ITEMS], const call_arrays *arrays, size_t start) {
    size_t first = start + fresh_local_id();
    FOR_EACH_ITEM (item, i, count_within(arrays->length, start, TILE))
        if (IS_PRESENT(i))
            items[item] = load_item(arrays, first + item * WORKGROUP_SIZE);
}

/* Leaves what each item adds in local memory, and gives the sum before this work-item's row. An odd number of
 * ITEMS keeps the rows in different banks. */
INLINE sum_t stage_sums(local tile_memory *memory, const call_arrays *arrays, ends_t ends,
                        const item_t items[ITEMS], size_t start, sum_t *total) {
    FOR_EACH_ITEM (item, i, count_within(arrays->length, start, TILE)) {
        sum_t sum = item_sum(arrays, ends, items[item], (uint)start + i);
        memory->sums[i] = IS_PRESENT(i) ? sum : no_sum();
    }
    local_barrier();
    local const sum_t *row = memory->sums + fresh_local_id() * ITEMS;
    sum_t sum = no_sum();
    UNROLL
    for (uint item = 0; item < ITEMS; item++)
        sum = sum_of(sum, row[item]);
    return group_scan(&memory->group, sum, total);
}
#endif

/* A barrier must come before `memory` is used again. */
INLINE sum_t sum_tile(local tile_memory *memory, const call_arrays *arrays, ends_t ends, size_t start) {
#if WORKGROUP_SIZE == 1
    return sum_tile_directly(&memory->group, arrays, ends, start);
#else
    item_t items[ITEMS] = {0};
    sum_t total;
    load_items(items, arrays, start);
    stage_sums(memory, arrays, ends, items, start, &total);
    return total;
#endif
}

#endif
