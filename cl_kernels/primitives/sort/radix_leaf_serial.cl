/* Sorts a leaf with one work-item, within the cache. Counting passes from the lowest digit up order it by as
 * many of its top bits as tell most keys apart, and the merge sort finishes each run that agrees on those. */
#ifndef CLADE_KERNELS_SORT_RADIX_LEAF_SERIAL_CL
#define CLADE_KERNELS_SORT_RADIX_LEAF_SERIAL_CL

#define RUN_LENGTH 8

#include "primitives/sort/merge_serial.cl"

#define MOST_PASSES 3
#define MOST_PASS_BITS 9

typedef struct leaf_memory {
    uint counts[MOST_PASSES][1 << MOST_PASS_BITS];
} leaf_memory;

/* The passes sort by (rank - lowest) >> dropped. */
typedef struct leaf_digits {
    key_bits lowest;
    uint dropped, passes, pass_bits;
} leaf_digits;

static leaf_digits choose_digits(global const element_t *keys, uint count) {
    key_bits lowest = TOP_RANK, highest = 0;
    for (size_t i = 0; i < count; i++) {
        lowest = min(lowest, element_rank(keys[i]));
        highest = max(highest, element_rank(keys[i]));
    }
    uint bits = KEY_BITS - (uint)clz(highest - lowest), wanted = min(bits, 32 - clz(count) + 4);
    uint passes = min((wanted + MOST_PASS_BITS - 1) / MOST_PASS_BITS, (uint)MOST_PASSES);
    uint sorted = min(bits, passes * MOST_PASS_BITS);
    return (leaf_digits){lowest, bits - sorted, passes, passes > 0 ? (sorted + passes - 1) / passes : 0};
}

static uint top_bits(leaf_digits digits, element_t key) {
    return (uint)((element_rank(key) - digits.lowest) >> digits.dropped);
}

static void find_places(local leaf_memory *memory, leaf_digits digits, global const element_t *keys,
                        uint count) {
    uint bins = 1U << digits.pass_bits;
    for (uint pass = 0; pass < MOST_PASSES; pass++)
        for (uint bin = 0; bin < bins; bin++)
            memory->counts[pass][bin] = 0;
    for (size_t i = 0; i < count; i++) {
        uint bits = top_bits(digits, keys[i]);
        UNROLL
        for (uint pass = 0; pass < MOST_PASSES; pass++, bits >>= digits.pass_bits)
            if (pass < digits.passes)
                memory->counts[pass][bits & (bins - 1)]++;
    }
    for (uint pass = 0; pass < digits.passes; pass++) {
        for (uint bin = 0, start = 0; bin < bins; bin++) {
            uint size = memory->counts[pass][bin];
            memory->counts[pass][bin] = start;
            start += size;
        }
    }
}

static void sort_ties(leaf_digits digits, item_sink data, item_sink spare, uint count) {
    for (uint start = 0, end; start < count; start = end) {
        uint bits = top_bits(digits, data.keys[start]);
        for (end = start + 1; end < count && top_bits(digits, data.keys[end]) == bits;)
            end++;
        if (end - start > 1)
            sort_tile(0, sink_at(data, start), sink_at(spare, start), false, end - start);
    }
}

static void sort_leaf(local leaf_memory *memory, cld_leaf leaf, item_sink data, item_sink spare) {
    /* The copy brings both sides into the cache in sequence, and lets the passes start on either. */
    copy_items(as_source(either_sink(leaf.is_in_spare, data, spare)), 0, leaf.count,
               either_sink(leaf.is_in_spare, spare, data), 0);
    leaf_digits digits = choose_digits(data.keys, leaf.count);
    find_places(memory, digits, data.keys, leaf.count);
    bool is_in_spare = digits.passes % 2;
    for (uint pass = 0; pass < digits.passes; pass++, is_in_spare = !is_in_spare) {
        item_source source = as_source(either_sink(is_in_spare, data, spare));
        item_sink output = either_sink(is_in_spare, spare, data);
        local uint *places = memory->counts[pass];
        uint shift = digits.dropped + pass * digits.pass_bits, mask = (1U << digits.pass_bits) - 1;
        for (size_t i = 0; i < leaf.count; i++)
            move_item(source, i, output,
                      places[(element_rank(source.keys[i]) - digits.lowest) >> shift & mask]++);
    }
    if (digits.dropped > 0)
        sort_ties(digits, data, spare, leaf.count);
}

#endif
