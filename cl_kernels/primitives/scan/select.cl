/* Compaction, selection, partition and unique: a scan of who is kept gives each element its place.
 * Takes KEEPS (a CLD_BY_ value), HAS_VALUES, and KEEPS_REST for a partition, whose count is known beforehand.
 */
#include "lib/key_order.cl"
#include "primitives/arrays.cl"

#if KEEPS == CLD_BY_CONDITION
#include "primitives/condition.cl"
#endif

#define IS_COMMUTATIVE 1
#define IS_EXACT 1
#define STAGES_MARKS (KEEPS != CLD_BY_CONDITION)
#define SUM_COUNTS_MARKS 1
#define COMPACTS 1
#define MOVES_VALUES (HAS_VALUES && IS_SCAN)

typedef uint sum_t;

typedef struct ends_t {
    cld_condition condition;
    uint kept; /* of a partition */
} ends_t;

INLINE ends_t open_ends(const call_arrays *arrays, cld_scan_params params) {
    return (ends_t){params.condition, KEEPS_REST && IS_SCAN ? *arrays->count : 0};
}

typedef struct payload_t {
    input_t element;
#if MOVES_VALUES
    values_t value;
#endif
} payload_t;

typedef payload_t result_t;

typedef struct item_t {
    payload_t payload;
    input_t previous;
    uint mask;
} item_t;

INLINE item_t load_item(const call_arrays *arrays, size_t index, bool is_inner) {
    item_t item = {.payload.element = arrays->input[index]};
#if MOVES_VALUES
    item.payload.value = arrays->values[index];
#endif
#if KEEPS == CLD_BY_MASK
    item.mask = arrays->keys[index];
#elif KEEPS == CLD_BY_CHANGE
    item.previous = arrays->input[index - (is_inner || index > 0)];
#endif
    return item;
}

INLINE bool is_marked(const call_arrays *arrays, ends_t ends, item_t item, uint index, bool is_inner) {
#if KEEPS == CLD_BY_MASK
    return item.mask != 0;
#elif KEEPS == CLD_BY_CONDITION
    return meets(ends.condition, item.payload.element, index);
#elif HAS_USER_EQUALITY
    return (!is_inner && index == 0) ||
           !clade_equal(REINTERPRET(clade_element, input_t, item.previous),
                        REINTERPRET(clade_element, input_t, item.payload.element));
#else
    return (!is_inner & (index == 0)) | !key_are_same(FIELD_OF(key_bits, item.previous, false),
                                                      FIELD_OF(key_bits, item.payload.element, false));
#endif
}

INLINE sum_t item_sum(ends_t ends, payload_t payload, bool has_mark, uint index) {
    return has_mark;
}

INLINE uint marks_in(sum_t sum) {
    return sum;
}

INLINE result_t to_result(payload_t payload, uint index, sum_t before, sum_t after) {
    return payload;
}

INLINE void emit(const call_arrays *arrays, ends_t ends, size_t place, result_t result, sum_t before) {
    ((global input_t *)arrays->output)[place] = result.element;
#if MOVES_VALUES
    ((global values_t *)arrays->second_output)[place] = result.value;
#endif
}

INLINE void finish(const call_arrays *arrays, sum_t total) {
    if (!KEEPS_REST || !IS_SCAN)
        *arrays->count = total;
}

#include "primitives/scan/kernels.cl"
