/* The levels of a radix sort from the top digit down. Each counts and splits the buckets that the one before
 * it listed, so the host launches every level and reads nothing back. Ranges short enough for one work-group
 * become leaves, which radix_leaves.cl finishes. Takes IS_SERIAL, WORKGROUP_SIZE, SUM_COLUMNS and the defines
 * of the files that it includes. */
typedef uint2 sum_t;

#include "primitives/sort/radix_plan.cl"

#if IS_SERIAL
#include "primitives/sort/radix_split_serial.cl"
#else
#include "primitives/sort/radix_split_group.cl"
#endif

/* One work-group lists the whole array. */
WORKGROUP_KERNEL(WORKGROUP_SIZE)
void begin_sort(RADIX_PARAMETERS) {
    const radix_state sort = RADIX_STATE;
    report_overflow(params.keys, live, faults);
    cld_bucket all = {.count = live_count(params.keys, live),
                      .shift = shift_for(TOP_RANK, params.first_digit_bits)};
    bool is_bucket = all.count > params.leaf_capacity, is_leaf = !is_bucket && all.count > 0;
    for (uint i = get_local_id(0); i < CLD_RADIX_COUNTERS; i += WORKGROUP_SIZE)
        tables[i] =
            i == CLD_CHUNK_COUNTS && is_bucket ? chunks_in(&sort, all) : i == CLD_LEAF_COUNT && is_leaf;
    if (is_bucket)
        write_bucket(&sort, 0, all, get_local_id(0), WORKGROUP_SIZE);
    if (is_leaf && get_local_id(0) == 0)
        leaves_of(&sort)[0] = make_leaf(0, all.count, false, 0, TOP_RANK);
}

WORKGROUP_KERNEL(WORKGROUP_SIZE)
void count_digits(RADIX_PARAMETERS) {
    local count_memory memory;
    const radix_state sort = RADIX_STATE;
    for (uint index = get_group_id(0), chunks = chunk_count(&sort); index < chunks;
         index += get_num_groups(0)) {
        count_chunk(&memory, &sort, load_chunk(&sort, index));
        local_barrier();
    }
}

#if IS_ORDERED
#define SUM_STRIPS (WORKGROUP_SIZE / SUM_COLUMNS)
#define SUM_BATCH 8

/* Each work-group takes SUM_COLUMNS digits, and each work-item a strip of rows for one of them. */
WORKGROUP_KERNEL(WORKGROUP_SIZE)
void sum_chunk_rows(RADIX_PARAMETERS) {
    local uint strip_sums[SUM_STRIPS][SUM_COLUMNS];
    const radix_state sort = RADIX_STATE;
    uint column = (uint)get_local_id(0) % SUM_COLUMNS, strip = (uint)get_local_id(0) / SUM_COLUMNS;
    uint digit = (uint)get_group_id(0) * SUM_COLUMNS + column;
    uint rows = chunk_count(&sort), height = (rows + SUM_STRIPS - 1) / SUM_STRIPS;
    uint count = count_within(rows, strip * height, height), sum = 0;
    global uint *own = chunk_row(&sort, min(strip * height, rows) + 1) + digit;
    for (uint i = 0; i < count; i++)
        sum += own[(ulong)i * BINS];
    strip_sums[strip][column] = sum;
    local_barrier();
    sum = 0;
    for (uint i = 0; i < strip && count > 0; i++)
        sum += strip_sums[i][column];
    for (uint first = 0; first < count; first += SUM_BATCH, own += SUM_BATCH * BINS) {
        uint terms[SUM_BATCH];
        UNROLL
        for (uint i = 0; i < SUM_BATCH; i++)
            terms[i] = first + i < count ? own[i * BINS] : 0;
        UNROLL
        for (uint i = 0; i < SUM_BATCH; i++)
            if (first + i < count)
                own[i * BINS] = sum += terms[i];
    }
    if (strip == 0)
        chunk_row(&sort, 0)[digit] = 0;
}
#endif

/* A chunk has a task for each tile, after one in which the first chunk of a bucket plans what follows. */
WORKGROUP_KERNEL(WORKGROUP_SIZE)
void split_buckets(RADIX_PARAMETERS) {
    local split_memory memory;
    const radix_state sort = RADIX_STATE;
    uint tasks_per_chunk = params.tiles_per_chunk + 1, tasks = chunk_count(&sort) * tasks_per_chunk;
    for (uint task = get_group_id(0); task < tasks; task += get_num_groups(0)) {
        chunk own = load_chunk(&sort, task / tasks_per_chunk);
        key_bits varying = varying_bits(&sort, own.bucket);
        uint part = task % tasks_per_chunk;
        /* PoCL cannot compile barriers behind a condition that short-circuits. */
        if ((part == 0) & (own.index == own.bucket.first_chunk))
            plan_bucket(&memory.shared.plan, &memory.scan, &sort, own, varying);
        else if ((part > 0) & ((part - 1) * TILE < own.count) & (varying >> own.bucket.shift != 0))
            split_tile(&memory, &sort, own, part - 1);
        local_barrier();
    }
}
