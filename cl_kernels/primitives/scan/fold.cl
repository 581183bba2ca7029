/* Scans and reductions, of a whole array or of each run of equal keys; run-length encoding is one of them.
 * Takes IS_REDUCTION, IS_INCLUSIVE, HAS_KEYS with the order LABEL, and the defines of operator.cl. */
#include "primitives/scan/operator.cl"

#define HAS_OWN_SUM 1
#define STAGES_MARKS HAS_KEYS
#define SUM_COUNTS_MARKS 0
#define COMPACTS (HAS_KEYS && IS_REDUCTION)
#define KEEPS_REST 0
#define HAS_ELEMENTS (OPERATION != CLD_ADD || !COUNTS_ELEMENTS)

typedef int ends_t;

INLINE ends_t open_ends(const call_arrays *arrays, cld_scan_params params) {
    return 0;
}

typedef struct payload_t {
#if HAS_ELEMENTS
    input_t element;
#endif
#if COMPACTS
    keys_t key;
#endif
} payload_t;

typedef struct item_t {
    payload_t payload;
    keys_t key, next_key;
} item_t;

INLINE item_t load_item(const call_arrays *arrays, size_t index, bool is_inner) {
    item_t item = {0};
#if HAS_ELEMENTS
    item.payload.element = arrays->input[index];
#endif
#if HAS_KEYS
    item.key = arrays->keys[index];
    item.next_key = arrays->keys[index + (is_inner || index + 1 < arrays->length)];
#endif
#if COMPACTS
    item.payload.key = item.key;
#endif
    return item;
}

INLINE term_t term_of(payload_t payload, uint index) {
#if HAS_ELEMENTS
    return to_term(payload.element, index);
#else
    return 1;
#endif
}

#if HAS_KEYS
DEFINE_ORDER(label, LABEL)

#define RESTARTS_AT_MARKS

typedef struct sum_t {
    term_t open; /* of the elements after the last run that ended */
    uint runs;
} sum_t;

INLINE sum_t no_sum(void) {
    return (sum_t){no_term(), 0};
}

INLINE sum_t sum_of(sum_t a, sum_t b) {
    return (sum_t){b.runs > 0 ? b.open : combine(a.open, b.open), a.runs + b.runs};
}

/* The last item of each run is marked. */
INLINE bool is_marked(const call_arrays *arrays, ends_t ends, item_t item, uint index, bool is_inner) {
    return (!is_inner & (index + 1 == arrays->length)) | !label_are_same(item.key, item.next_key);
}

INLINE sum_t item_sum(ends_t ends, payload_t payload, bool has_mark, uint index) {
    return (sum_t){has_mark ? no_term() : term_of(payload, index), has_mark};
}

INLINE void finish(const call_arrays *arrays, sum_t total) {
    if (IS_REDUCTION)
        *arrays->count = total.runs;
}

#if COMPACTS
typedef struct result_t {
    term_t term;
    keys_t key;
} result_t;

INLINE uint marks_in(sum_t sum) {
    return sum.runs;
}

INLINE result_t to_result(payload_t payload, uint index, sum_t before, sum_t after) {
    return (result_t){combine(before.open, term_of(payload, index)), payload.key};
}

INLINE void emit(const call_arrays *arrays, ends_t ends, size_t place, result_t result, sum_t before) {
    arrays->output[place] = from_term(place == before.runs ? combine(before.open, result.term) : result.term);
    ((global keys_t *)arrays->second_output)[place] = result.key;
}
#else
typedef sum_t result_t;

INLINE result_t to_result(payload_t payload, uint index, sum_t before, sum_t after) {
    return IS_INCLUSIVE ? sum_of(before, (sum_t){term_of(payload, index), 0}) : before;
}

INLINE void emit(const call_arrays *arrays, ends_t ends, size_t place, result_t result, sum_t before) {
    arrays->output[place] = from_term(sum_of(before, result).open);
}
#endif

#else
typedef term_t sum_t;
typedef term_t result_t;

INLINE sum_t no_sum(void) {
    return no_term();
}

INLINE sum_t sum_of(sum_t a, sum_t b) {
    return combine(a, b);
}

INLINE bool is_marked(const call_arrays *arrays, ends_t ends, item_t item, uint index, bool is_inner) {
    return false;
}

INLINE sum_t item_sum(ends_t ends, payload_t payload, bool has_mark, uint index) {
    return term_of(payload, index);
}

INLINE result_t to_result(payload_t payload, uint index, sum_t before, sum_t after) {
    return IS_INCLUSIVE ? after : before;
}

INLINE void emit(const call_arrays *arrays, ends_t ends, size_t place, result_t result, sum_t before) {
    arrays->output[place] = from_term(combine(before, result));
}

INLINE void finish(const call_arrays *arrays, sum_t total) {
    if (IS_REDUCTION)
        *arrays->output = from_term(total);
}
#endif

#include "primitives/scan/kernels.cl"
