/* The parameters that the host passes to the primitives' kernels. Positions count elements. */
#ifndef CLADE_KERNELS_PRIMITIVES_PARAMS_H
#define CLADE_KERNELS_PRIMITIVES_PARAMS_H

#include "lib/faults.h"
#include "lib/shared.h"

typedef struct cld_span {
    cld_u64 first;
    cld_u64 live_index;
    cld_u32 capacity;
    cld_u32 has_live_count;
} cld_span;

/* Where each array of a call starts in its buffer. The input decides the length; the keys may have their own.
 */
typedef struct cld_arrays {
    cld_span input, keys;
    cld_u64 values, output, second_output, count;
} cld_arrays;

/* Where a value lies relative to a condition's interval. */
enum {
    CLD_BELOW = 1,
    CLD_INSIDE = 2,
    CLD_ABOVE = 4,
};

typedef struct cld_condition {
    cld_u64 lower, upper; /* bits */
    cld_u32 accepted;     /* neighbouring places */
    cld_u32 is_negated;
} cld_condition;

/* What a fold does with its terms. Macros, because kernels choose by #if. */
#define CLD_ADD 0
#define CLD_EXTREME 1
#define CLD_USER_OPERATOR 2

/* What decides that a selection keeps an element. */
#define CLD_BY_MASK 0
#define CLD_BY_CONDITION 1
#define CLD_BY_CHANGE 2

enum {
    CLD_SCAN_FAN_BITS = 5, /* a sum of a scan's tree covers 32 of the level below */
    CLD_SUMS_OFFSET = 32,  /* words before the tree, of which the first counts work-groups */
    CLD_TOP_DIGIT_BITS = 11,
};

/* What a top-k knows after each digit. */
typedef struct cld_top_state {
    cld_u64 threshold; /* the digits of the k-th rank so far, then ones */
    cld_u32 wanted;    /* of the ranks that begin with those digits */
    cld_u32 is_final;
} cld_top_state;

typedef struct cld_scan_params {
    cld_arrays arrays;
    cld_condition condition;
    cld_u32 level;                /* of a scan's tree, or a top-k's digit */
    cld_u32 tiles;                /* of a scan in all, or of each chunk of a reduction */
    cld_u32 first_sum, sum_count; /* what a later launch of a reduction takes */
    cld_u32 k;
    cld_u32 counts_arrivals; /* a reduction in one launch, in the first word of the scratch */
} cld_scan_params;

typedef struct cld_permute_params {
    cld_arrays arrays;
    cld_u32 output_length;
    cld_u32 clears; /* the claims, before they are made */
} cld_permute_params;

typedef struct cld_bound_params {
    cld_arrays arrays;
    cld_u32 levels, nodes; /* of the index; 0 without one */
} cld_bound_params;

/* At one level of the index over `count` elements. */
#define CLD_INDEX_NODES(count, fan_bits, level)                                                              \
    ((cld_u32)((cld_u64)(count) >> ((level) + 1) * (fan_bits)) + 1)

typedef struct cld_histogram_params {
    cld_arrays arrays;
    cld_u64 lower, upper; /* bits; both belong to the range if includes_upper */
    /* Bins per unit. Integers: a whole part, then 128 bits of fraction. Floats: the bits of the bins per
     * shrunk unit, then those of the factor that shrinks. */
    cld_u64 scale[3];
    cld_u32 bins;
    cld_u32 includes_upper;
} cld_histogram_params;

#ifdef __OPENCL_C_VERSION__
INLINE uint live_count(cld_span span, global const uint *live) {
    return span.has_live_count ? min(span.capacity, live[span.live_index]) : span.capacity;
}

INLINE void report_overflow(cld_span span, global const uint *live, global uint *faults) {
    if (span.has_live_count && faults && get_global_id(0) == 0 && live[span.live_index] > span.capacity)
        atomic_or(faults, CLD_FAULT_LIVE_COUNT);
}

/* How many of `count` elements lie in the `size` positions from `start`. */
INLINE uint count_within(ulong count, ulong start, ulong size) {
    return start < count ? (uint)min(count - start, size) : 0;
}
#endif

#endif
