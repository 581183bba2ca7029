/* The radix sort's lists of work, and how ranges get onto them. Takes DIGIT_BITS, LEAF_BINS and IS_ORDERED,
 * which says that chunks keep their order when they are split. */
#ifndef CLADE_KERNELS_SORT_RADIX_TABLES_CL
#define CLADE_KERNELS_SORT_RADIX_TABLES_CL

#include "primitives/sort/order.cl"

#define BINS (1 << DIGIT_BITS)

/* Every kernel of the radix sort takes the same parameters. */
#define RADIX_PARAMETERS                                                                                     \
    global element_t *keys, global value_t *values, global element_t *spare_keys,                            \
        global value_t *spare_values, global uint *tables, global const uint *live,                          \
        global const uint *segments, global const uint *segments_live, global uint *faults,                  \
        cld_radix_params params
#define RADIX_STATE                                                                                          \
    {{keys + params.keys.first, values + params.values_first}, {spare_keys, spare_values}, tables, params}

typedef struct radix_state {
    item_sink data, spare;
    global uint *tables;
    cld_radix_params params;
} radix_state;

INLINE item_sink side_of(const radix_state *sort, bool is_spare) {
    return either_sink(is_spare, sort->data, sort->spare);
}

INLINE global cld_leaf *leaves_of(const radix_state *sort) {
    return (global cld_leaf *)(sort->tables + sort->params.leaves);
}

INLINE global cld_bucket *buckets_of(const radix_state *sort, uint level) {
    return (global cld_bucket *)(sort->tables +
                                 (level % 2 ? sort->params.buckets[1] : sort->params.buckets[0]));
}

INLINE uint chunks_in(const radix_state *sort, cld_bucket bucket) {
    return (bucket.count - 1) / sort->params.chunk_size + 1;
}

/* A bucket of several chunks adds up its digits here, in the row of the place where it starts. */
INLINE global uint *totals_of(const radix_state *sort, uint level, cld_bucket bucket) {
    return sort->tables + (level % 2 ? sort->params.totals[1] : sort->params.totals[0]) +
           (ulong)(bucket.start / sort->params.chunk_size) * BINS;
}

/* The digit of `bits` that ends at the highest bit of `varying`. */
INLINE uint shift_for(key_bits varying, uint bits) {
    return sub_sat((uint)(KEY_BITS - clz(varying)), bits);
}

/* Fewer bins make longer runs. So where keys look evenly spread, a digit has only the bits that leave half a
 * leaf in each bin, as long as the later levels can still take all the rest. */
INLINE uint digit_bits_for(const radix_state *sort, uint level, uint count, key_bits varying, bool is_even) {
    uint left = KEY_BITS - clz(varying), wanted = 32 - clz(count / (sort->params.leaf_capacity / 2));
    uint least = sub_sat(left, (sort->params.levels - level - 1) * DIGIT_BITS);
    return is_even && left > DIGIT_BITS ? clamp(max(wanted, least), (uint)DIGIT_BITS / 2, (uint)DIGIT_BITS)
                                        : DIGIT_BITS;
}

/* This is work-item `worker` of the `workers` that share the writing. */
INLINE void write_bucket(const radix_state *sort, uint level, cld_bucket bucket, uint worker, uint workers) {
    uint chunks = chunks_in(sort, bucket);
    for (uint i = worker; i < chunks; i += workers)
        buckets_of(sort, level)[bucket.first_chunk + i] = bucket;
    if (!IS_ORDERED && chunks > 1)
        for (uint i = worker; i < BINS / 4; i += workers)
            ((global uint4 *)totals_of(sort, level, bucket))[i] = 0;
}

INLINE void add_bucket(const radix_state *sort, uint level, uint start, uint count, bool is_in_spare,
                       key_bits varying, bool is_even) {
    cld_bucket bucket = {.start = start,
                         .count = count,
                         .shift = shift_for(varying, digit_bits_for(sort, level, count, varying, is_even)),
                         .is_in_spare = is_in_spare};
    bucket.first_chunk = atomic_add(sort->tables + CLD_CHUNK_COUNTS + level, chunks_in(sort, bucket));
    write_bucket(sort, level, bucket, 0, 1);
}

/* A range in order only has to reach the caller's array. */
INLINE void add_sorted(const radix_state *sort, uint start, uint count, bool is_in_spare) {
    if (!is_in_spare)
        return;
    uint size = max(sort->params.chunk_size, sort->params.leaf_capacity), pieces = (count - 1) / size + 1;
    global cld_leaf *leaves = leaves_of(sort) + atomic_add(sort->tables + CLD_LEAF_COUNT, pieces);
    for (uint i = 0; i < pieces; i++)
        leaves[i] =
            (cld_leaf){.start = start + i * size, .count = min(count - i * size, size), .is_in_spare = true};
}

/* The last bin stays empty, and marks the end of the one before. `lowest` must be below `highest`. */
INLINE cld_leaf make_leaf(uint start, uint count, bool is_in_spare, key_bits lowest, key_bits highest) {
    uint stretch = clz(highest - lowest), free_bits = sub_sat(stretch, (uint)(KEY_BITS - 32));
    ulong fractions = (ulong)((highest - lowest) << stretch >> (KEY_BITS - 32)) + (1U << free_bits);
    /* Where ranks are fewer than bins, the position spreads equal ones over several. */
    return (cld_leaf){.lowest = lowest,
                      .start = start,
                      .count = count,
                      .is_in_spare = is_in_spare,
                      .stretch = stretch,
                      .spread = ((1U << free_bits) - 1) / count,
                      .scale = (uint)(((ulong)(LEAF_BINS - 1) << (32 + CLD_PLACE_BITS)) / fractions)};
}

/* Lists a range whose ranks lie from `lowest` to `highest`, as a leaf if it fits one. */
INLINE void add_range(const radix_state *sort, uint level, uint start, uint count, bool is_in_spare,
                      key_bits lowest, key_bits highest, bool is_even) {
    if (count > sort->params.leaf_capacity)
        add_bucket(sort, level, start, count, is_in_spare, lowest ^ highest, is_even);
    else if (count > 0)
        leaves_of(sort)[atomic_inc(sort->tables + CLD_LEAF_COUNT)] =
            make_leaf(start, count, is_in_spare, lowest, highest);
}

#endif
