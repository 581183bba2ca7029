/* Prefix sums over the work-items of a group, in a fixed order. Takes WORKGROUP_SIZE and the type sum_t. */
#ifndef CLADE_KERNELS_GROUP_SCAN_CL
#define CLADE_KERNELS_GROUP_SCAN_CL

#include "lib/shared.h"

#define GROUP_SCAN_ROW (WORKGROUP_SIZE < 16 ? WORKGROUP_SIZE : 16)
#define GROUP_SCAN_ROWS (WORKGROUP_SIZE / GROUP_SCAN_ROW)

/* Each row ends in its total, which also spreads the rows over the memory banks. */
typedef struct group_scan_memory {
    sum_t rows[GROUP_SCAN_ROWS][GROUP_SCAN_ROW + 1];
} group_scan_memory;

/* The sum of `value` over the work-items before this one. All of them must call it. */
static sum_t group_scan(local group_scan_memory *memory, sum_t value, sum_t *total) {
#if WORKGROUP_SIZE == 1
    *total = value;
    return 0;
#else
    uint lane = get_local_id(0), row = lane / GROUP_SCAN_ROW, column = lane % GROUP_SCAN_ROW;
    memory->rows[row][column] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < GROUP_SCAN_ROWS) {
        sum_t sum = 0;
        UNROLL
        for (uint i = 0; i < GROUP_SCAN_ROW; i++) {
            sum_t term = memory->rows[lane][i];
            memory->rows[lane][i] = sum;
            sum += term;
        }
        memory->rows[lane][GROUP_SCAN_ROW] = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    sum_t before = 0, sum = 0;
    UNROLL
    for (uint i = 0; i < GROUP_SCAN_ROWS; i++) {
        before = i == row ? sum : before;
        sum += memory->rows[i][GROUP_SCAN_ROW];
    }
    before += memory->rows[row][column];
    barrier(CLK_LOCAL_MEM_FENCE);
    *total = sum;
    return before;
#endif
}

#endif
