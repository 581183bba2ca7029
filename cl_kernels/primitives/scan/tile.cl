/* The sum of a tile. Each work-item adds up ITEMS in a row, and group_scan adds up those, so the same tile
 * always gives the same bits. Takes SUM_SIZE, the bytes that the host set aside for a sum. */
#ifndef CLADE_KERNELS_SCAN_TILE_CL
#define CLADE_KERNELS_SCAN_TILE_CL

#include "lib/group_scan.cl"
#include "primitives/arrays.cl"

typedef char the_host_knows_the_size_of_a_sum[sizeof(sum_t) <= SUM_SIZE ? 1 : -1];

/* A long row is added up in blocks, which keeps the rounding error of floats small. */
#define BLOCK (ITEMS < 128 || IS_EXACT ? ITEMS : 128)

/* Whether the tile is full, with elements on both sides. */
INLINE bool is_inner_tile(const call_arrays *arrays, size_t start) {
    return start > 0 && (ulong)start + TILE < arrays->length;
}

INLINE sum_t sum_of_item(const call_arrays *arrays, ends_t ends, item_t item, size_t index, bool is_inner) {
    return item_sum(ends, item.payload, is_marked(arrays, ends, item, (uint)index, is_inner), (uint)index);
}

INLINE sum_t load_sum(const call_arrays *arrays, ends_t ends, size_t index, bool is_inner) {
    return sum_of_item(arrays, ends, load_item(arrays, index, is_inner), index, is_inner);
}

INLINE sum_t sum_row(const call_arrays *arrays, ends_t ends, size_t start, bool is_inner) {
    size_t end = start + count_within(arrays->length, start, ITEMS);
    sum_t sum = no_sum();
#if defined RESTARTS_AT_MARKS && WORKGROUP_SIZE == 1
    /* Finding the marks is a loop that compilers vectorise, and leaves only the last run to add up. */
    uint passed = 0;
    for (size_t i = start; i < end; i++) {
        uint has_mark = is_marked(arrays, ends, load_item(arrays, i, is_inner), (uint)i, is_inner);
        sum.runs += has_mark;
        passed = max(passed, ((uint)(i - start) + 1) & (0U - has_mark));
    }
    start += passed;
#endif
    for (; start < end; start += BLOCK) {
        sum_t block = no_sum();
        for (size_t i = start, block_end = min(start + BLOCK, end); i < block_end; i++)
            block = sum_of(block, load_sum(arrays, ends, i, is_inner));
        sum = WORKGROUP_SIZE == 1 ? sum_of(sum, block) : block;
    }
    return sum;
}

/* Straight from global memory, which suits a single work-item and takes few registers. */
INLINE sum_t sum_tile_directly(local group_scan_memory *memory, const call_arrays *arrays, ends_t ends,
                               size_t start) {
    if (WORKGROUP_SIZE == 1 && is_inner_tile(arrays, start))
        return sum_row(arrays, ends, start, true);
    sum_t total;
    group_scan(memory, sum_row(arrays, ends, start + get_local_id(0) * ITEMS, false), &total);
    return total;
}

#define STAGED (WORKGROUP_SIZE > 1 ? TILE : 1)

typedef struct tile_memory {
    group_scan_memory group;
    union {
        struct {
            payload_t payloads[STAGED];
            uchar marks[STAGES_MARKS ? STAGED : 1];
        } items;
        result_t results[IS_SCAN ? STAGED : 1];
    } shared;
} tile_memory;

#if WORKGROUP_SIZE > 1
/* The ITEMS in a row that one work-item takes. */
typedef struct item_row {
    payload_t payloads[ITEMS];
    uint marks[2];
    uint start, count;
} item_row;

/* Neighbouring work-items load neighbouring items. */
INLINE void stage_items(local tile_memory *memory, const call_arrays *arrays, ends_t ends, size_t start,
                        bool is_inner) {
    item_t items[ITEMS] = {0};
    size_t first = start + fresh_local_id();
    FOR_EACH_ITEM (item, i, count_within(arrays->length, start, TILE))
        if (is_inner || IS_PRESENT(i))
            items[item] = load_item(arrays, first + item * WORKGROUP_SIZE, is_inner);
    FOR_EACH_ITEM (item, i, count_within(arrays->length, start, TILE)) {
        memory->shared.items.payloads[i] = items[item].payload;
        if (STAGES_MARKS)
            memory->shared.items.marks[i] = is_marked(arrays, ends, items[item], (uint)start + i, is_inner);
    }
}

INLINE bool has_mark(const item_row *row, uint item) {
    return row->marks[item / 32] & 1U << item % 32;
}

/* In a scan, absent items come after all that matters, and have no marks. */
INLINE sum_t sum_in_row(const item_row *row, ends_t ends, uint item) {
    sum_t sum = item_sum(ends, row->payloads[item], has_mark(row, item), row->start + item);
    return IS_SCAN || item < row->count ? sum : no_sum();
}

/* Gives the sum before this work-item's row. An odd number of ITEMS keeps the rows in different banks. */
INLINE sum_t load_row(item_row *row, local tile_memory *memory, const call_arrays *arrays, ends_t ends,
                      size_t start, sum_t *total) {
    if (HAS_WARPS && is_inner_tile(arrays, start))
        stage_items(memory, arrays, ends, start, true);
    else
        stage_items(memory, arrays, ends, start, false);
    local_barrier();
    uint first = fresh_local_id() * ITEMS;
    row->start = (uint)start + first;
    row->count = count_within(arrays->length, (ulong)start + first, ITEMS);
    row->marks[0] = row->marks[1] = 0;
    UNROLL
    for (uint item = 0; item < ITEMS; item++) {
        row->payloads[item] = (memory->shared.items.payloads + first)[item];
        if (STAGES_MARKS)
            row->marks[item / 32] |= (uint)(memory->shared.items.marks + first)[item] << item % 32;
        else if (is_marked(arrays, ends, (item_t){.payload = row->payloads[item]}, row->start + item, true))
            row->marks[item / 32] |= 1U << item % 32;
    }
    ulong present = (1UL << row->count) - 1;
    row->marks[0] = pinned(row->marks[0] & (uint)present);
    row->marks[1] = pinned(row->marks[1] & (uint)(present >> 32));
    sum_t sum = no_sum();
#if SUM_COUNTS_MARKS
    sum = popcount(row->marks[0]) + popcount(row->marks[1]);
#else
    UNROLL
    for (uint item = 0; item < ITEMS; item++)
        sum = sum_of(sum, sum_in_row(row, ends, item));
#endif
    return group_scan(&memory->group, sum, total);
}
#endif

/* A barrier must come before `memory` is used again. */
INLINE sum_t sum_tile(local tile_memory *memory, const call_arrays *arrays, ends_t ends, size_t start) {
#if WORKGROUP_SIZE == 1
    return sum_tile_directly(&memory->group, arrays, ends, start);
#else
    item_row row;
    sum_t total;
    load_row(&row, memory, arrays, ends, start, &total);
    return total;
#endif
}

#endif
