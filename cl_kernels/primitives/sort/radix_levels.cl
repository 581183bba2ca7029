/* The levels of a radix sort from the top digit down. Each counts and splits the buckets that the one before
 * it listed, so the host launches every level and reads nothing back. Ranges short enough for one work-group
 * become leaves, which radix_leaves.cl finishes. Takes IS_SERIAL, WORKGROUP_SIZE, SUM_COLUMNS, JOINS_LEVELS
 * and the defines of the files that it includes. */
typedef uint2 sum_t;

#include "primitives/sort/radix_plan.cl"
#include "primitives/sort/radix_sample.cl"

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
#if !IS_SERIAL
    local sample_memory memory;
    if (is_bucket & (params.samples_keys != 0))
        all.shift = guess_first_shift(&memory, &sort, all.count);
#endif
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

#define SUM_STRIPS (WORKGROUP_SIZE / SUM_COLUMNS)
#define SUM_BATCH 8

typedef struct sum_memory {
    uint strips[SUM_STRIPS][SUM_COLUMNS];
} sum_memory;

#if IS_ORDERED
/* Each task has SUM_COLUMNS digits, and each work-item a strip of rows for one of them. */
INLINE void sum_columns(local sum_memory *memory, const radix_state *sort, uint task) {
    uint column = fresh_local_id() % SUM_COLUMNS, strip = fresh_local_id() / SUM_COLUMNS;
    uint digit = task * SUM_COLUMNS + column;
    uint rows = chunk_count(sort), height = (rows + SUM_STRIPS - 1) / SUM_STRIPS;
    uint count = count_within(rows, strip * height, height), sum = 0;
    global uint *own = chunk_row(sort, min(strip * height, rows) + 1) + digit;
    for (uint i = 0; i < count; i++)
        sum += own[(ulong)i * BINS];
    memory->strips[strip][column] = sum;
    local_barrier();
    sum = 0;
    for (uint i = 0; i < strip && count > 0; i++)
        sum += memory->strips[i][column];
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
        chunk_row(sort, 0)[digit] = 0;
}

WORKGROUP_KERNEL(WORKGROUP_SIZE)
void sum_chunk_rows(RADIX_PARAMETERS) {
    local sum_memory memory;
    const radix_state sort = RADIX_STATE;
    sum_columns(&memory, &sort, get_group_id(0));
}
#endif

/* A chunk has a part for each tile, after one in which the first chunk of a bucket plans what follows. */
INLINE void split_part(local split_memory *memory, const radix_state *sort, uint index, uint part) {
    chunk own = load_chunk(sort, index);
    key_bits varying = varying_bits(sort, own.bucket);
    /* PoCL cannot compile barriers behind a condition that short-circuits. */
    if ((part == 0) & (own.index == own.bucket.first_chunk))
        plan_bucket(&memory->shared.plan, &memory->scan, sort, own, varying);
    else if ((part > 0) & ((part - 1) * TILE < own.count) & is_split(own.bucket, varying))
        split_tile(memory, sort, own, part - 1);
    local_barrier();
}

WORKGROUP_KERNEL(WORKGROUP_SIZE)
void split_buckets(RADIX_PARAMETERS) {
    local split_memory memory;
    const radix_state sort = RADIX_STATE;
    uint parts = params.tiles_per_chunk + 1, tasks = chunk_count(&sort) * parts;
    for (uint task = get_group_id(0); task < tasks; task += get_num_groups(0))
        split_part(&memory, &sort, task / parts, task % parts);
}

#if JOINS_LEVELS
#include "lib/steps.cl"

/* All the levels from params.level on, so that those without work cost no launch. */
WORKGROUP_KERNEL(WORKGROUP_SIZE)
void finish_levels(RADIX_PARAMETERS) {
    local union {
        count_memory count;
        sum_memory sum;
        split_memory split;
    } memory;
    local uint word;
    radix_state sort = RADIX_STATE;
    global uint *is_finished = tables + CLD_ARE_LEVELS_FINISHED;
    if (chunk_count(&sort) == 0)
        return;
    if (read_together(&word, is_finished))
        return;
    for (uint chunks; (chunks = chunk_count(&sort)) > 0; sort.params.level++) {
        global uint *steps = tables + CLD_STEP_COUNTERS + sort.params.level * CLD_STEP_COUNTERS_PER_LEVEL;
        RUN_STEP_OR_RETURN(&word, steps, task, chunks,
                           count_chunk(&memory.count, &sort, load_chunk(&sort, task)));
#if IS_ORDERED
        RUN_STEP_OR_RETURN(&word, steps + 2, task, BINS / SUM_COLUMNS, sum_columns(&memory.sum, &sort, task));
#endif
        /* Where chunks abound, each is one task, which ends with its last tile. */
        uint parts = chunks > 4 * get_num_groups(0) ? 1 : params.tiles_per_chunk + 1;
        RUN_STEP_OR_RETURN(&word, steps + 4, task, chunks * parts, {
            uint part = task % parts;
            uint last = parts > 1 ? part : (load_chunk(&sort, task).count - 1) / TILE + 1;
            for (; part <= last; part++)
                split_part(&memory.split, &sort, task / parts, part);
        });
    }
    if (get_local_id(0) == 0)
        store_for_all_groups(is_finished, true);
}
#endif
