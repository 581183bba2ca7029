/* Prefix sums over the work-items of a group, in a fixed order. Takes WORKGROUP_SIZE and the type sum_t,
 * which adds by + unless HAS_OWN_SUM gives it no_sum and sum_of. The sum need not commute. */
#ifndef CLADE_KERNELS_GROUP_SCAN_CL
#define CLADE_KERNELS_GROUP_SCAN_CL

#include "lib/lanes.cl"

#ifndef HAS_OWN_SUM
INLINE sum_t no_sum(void) {
    return 0;
}

INLINE sum_t sum_of(sum_t a, sum_t b) {
    return a + b;
}
#endif

#define GROUP_SCAN_ROW (HAS_WARPS ? LANES : WORKGROUP_SIZE < 16 ? WORKGROUP_SIZE : 16)
#define GROUP_SCAN_ROWS (WORKGROUP_SIZE / GROUP_SCAN_ROW)

typedef struct __attribute__((aligned(16))) group_scan_memory {
    sum_t totals[GROUP_SCAN_ROWS];
#if !HAS_WARPS
    sum_t rows[GROUP_SCAN_ROWS][GROUP_SCAN_ROW + 1]; /* the gap spreads the rows over the memory banks */
#endif
} group_scan_memory;

#if HAS_WARPS
INLINE sum_t sum_from_below(sum_t sum, uint distance) {
    union {
        sum_t sum;
        uint words[(sizeof(sum_t) + 3) / 4];
    } moved = {sum};
    UNROLL
    for (uint i = 0; i < (sizeof(sum_t) + 3) / 4; i++)
        moved.words[i] = word_from_below(moved.words[i], distance);
    return own_lane() >= distance ? moved.sum : no_sum();
}

/* Gives the sum before `value` in its row, and leaves the total of each row in memory. */
INLINE sum_t scan_rows(local group_scan_memory *memory, sum_t value) {
    UNROLL
    for (uint distance = 1; distance < LANES; distance *= 2)
        value = sum_of(sum_from_below(value, distance), value);
    if (own_lane() == LANES - 1)
        memory->totals[own_row()] = value;
    local_barrier();
    return sum_from_below(value, 1);
}
#else
INLINE sum_t scan_rows(local group_scan_memory *memory, sum_t value) {
    uint lane = get_local_id(0);
    local sum_t *own = &memory->rows[lane / GROUP_SCAN_ROW][lane % GROUP_SCAN_ROW];
    *own = value;
    local_barrier();
    if (lane < GROUP_SCAN_ROWS) {
        sum_t sum = no_sum();
        UNROLL
        for (uint i = 0; i < GROUP_SCAN_ROW; i++) {
            sum_t term = memory->rows[lane][i];
            memory->rows[lane][i] = sum;
            sum = sum_of(sum, term);
        }
        memory->totals[lane] = sum;
    }
    local_barrier();
    return *own;
}
#endif

/* The sum of `value` over the work-items before this one. All of them must call it, and pass a barrier before
 * they use `memory` again. */
INLINE sum_t group_scan(local group_scan_memory *memory, sum_t value, sum_t *total) {
#if WORKGROUP_SIZE == 1
    *total = value;
    return no_sum();
#else
    sum_t in_row = scan_rows(memory, value), before = no_sum(), sum = no_sum();
    uint row = fresh_local_id() / GROUP_SCAN_ROW;
    UNROLL
    for (uint i = 0; i < GROUP_SCAN_ROWS; i++) {
        before = i == row ? sum : before;
        sum = sum_of(sum, memory->totals[i]);
    }
    *total = sum;
    return sum_of(before, in_row);
#endif
}

#endif
