/* The parts of a merge sort that work on one work-item's run. Takes RUN_LENGTH. Runs hold elements and values
 * unless the other RUN_ macros are defined first. */
#ifndef CLADE_KERNELS_SORT_RUNS_CL
#define CLADE_KERNELS_SORT_RUNS_CL

#include "primitives/sort/order.cl"

#ifndef RUN_KEY
#define RUN_KEY element_t
#define RUN_VALUE value_t
#define RUN_HAS_VALUES HAS_VALUES
#define RUN_GOES_BEFORE goes_before
#define RUN_LAST_KEY element_of_rank(TOP_RANK)
#endif

typedef RUN_KEY run_key;
typedef RUN_VALUE run_value;

/* How many of the first `diagonal` outputs of a stable merge come from `a`. A macro, because OpenCL C 1.2
 * has no pointer to any address space. */
#define DEFINE_MERGE_PATH(name, space)                                                                       \
    INLINE uint name(space const run_key *a, uint a_count, space const run_key *b, uint b_count,             \
                     uint diagonal) {                                                                        \
        uint low = sub_sat(diagonal, b_count), high = min(diagonal, a_count);                                \
        while (low < high) {                                                                                 \
            uint middle = low + (high - low) / 2;                                                            \
            bool b_is_first = RUN_GOES_BEFORE(b[diagonal - 1 - middle], a[middle]);                          \
            high = b_is_first ? middle : high;                                                               \
            low = b_is_first ? low : middle + 1;                                                             \
        }                                                                                                    \
        return low;                                                                                          \
    }

/* The few items that one work-item holds in registers. */
typedef struct item_run {
    run_key keys[RUN_LENGTH];
    run_value values[RUN_LENGTH];
} item_run;

INLINE void order_pair(item_run *run, uint first, uint second, bool is_allowed) {
    run_key left = run->keys[first], right = run->keys[second];
    run_value left_value = run->values[first], right_value = run->values[second];
    bool swaps = is_allowed & RUN_GOES_BEFORE(right, left);
    run->keys[first] = swaps ? right : left;
    run->keys[second] = swaps ? left : right;
    run->values[first] = swaps ? right_value : left_value;
    run->values[second] = swaps ? left_value : right_value;
}

#if !HAS_USER_ORDER && IS_BARE
/* Orders each item whose index has `side` for `bit` with the one `gap` after it. */
INLINE void order_across(item_run *run, uint bit, uint side, uint gap) {
    UNROLL
    for (uint i = 0; i < RUN_LENGTH; i++)
        if (i + gap < RUN_LENGTH && (i & bit) == side)
            order_pair(run, i, i + gap, true);
}

/* Spelled out, because compilers give up on unrolling the nested loops. */
#define ORDER_STEP(bit, span)                                                                                \
    if ((span) > (bit) && (span) - (bit) < RUN_LENGTH)                                                       \
    order_across(run, bit, bit, (span) - (bit))
#define ORDER_PHASE(bit)                                                                                     \
    order_across(run, bit, 0, bit);                                                                          \
    ORDER_STEP(bit, 32);                                                                                     \
    ORDER_STEP(bit, 16);                                                                                     \
    ORDER_STEP(bit, 8);                                                                                      \
    ORDER_STEP(bit, 4);                                                                                      \
    ORDER_STEP(bit, 2)

/* Sorts the first `count` of up to 64 items, by Batcher's merge exchange. */
INLINE void sort_run(item_run *run, uint count) {
    UNROLL
    for (uint i = 0; i < RUN_LENGTH; i++)
        run->keys[i] = i < count ? run->keys[i] : RUN_LAST_KEY;
    ORDER_PHASE(32);
    ORDER_PHASE(16);
    ORDER_PHASE(8);
    ORDER_PHASE(4);
    ORDER_PHASE(2);
    ORDER_PHASE(1);
}
#else
/* Sorts the first `count` items. Swapping only neighbours keeps it stable. */
INLINE void sort_run(item_run *run, uint count) {
    UNROLL
    for (uint round = 0; round < RUN_LENGTH; round++) {
        UNROLL
        for (uint i = 0; i + 1 < RUN_LENGTH; i++)
            if (i % 2 == round % 2)
                order_pair(run, i, i + 1, i + 1 < count);
    }
}
#endif

#endif
