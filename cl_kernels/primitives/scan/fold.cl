/* Scans and reductions, of a whole array or of each run of equal keys; run-length encoding is one of them.
 * Takes IS_REDUCTION, IS_INCLUSIVE, HAS_KEYS with the order LABEL, and the defines of operator.cl. */
#include "primitives/scan/operator.cl"

#define HAS_OWN_SUM 1

typedef int ends_t;

INLINE ends_t open_ends(const call_arrays *arrays, cld_scan_params params) {
    return 0;
}

#if HAS_KEYS
DEFINE_ORDER(label, LABEL)

typedef struct sum_t {
    term_t open; /* of the elements after the last run that ended */
    uint runs;
} sum_t;

typedef struct item_t {
    input_t element;
    keys_t key, next_key;
} item_t;

INLINE sum_t no_sum(void) {
    return (sum_t){no_term(), 0};
}

INLINE sum_t sum_of(sum_t a, sum_t b) {
    return (sum_t){b.runs > 0 ? b.open : combine(a.open, b.open), a.runs + b.runs};
}

INLINE item_t load_item(const call_arrays *arrays, size_t index) {
    item_t item = {.key = arrays->keys[index],
                   .next_key = arrays->keys[index + (index + 1 < arrays->length)]};
#if OPERATION != CLD_ADD || !COUNTS_ELEMENTS
    item.element = arrays->input[index];
#endif
    return item;
}

INLINE sum_t item_sum(const call_arrays *arrays, ends_t ends, item_t item, uint index) {
    bool ends_run = (index + 1 == arrays->length) | (label_rank(item.key) != label_rank(item.next_key));
    return (sum_t){ends_run ? no_term() : to_term(item.element, index), ends_run};
}

INLINE void emit(const call_arrays *arrays, ends_t ends, size_t index, item_t item, sum_t before, sum_t after,
                 sum_t tile_end) {
    term_t through = combine(before.open, to_term(item.element, (uint)index));
    if (!IS_REDUCTION) {
        arrays->output[index] = from_term(IS_INCLUSIVE ? through : before.open);
    } else if (MAY_WRITE(before.runs, after.runs, tile_end.runs)) {
        arrays->output[before.runs] = from_term(through);
        ((global keys_t *)arrays->second_output)[before.runs] = item.key;
    }
}

INLINE void finish(const call_arrays *arrays, sum_t total) {
    if (IS_REDUCTION)
        *arrays->count = total.runs;
}

#else
typedef term_t sum_t;
typedef input_t item_t;

INLINE sum_t no_sum(void) {
    return no_term();
}

INLINE sum_t sum_of(sum_t a, sum_t b) {
    return combine(a, b);
}

INLINE item_t load_item(const call_arrays *arrays, size_t index) {
    return arrays->input[index];
}

INLINE sum_t item_sum(const call_arrays *arrays, ends_t ends, item_t item, uint index) {
    return to_term(item, index);
}

INLINE void emit(const call_arrays *arrays, ends_t ends, size_t index, item_t item, sum_t before, sum_t after,
                 sum_t tile_end) {
    arrays->output[index] = from_term(IS_INCLUSIVE ? after : before);
}

INLINE void finish(const call_arrays *arrays, sum_t total) {
    if (IS_REDUCTION)
        *arrays->output = from_term(total);
}
#endif

#include "primitives/scan/kernels.cl"
