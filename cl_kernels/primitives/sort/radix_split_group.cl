/* Counts and splits with a whole work-group, a tile at a time. BINS is at most WORKGROUP_SIZE, and a chunk at
 * most 65,536 keys. Takes ITEMS, and COUNTER_COPIES where the order within a bin is free. */
#ifndef CLADE_KERNELS_SORT_RADIX_SPLIT_GROUP_CL
#define CLADE_KERNELS_SORT_RADIX_SPLIT_GROUP_CL

#include "primitives/sort/radix_plan.cl"

#define TILE (WORKGROUP_SIZE * ITEMS)

/* In order, each row of lanes has its own counters. Else the copies only thin out conflicts among equal
 * digits, and the gap between them puts those in different banks. */
#define COUNTER_ROWS (IS_ORDERED ? LANE_ROWS : COUNTER_COPIES)
#define COUNTER_STRIDE (BINS + (IS_ORDERED ? 0 : 32 / COUNTER_COPIES))
#define COUNTERS (COUNTER_ROWS * COUNTER_STRIDE)
#define MATCHES_IN_MEMORY (IS_ORDERED && !HAS_WARPS)
#define COUNTER_WORDS (MATCHES_IN_MEMORY ? 2 * COUNTERS : COUNTERS)

typedef struct count_memory {
    uint counts[BINS + 1]; /* the last is for absent items */
    uint varying[KEY_BITS / 32][LANES];
} count_memory;

/* Values need their keys' slots kept in registers, so the counters can make way for the tile. Without values,
 * a key goes to its slot at once. */
typedef struct split_memory {
    group_scan_memory scan;
    uint shifts[BINS]; /* from a slot of the tile to a place in the array */
    uint counters[IS_ORDERED ? 1 : COUNTER_WORDS];
    union {
        plan_memory plan;
        uint counters[IS_ORDERED ? COUNTER_WORDS : 1];
        element_t keys[TILE];
        value_t values[HAS_VALUES ? TILE : 1];
    } shared;
} split_memory;

INLINE local uint *all_counters(local split_memory *memory) {
    return IS_ORDERED ? memory->shared.counters : memory->counters;
}

INLINE void load_keys(element_t keys[ITEMS], global const element_t *source, uint count) {
    source += first_by_row();
    FOR_EACH_ITEM_BY_ROW (item, i, count)
        if (IS_PRESENT(i))
            keys[item] = source[item * LANES];
}

/* In order, absent items come last anyway. Else they count in the gap after the bins. */
INLINE uint counter_of(element_t key, uint shift, bool is_present) {
    return pinned(is_present ? digit_of(key, shift) : IS_ORDERED ? BINS - 1 : BINS);
}

/* The counts of a chunk's keys before the tile at `start`, which is not its first. */
INLINE global ushort *tile_row(const radix_state *sort, uint start) {
    return (global ushort *)(sort->tables + sort->params.tile_rows) + (ulong)(start / TILE) * BINS;
}

INLINE key_bits count_keys(local count_memory *memory, const element_t keys[ITEMS], uint count, uint shift,
                           key_bits reference) {
    key_bits varying = 0;
    FOR_EACH_ITEM_BY_ROW (item, i, count) {
        atomic_inc(memory->counts + pinned(IS_PRESENT(i) ? digit_of(keys[item], shift) : BINS));
        varying |= IS_PRESENT(i) ? element_rank(keys[item]) ^ reference : 0;
    }
    return varying;
}

INLINE void count_chunk(local count_memory *memory, const radix_state *sort, chunk own) {
    uint id = fresh_local_id();
    global const element_t *source = side_of(sort, own.bucket.is_in_spare).keys + own.start;
    key_bits reference = first_rank(sort, own.bucket), varying = 0;
    if (id < BINS)
        memory->counts[id] = 0;
    if (id < LANES)
        memory->varying[0][id] = memory->varying[KEY_BITS / 32 - 1][id] = 0;
    for (uint before = 0; before < own.count; before += TILE) {
        element_t keys[ITEMS] = {0};
        uint count = own.count - before;
        load_keys(keys, source + before, count);
        if (before > 0 && id < BINS)
            tile_row(sort, own.start + before)[id] = (ushort)memory->counts[id];
        local_barrier();
        varying |= count_keys(memory, keys, count, own.bucket.shift, reference);
        for (uint i = 0; i < KEY_BITS / 32 && count <= TILE; i++)
            atomic_or(&memory->varying[i][own_lane()], (uint)((ulong)varying >> 32 * i));
        local_barrier();
    }
    if (id < BINS)
        report_count(sort, own, id, memory->counts[id]);
    if (id == WORKGROUP_SIZE - 1) {
        ulong all = 0;
        UNROLL
        for (uint i = 0; i < LANES; i++)
            all |= upsample(memory->varying[KEY_BITS / 32 - 1][i], memory->varying[0][i]);
        report_varying(sort, own.bucket, all);
    }
}

/* Takes the next slot from the counter of `digit`. In order, the whole group calls it together. */
INLINE uint claim_slot(local uint *counters, uint digit) {
#if IS_ORDERED
#if HAS_WARPS
    uint peers = ~0U;
    UNROLL
    for (uint bit = 0; bit < DIGIT_BITS; bit++)
        peers &= lanes_that_agree(digit & 1U << bit);
#else
    atomic_or(counters + COUNTERS + digit, 1U << own_lane());
    row_barrier();
    uint peers = counters[COUNTERS + digit];
#endif
    uint slot = counters[digit] + popcount(peers & ((1U << own_lane()) - 1));
    row_barrier();
    if (peers >> own_lane() == 1) {
        counters[digit] = slot + 1;
        if (MATCHES_IN_MEMORY)
            counters[COUNTERS + digit] = 0;
    }
    row_barrier();
    return slot;
#else
    return atomic_inc(counters + digit);
#endif
}

/* Replaces each count by its first slot, and works out the shifts. `located` is as from locate_digit. */
INLINE void scan_counters(local split_memory *memory, uint2 located, uint bucket_start) {
    uint digit = fresh_local_id(), sum = 0;
    local uint *column = all_counters(memory) + digit;
    if (digit < BINS) {
        UNROLL
        for (uint row = 0; row < COUNTER_ROWS; row++)
            sum += column[row * COUNTER_STRIDE];
    }
    sum_t total, before = group_scan(&memory->scan, (sum_t)(located.x, sum), &total);
    if (digit < BINS) {
        memory->shifts[digit] = bucket_start + before.x + located.y - before.y;
        UNROLL
        for (uint row = 0; row < COUNTER_ROWS; row++) {
            uint count = column[row * COUNTER_STRIDE];
            column[row * COUNTER_STRIDE] = before.y;
            before.y += count;
        }
    }
    local_barrier();
}

/* Leaves the keys in local memory, grouped by digit. */
INLINE void group_keys(local split_memory *memory, global const element_t *source, uint slots[ITEMS],
                       uint count, cld_bucket bucket, uint2 located) {
    element_t keys[ITEMS] = {0};
    load_keys(keys, source, count);
    uint id = fresh_local_id();
    UNROLL
    for (uint i = 0; i < COUNTER_WORDS; i += WORKGROUP_SIZE)
        if (i + id < COUNTER_WORDS)
            all_counters(memory)[i + id] = 0;
    local_barrier();
    local uint *counters =
        all_counters(memory) + (IS_ORDERED ? id / LANES : id % COUNTER_ROWS) * COUNTER_STRIDE;
    FOR_EACH_ITEM_BY_ROW (item, i, count)
        atomic_inc(counters + counter_of(keys[item], bucket.shift, IS_PRESENT(i)));
    local_barrier();
    scan_counters(memory, located, bucket.start);
    uint shift = pinned(bucket.shift);
    FOR_EACH_ITEM_BY_ROW (item, i, count) {
        slots[item] = claim_slot(counters, counter_of(keys[item], shift, IS_PRESENT(i)));
        if (!IS_ORDERED && IS_PRESENT(i))
            memory->shared.keys[slots[item]] = keys[item];
    }
    local_barrier();
#if IS_ORDERED
    UNROLL
    for (uint item = 0; item < ITEMS; item++)
        memory->shared.keys[slots[item]] = keys[item];
    local_barrier();
#endif
}

/* A row of lanes writes the sectors that begin in its first `stride` slots, so that it never ends inside one.
 * That is worth its idle lanes only for bare words. */
INLINE void write_whole_sectors(local split_memory *memory, global element_t *output, uint count,
                                uint shift) {
    const int sector = 32 / sizeof(element_t), stride = LANES + 1 - sector;
    uint id = fresh_local_id(), skew = (uint)((size_t)output / sizeof(element_t));
    int lane = id % LANES, first = (int)(id / LANES) * stride + lane,
        left = (int)min(count, (uint)TILE) - first;
    UNROLL
    for (int done = 0; done < TILE; done += LANE_ROWS * stride) {
        int slot = done + LANE_ROWS * stride + sector > TILE ? min(first + done, TILE - 1) : first + done;
        element_t key = memory->shared.keys[slot];
        uint place = pinned(memory->shifts[digit_of(key, shift)] + slot);
        int sector_lane = lane - (int)((place + skew) % sector);
        if ((done < left) &
            (done == 0 && id < LANES ? sector_lane < stride : (uint)sector_lane < (uint)stride))
            output[place] = key;
    }
}

/* Going through local memory makes the writes to each bin contiguous. */
INLINE void split_items(local split_memory *memory, item_source source, item_sink output, uint count,
                        cld_bucket bucket, uint2 located) {
    uint slots[ITEMS], digits[(ITEMS + 3) / 4] = {0};
    value_t values[ITEMS] = {0};
    group_keys(memory, source.keys, slots, count, bucket, located);

    if (!IS_ORDERED && KEY_BITS == 32 && LANES == CLD_LANES) {
        write_whole_sectors(memory, output.keys, count, bucket.shift);
        return;
    }
    item_source own = source_at(source, first_by_row());
    FOR_EACH_ITEM_BY_ROW (item, i, count)
        if (HAS_VALUES && IS_PRESENT(i))
            values[item] = own.values[item * LANES];
    FOR_EACH_ITEM (item, slot, count) {
        element_t key = memory->shared.keys[slot];
        uint digit = digit_of(key, bucket.shift), place = pinned(memory->shifts[digit] + slot);
        if (IS_PRESENT(slot))
            output.keys[place] = key;
        if (HAS_VALUES)
            digits[item / 4] = pinned(digits[item / 4] | digit << item % 4 * 8);
    }
#if HAS_VALUES
    local_barrier();
    UNROLL
    for (uint item = 0; item < ITEMS; item++)
        memory->shared.values[slots[item]] = values[item];
    local_barrier();
    FOR_EACH_ITEM (item, slot, count) {
        uint place = pinned(memory->shifts[digits[item / 4] >> item % 4 * 8 & 0xff] + slot);
        if (IS_PRESENT(slot))
            output.values[place] = memory->shared.values[slot];
    }
#endif
}

INLINE void split_tile(local split_memory *memory, const radix_state *sort, chunk own, uint tile) {
    uint digit = fresh_local_id(), start = own.start + tile * TILE, count = own.count - tile * TILE;
    uint2 located = 0;
    if (digit < BINS) {
        located = locate_digit(sort, own, digit);
        located.y += tile > 0 ? tile_row(sort, start)[digit] : 0;
    }
    item_source source = source_at(as_source(side_of(sort, own.bucket.is_in_spare)), start);
    item_sink output = side_of(sort, !own.bucket.is_in_spare);
    split_items(memory, source, output, count, own.bucket, located);
}

#endif
