/* A scan in two kernels in which no work-group waits for another: one sums each chunk of the input, the other
 * adds up the chunks before its own and walks through it tile by tile.
 * Takes WORKGROUP_SIZE, ITEMS (odd, against bank conflicts), SUM_IS_FLOAT, the types sum_t and scan_end, and
 * the functions to_term and emit. */
#ifndef CLADE_KERNELS_TILED_SCAN_CL
#define CLADE_KERNELS_TILED_SCAN_CL

#include "lib/group_scan.cl"
#include "primitives/params.h"

#define TILE (WORKGROUP_SIZE * ITEMS)

typedef struct scan_memory {
    group_scan_memory group;
    sum_t tile[TILE];
} scan_memory;

/* Carries the rounding error along, so that a long float sum does not stall. */
typedef struct running_sum {
    sum_t sum, excess;
} running_sum;

static void accumulate(running_sum *running, sum_t term) {
    sum_t corrected = term - running->excess, sum = running->sum + corrected;
#if SUM_IS_FLOAT
    running->excess = isfinite(sum) ? (sum - running->sum) - corrected : 0;
#endif
    running->sum = sum;
}

typedef struct chunk {
    uint start, count;
} chunk;

static chunk own_chunk(cld_scan_params params, global const uint *live) {
    uint count = live_count(params.terms, live);
    uint tiles = count / TILE + (count % TILE != 0);
    ulong size = (ulong)((tiles + params.chunks - 1) / params.chunks) * TILE, start = get_group_id(0) * size;
    return (chunk){(uint)min(start, (ulong)count), count_within(count, start, size)};
}

#if WORKGROUP_SIZE > 1
static sum_t load_term(global const sum_t *terms, uint item, uint count) {
    uint i = item * WORKGROUP_SIZE + (uint)get_local_id(0);
    return i < count ? to_term(terms[i]) : 0;
}
#endif

WORKGROUP_KERNEL(WORKGROUP_SIZE)
void sum_chunks(global const sum_t *terms, global const uint *live, global sum_t *chunk_sums,
                cld_scan_params params) {
    local group_scan_memory memory;
    chunk own = own_chunk(params, live);
    terms += params.terms.first + own.start;
    running_sum running = {0, 0};
    for (ulong start = 0; start < own.count; start += TILE) {
        uint count = count_within(own.count, start, TILE);
        sum_t sum = 0;
#if WORKGROUP_SIZE == 1
        for (uint i = 0; i < count; i++)
            sum += to_term(terms[start + i]);
#else
        UNROLL
        for (uint item = 0; item < ITEMS; item++)
            sum += load_term(terms + start, item, count);
#endif
        accumulate(&running, sum);
    }
    sum_t total;
    group_scan(&memory, running.sum, &total);
    if (get_local_id(0) == 0)
        chunk_sums[get_group_id(0)] = total;
}

/* Emits each term with the sum before it, and gives the tile's sum. */
static sum_t scan_tile(local scan_memory *memory, global const sum_t *terms, uint start, uint count,
                       sum_t before, scan_end end) {
    sum_t total = 0;
#if WORKGROUP_SIZE == 1
    for (uint i = 0; i < count; i++) {
        sum_t term = to_term(terms[start + i]);
        emit(end, start + i, before + total, term);
        total += term;
    }
#else
    uint lane = get_local_id(0);
    sum_t loaded[ITEMS], prefixes[ITEMS], sum = 0;
    UNROLL
    for (uint item = 0; item < ITEMS; item++)
        loaded[item] = load_term(terms + start, item, count);
    UNROLL
    for (uint item = 0; item < ITEMS; item++)
        memory->tile[item * WORKGROUP_SIZE + lane] = loaded[item];
    local_barrier();
    UNROLL
    for (uint item = 0; item < ITEMS; item++) {
        prefixes[item] = sum;
        sum += memory->tile[lane * ITEMS + item];
    }
    sum = group_scan(&memory->group, sum, &total);
    UNROLL
    for (uint item = 0; item < ITEMS; item++)
        memory->tile[lane * ITEMS + item] = sum + prefixes[item];
    local_barrier();
    UNROLL
    for (uint item = 0; item < ITEMS; item++) {
        uint i = item * WORKGROUP_SIZE + lane;
        if (i < count)
            emit(end, start + i, before + memory->tile[i], loaded[item]);
    }
#endif
    return total;
}

/* Scans this work-group's chunk and gives the sum of everything up to its end. */
static sum_t scan_chunk(local scan_memory *memory, global const sum_t *terms, global const uint *live,
                        global const sum_t *chunk_sums, cld_scan_params params, scan_end end) {
    sum_t earlier = 0;
    for (uint i = get_local_id(0); i < get_group_id(0); i += WORKGROUP_SIZE)
        earlier += chunk_sums[i];
    running_sum running = {0, 0};
    group_scan(&memory->group, earlier, &running.sum);
    chunk own = own_chunk(params, live);
    for (ulong start = 0; start < own.count; start += TILE) {
        uint count = count_within(own.count, start, TILE);
        accumulate(&running, scan_tile(memory, terms + params.terms.first, own.start + (uint)start, count,
                                       running.sum, end));
    }
    return running.sum;
}

#endif
