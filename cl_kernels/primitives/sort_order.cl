/* What a merge sort moves, and the order that it follows. It needs no sentinel, so every key is allowed.
 * Takes ELEMENT, IS_RECORD, VALUE, HAS_VALUES, IS_DESCENDING, RUN_LENGTH and the defines of key_order.cl. */
#ifndef CLADE_KERNELS_SORT_ORDER_CL
#define CLADE_KERNELS_SORT_ORDER_CL

#include "lib/key_order.cl"
#include "lib/shared.h"

typedef ELEMENT element_t;
typedef VALUE value_t;

static key_bits element_rank(element_t element) {
#if IS_RECORD
    return key_rank(element.x);
#else
    return key_rank(element);
#endif
}

static bool goes_before(element_t a, element_t b) {
    return IS_DESCENDING ? element_rank(b) < element_rank(a) : element_rank(a) < element_rank(b);
}

/* How many of the first `diagonal` outputs of a stable merge come from `a`. A macro, because OpenCL C 1.2
 * has no pointer to any address space. */
#define DEFINE_MERGE_PATH(name, space)                                                                       \
    static uint name(space const element_t *a, uint a_count, space const element_t *b, uint b_count,         \
                     uint diagonal) {                                                                        \
        uint low = diagonal > b_count ? diagonal - b_count : 0, high = min(diagonal, a_count);               \
        while (low < high) {                                                                                 \
            uint middle = low + (high - low) / 2;                                                            \
            bool b_is_first = goes_before(b[diagonal - 1 - middle], a[middle]);                              \
            high = b_is_first ? middle : high;                                                               \
            low = b_is_first ? low : middle + 1;                                                             \
        }                                                                                                    \
        return low;                                                                                          \
    }

/* The few items that one work-item holds in registers. */
typedef struct item_run {
    element_t keys[RUN_LENGTH];
    value_t values[RUN_LENGTH];
} item_run;

/* Sorts the first `count` items. Swapping only neighbours keeps it stable. */
static void sort_run(item_run *run, uint count) {
    UNROLL
    for (uint round = 0; round < RUN_LENGTH; round++) {
        UNROLL
        for (uint i = round % 2; i + 1 < RUN_LENGTH; i += 2) {
            element_t left = run->keys[i], right = run->keys[i + 1];
            bool swaps = (i + 1 < count) & goes_before(right, left);
            run->keys[i] = swaps ? right : left;
            run->keys[i + 1] = swaps ? left : right;
            if (HAS_VALUES) {
                value_t left_value = run->values[i], right_value = run->values[i + 1];
                run->values[i] = swaps ? right_value : left_value;
                run->values[i + 1] = swaps ? left_value : right_value;
            }
        }
    }
}

/* Keys with their values, in global memory. */
typedef struct item_source {
    global const element_t *keys;
    global const value_t *values;
} item_source;

typedef struct item_sink {
    global element_t *keys;
    global value_t *values;
} item_sink;

static item_source source_at(item_source source, ulong index) {
    return (item_source){source.keys + index, HAS_VALUES ? source.values + index : source.values};
}

static item_sink sink_at(item_sink sink, ulong index) {
    return (item_sink){sink.keys + index, HAS_VALUES ? sink.values + index : sink.values};
}

static item_source as_source(item_sink sink) {
    return (item_source){sink.keys, sink.values};
}

#endif
