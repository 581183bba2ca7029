/* Compaction, selection, partition and unique: a scan of who is kept gives each element its place.
 * Takes KEEPS (a CLD_BY_ value), HAS_VALUES, and KEEPS_REST for a partition, whose count is known beforehand.
 */
#include "lib/key_order.cl"
#include "primitives/arrays.cl"

#if KEEPS == CLD_BY_CONDITION
#include "primitives/condition.cl"
#endif

#define IS_COMMUTATIVE 1

typedef uint sum_t;

typedef struct ends_t {
    cld_condition condition;
    uint kept; /* of a partition */
} ends_t;

INLINE ends_t open_ends(const call_arrays *arrays, cld_scan_params params) {
    return (ends_t){params.condition, KEEPS_REST && IS_SCAN ? *arrays->count : 0};
}

typedef struct item_t {
    input_t element, previous;
    values_t value;
    uint mask;
} item_t;

INLINE item_t load_item(const call_arrays *arrays, size_t index) {
    item_t item = {.element = arrays->input[index]};
    if (HAS_VALUES)
        item.value = arrays->values[index];
#if KEEPS == CLD_BY_MASK
    item.mask = arrays->keys[index];
#elif KEEPS == CLD_BY_CHANGE
    item.previous = arrays->input[index - (index > 0)];
#endif
    return item;
}

INLINE sum_t item_sum(const call_arrays *arrays, ends_t ends, item_t item, uint index) {
#if KEEPS == CLD_BY_MASK
    return item.mask != 0;
#elif KEEPS == CLD_BY_CONDITION
    return meets(ends.condition, item.element, index);
#elif HAS_USER_EQUALITY
    return index == 0 || !clade_equal(REINTERPRET(clade_element, input_t, item.previous),
                                      REINTERPRET(clade_element, input_t, item.element));
#else
    return (index == 0) | (key_rank(FIELD_OF(key_bits, item.previous, false)) !=
                           key_rank(FIELD_OF(key_bits, item.element, false)));
#endif
}

INLINE void emit(const call_arrays *arrays, ends_t ends, size_t index, item_t item, sum_t before, sum_t after,
                 sum_t tile_end) {
    uint place = KEEPS_REST && after == before ? ends.kept + (uint)index - before : before;
    if (KEEPS_REST || MAY_WRITE(before, after, tile_end)) {
        ((global input_t *)arrays->output)[place] = item.element;
        if (HAS_VALUES)
            ((global values_t *)arrays->second_output)[place] = item.value;
    }
}

INLINE void finish(const call_arrays *arrays, sum_t total) {
    if (!KEEPS_REST || !IS_SCAN)
        *arrays->count = total;
}

#include "primitives/scan/kernels.cl"
