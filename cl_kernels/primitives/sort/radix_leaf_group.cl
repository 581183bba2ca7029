/* Sorts a leaf in local memory. Counting drops its ranks into about as many bins, which leaves each within a
 * few places of its own, and a few rounds of swapping neighbours settle them. Crowded bins are refined up to
 * REFINEMENTS times, and if that fails the ranks are merge-sorted. Unless the keys are bare, each rank
 * carries its position, which breaks ties. Takes ITEMS and SWAP_ROUNDS, both even. */
#ifndef CLADE_KERNELS_SORT_RADIX_LEAF_GROUP_CL
#define CLADE_KERNELS_SORT_RADIX_LEAF_GROUP_CL

#define RUN_LENGTH ITEMS
#define RUN_KEY key_bits
#define RUN_VALUE ushort
#define RUN_HAS_VALUES (!IS_BARE)
#define RUN_GOES_BEFORE(a, b) ((a) < (b))
#define RUN_LAST_KEY TOP_RANK
typedef uint sum_t;

#include "lib/group_scan.cl"
#include "primitives/sort/merge_local.cl"

#define TILE (WORKGROUP_SIZE * ITEMS)
#define MOST_SWAP_ROUNDS 24
#define CROWD 12 /* more ranks than this in a bin are worth refining */

/* A work-item swaps within its run and as far to each side as a rank can travel, and sees two ranks more to
 * check the seam. The tile lies between margins of lowest and highest ranks. */
#define WINDOW (ITEMS + 2 * SWAP_ROUNDS + 2)
#define MARGIN 16
#define PADDED_TILE ((MARGIN + TILE + TILE_OVERHANG + MARGIN + 7) / 8 * 8)

typedef struct leaf_memory {
    group_scan_memory scan;
    uint unsettled_passes, largest_crowd;
    union __attribute__((aligned(16))) {
        uint counters[TILE + LANES + 1];
        struct {
            key_bits ranks[PADDED_TILE];
            ushort positions[IS_BARE ? 1 : PADDED_TILE];
        } tile;
        element_t keys[RANK_GIVES_ELEMENT ? 1 : TILE];
        value_t values[HAS_VALUES ? TILE : 1];
    } shared;
} leaf_memory;

INLINE void put_rank(tile_memory tile, int slot, key_bits rank, uint position) {
    tile.keys[slot] = rank;
    if (!IS_BARE)
        tile.values[slot] = (ushort)position;
}

/* A place is a bin with a fraction. */
INLINE uint place_of(cld_leaf leaf, key_bits rank, uint position) {
    uint fraction = (uint)((rank - (key_bits)leaf.lowest) << leaf.stretch >> (KEY_BITS - 32));
    return mul_hi(fraction + position * leaf.spread, leaf.scale);
}

INLINE void clear_counters(local leaf_memory *memory) {
    uint id = fresh_local_id();
    UNROLL
    for (uint i = 0; i < ITEMS; i++)
        memory->shared.counters[id * ITEMS + i] = 0;
    if (id == 0)
        memory->unsettled_passes = memory->largest_crowd = 0;
    local_barrier();
}

/* Replaces each count by the first slot of its bin. */
INLINE void scan_counters(local leaf_memory *memory) {
    local uint *own = memory->shared.counters + fresh_local_id() * ITEMS;
    uint sum = 0, largest = 0, total;
    local_barrier();
    UNROLL
    for (uint i = 0; i < ITEMS; i++) {
        sum += own[i];
        largest = max(largest, own[i]);
    }
    if (largest > CROWD)
        atomic_max(&memory->largest_crowd, largest);
    sum = group_scan(&memory->scan, sum, &total);
    UNROLL
    for (uint i = 0; i < ITEMS; i++) {
        uint count = own[i];
        own[i] = sum;
        sum += count;
    }
    local_barrier();
}

/* Stretches each bin over as many bins as it has ranks, and counts again. */
INLINE void refine_places(local leaf_memory *memory, uint places[ITEMS], uint count) {
    local uint *counters = memory->shared.counters;
    FOR_EACH_ITEM (item, i, count) {
        uint bin = places[item] >> CLD_PLACE_BITS, start = counters[bin];
        uint place = pinned((start << CLD_PLACE_BITS) +
                            places[item] % (1U << CLD_PLACE_BITS) * (counters[bin + 1] - start));
        places[item] = IS_PRESENT(i) ? place : places[item];
    }
    local_barrier();
    clear_counters(memory);
    UNROLL
    for (uint item = 0; item < ITEMS; item++)
        atomic_inc(counters + (places[item] >> CLD_PLACE_BITS));
    scan_counters(memory);
}

/* Refines for as long as that thins out the crowds. */
INLINE void thin_out(local leaf_memory *memory, uint places[ITEMS], uint count) {
    NO_UNROLL
    for (uint turn = 0, crowd = memory->largest_crowd; (turn < REFINEMENTS) & (crowd > 0); turn++) {
        refine_places(memory, places, count);
        crowd = memory->largest_crowd < crowd - crowd / 4 ? memory->largest_crowd : 0;
    }
}

INLINE void load_ranks(key_bits ranks[ITEMS], global const element_t *keys, uint count) {
    keys += fresh_local_id();
    FOR_EACH_ITEM (item, i, count) {
        ranks[item] = 0;
        if (IS_PRESENT(i))
            ranks[item] = element_key(keys[item * WORKGROUP_SIZE]);
    }
    FOR_EACH_ITEM (item, i, count)
        ranks[item] = IS_PRESENT(i) ? rank_of_key(ranks[item]) : ~(key_bits)0;
}

/* Absent items count past the bins, and stay where they are with the highest rank. */
INLINE void place_in_bins(local leaf_memory *memory, tile_memory tile, cld_leaf leaf,
                          global const element_t *keys) {
    uint id = fresh_local_id(), slots[ITEMS];
    key_bits ranks[ITEMS];
    local uint *counters = memory->shared.counters;
    load_ranks(ranks, keys, leaf.count);
    clear_counters(memory);
    FOR_EACH_ITEM (item, i, leaf.count) {
        uint place = pinned(place_of(leaf, ranks[item], i));
        slots[item] = IS_PRESENT(i) ? place : (TILE + id % LANES) << CLD_PLACE_BITS;
        atomic_inc(counters + (slots[item] >> CLD_PLACE_BITS));
    }
    scan_counters(memory);
    /* Loading the ranks again frees their registers meanwhile. */
    if ((REFINEMENTS > 0) & (memory->largest_crowd > 0)) {
        thin_out(memory, slots, leaf.count);
        load_ranks(ranks, keys, leaf.count);
    }
    UNROLL
    for (uint item = 0; item < ITEMS; item++)
        slots[item] = atomic_inc(counters + (slots[item] >> CLD_PLACE_BITS));
    local_barrier();
    FOR_EACH_ITEM (item, i, leaf.count)
        put_rank(tile, IS_PRESENT(i) ? slots[item] : i, ranks[item], i);
    for (int i = id; i < MARGIN; i += WORKGROUP_SIZE) {
        put_rank(tile, i - MARGIN, 0, 0);
        put_rank(tile, TILE + i, ~(key_bits)0, USHRT_MAX);
    }
    local_barrier();
}

typedef struct window {
    key_bits ranks[WINDOW];
    uint positions[WINDOW];
} window;

INLINE bool is_out_of_order(const window *seen, uint i) {
    key_bits left = seen->ranks[i], right = seen->ranks[i + 1];
    if (IS_BARE)
        return left > right;
    if (KEY_BITS == 32)
        return upsample((uint)left, seen->positions[i]) > upsample((uint)right, seen->positions[i + 1]);
    return (left > right) | ((left == right) & (seen->positions[i] > seen->positions[i + 1]));
}

INLINE void order_neighbours(window *seen, uint i) {
    key_bits left = seen->ranks[i], right = seen->ranks[i + 1];
    uint left_position = seen->positions[i], right_position = seen->positions[i + 1];
    bool swaps = is_out_of_order(seen, i), is_word = (IS_BARE != 0) & (KEY_BITS == 32);
    seen->ranks[i] = is_word ? min(left, right) : swaps ? right : left;
    seen->ranks[i + 1] = is_word ? max(left, right) : swaps ? left : right;
    seen->positions[i] = swaps ? right_position : left_position;
    seen->positions[i + 1] = swaps ? left_position : right_position;
}

/* SWAP_ROUNDS of odd-even transposition over the tile. Gives whether it is sorted now. */
INLINE bool swap_neighbours(local leaf_memory *memory, tile_memory tile, uint count, uint pass) {
    int own = (int)fresh_local_id() * ITEMS;
    window seen = {0};
    bool is_unsettled = false;
    if (own < (int)count) {
        /* Going along the diagonals of the network keeps few registers in use. */
        UNROLL
        for (int front = 0; front < WINDOW; front += 2) {
            UNROLL
            for (int i = front; i < front + 2; i++) {
                seen.ranks[i] = (tile.keys + own)[i - SWAP_ROUNDS];
                seen.positions[i] = IS_BARE ? 0 : (tile.values + own)[i - SWAP_ROUNDS];
            }
            UNROLL
            for (int round = 0; round < SWAP_ROUNDS; round++)
                if (front >= 2 * round)
                    order_neighbours(&seen, front - round);
        }
        UNROLL
        for (uint item = 0; item < ITEMS; item++)
            is_unsettled |= is_out_of_order(&seen, SWAP_ROUNDS + item);
    }
    local_barrier();
    if (own < (int)count) {
        UNROLL
        for (int item = 0; item < ITEMS; item++)
            put_rank(tile, own + item, seen.ranks[SWAP_ROUNDS + item], seen.positions[SWAP_ROUNDS + item]);
    }
    if (is_unsettled)
        atomic_max(&memory->unsettled_passes, pass + 1);
    local_barrier();
    return memory->unsettled_passes <= pass;
}

/* Starts again from the input, whose order the merge sort keeps among equal ranks. */
INLINE void merge_sort_ranks(tile_memory tile, global const element_t *keys, uint count) {
    if (!IS_BARE) {
        FOR_EACH_ITEM (item, i, count)
            if (IS_PRESENT(i))
                put_rank(tile, i, element_rank(keys[i]), i);
        local_barrier();
    }
    sort_in_tile(tile, 0, count, fresh_local_id(), count, true);
}

/* The tile has room for a leaf that is shifted until its rows of lanes are aligned. */
#define FOR_EACH_OUTPUT(item, i, count, skew)                                                                \
    FOR_EACH_ITEM_FROM (item, i, (int)fresh_local_id() - (skew), WORKGROUP_SIZE, count)
#define IS_OUTPUT(item, i) (IS_PRESENT(i) && ((item) > 0 || (i) >= 0))

/* Writes `source[positions[item]]` in order, by way of local memory. The output may be the source. */
#define DEFINE_GATHER(name, type)                                                                            \
    INLINE void name(local type *staged, global const type *source, global type *output,                     \
                     const uint positions[ITEMS], uint count, int skew) {                                    \
        type loaded[ITEMS] = {0};                                                                            \
        FOR_EACH_ITEM (item, i, count)                                                                       \
            if (IS_PRESENT(i))                                                                               \
                loaded[item] = source[i];                                                                    \
        global_barrier();                                                                                    \
        FOR_EACH_ITEM (item, i, count)                                                                       \
            staged[i] = loaded[item];                                                                        \
        local_barrier();                                                                                     \
        FOR_EACH_OUTPUT (item, i, count, skew)                                                               \
            if (IS_OUTPUT(item, i))                                                                          \
                output[i] = staged[positions[item]];                                                         \
    }

DEFINE_GATHER(gather_keys, element_t)
DEFINE_GATHER(gather_values, value_t)

INLINE void sort_leaf(local leaf_memory *memory, cld_leaf leaf, item_sink data, item_sink spare) {
    item_source source = as_source(either_sink(leaf.is_in_spare, data, spare));
    tile_memory tile = {memory->shared.tile.ranks + MARGIN,
                        memory->shared.tile.positions + (IS_BARE ? 0 : MARGIN)};
    place_in_bins(memory, tile, leaf, source.keys);
    bool is_sorted = false;
    /* Swapping does not settle a crowd, but one of equal bare keys is in order already. */
    uint passes = memory->largest_crowd > MOST_SWAP_ROUNDS ? IS_BARE : MOST_SWAP_ROUNDS / SWAP_ROUNDS;
    NO_UNROLL
    for (uint pass = 0; pass < passes && !is_sorted; pass++)
        is_sorted = swap_neighbours(memory, tile, leaf.count, pass);
    if (!is_sorted)
        merge_sort_ranks(tile, source.keys, leaf.count);

    global_barrier();
    uint positions[ITEMS];
    int skew = misalignment((size_t)data.keys, sizeof(element_t));
    FOR_EACH_OUTPUT (item, i, leaf.count, skew) {
        positions[item] = IS_BARE ? 0 : tile.values[i];
#if RANK_GIVES_ELEMENT
        if (IS_OUTPUT(item, i))
            data.keys[i] = element_of_rank(tile.keys[i]);
#endif
    }
    if (!RANK_GIVES_ELEMENT)
        gather_keys(memory->shared.keys, source.keys, data.keys, positions, leaf.count, skew);
    if (HAS_VALUES)
        gather_values(memory->shared.values, source.values, data.values, positions, leaf.count, skew);
}

#endif
