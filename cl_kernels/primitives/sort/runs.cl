/* The parts of a merge sort that work on one work-item's run. They need no sentinel, so every key is allowed.
 * Takes RUN_LENGTH. Runs hold elements and values unless RUN_KEY, RUN_VALUE, RUN_HAS_VALUES and
 * RUN_GOES_BEFORE say otherwise. */
#ifndef CLADE_KERNELS_SORT_RUNS_CL
#define CLADE_KERNELS_SORT_RUNS_CL

#include "primitives/sort/order.cl"

#ifndef RUN_KEY
#define RUN_KEY element_t
#define RUN_VALUE value_t
#define RUN_HAS_VALUES HAS_VALUES
#define RUN_GOES_BEFORE goes_before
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

/* Sorts the first `count` items. Swapping only neighbours keeps it stable. */
INLINE void sort_run(item_run *run, uint count) {
    UNROLL
    for (uint round = 0; round < RUN_LENGTH; round++) {
        UNROLL
        for (uint i = 0; i + 1 < RUN_LENGTH; i++) {
            if (i % 2 != round % 2)
                continue;
            run_key left = run->keys[i], right = run->keys[i + 1];
            bool swaps = (i + 1 < count) & RUN_GOES_BEFORE(right, left);
            run->keys[i] = swaps ? right : left;
            run->keys[i + 1] = swaps ? left : right;
            if (RUN_HAS_VALUES) {
                run_value left_value = run->values[i], right_value = run->values[i + 1];
                run->values[i] = swaps ? right_value : left_value;
                run->values[i + 1] = swaps ? left_value : right_value;
            }
        }
    }
}

#endif
