/* The parameters that the host passes to the primitives' kernels. Positions count elements. */
#ifndef CLADE_KERNELS_PRIMITIVES_PARAMS_H
#define CLADE_KERNELS_PRIMITIVES_PARAMS_H

#include "lib/shared.h"

typedef struct cld_span {
    cld_u64 first;
    cld_u64 live_index;
    cld_u32 capacity;
    cld_u32 has_live_count;
} cld_span;

/* Where a value lies relative to a mask's interval. */
enum {
    CLD_BELOW = 1,
    CLD_INSIDE = 2,
    CLD_ABOVE = 4,
    CLD_UNORDERED = 8
};

typedef struct cld_mask_params {
    cld_span input; /* `first` counts fields */
    cld_u64 mask_first;
    cld_u64 lower, upper; /* bits */
    cld_u32 accepted;     /* the places that give 1 */
    cld_u32 padding;
} cld_mask_params;

typedef struct cld_scan_params {
    cld_span terms;
    cld_u64 output_first;
    cld_u64 input_first, count_first; /* of a compaction */
    cld_u32 chunks;
    cld_u32 is_inclusive;
} cld_scan_params;

typedef struct cld_block_sort_params {
    cld_span keys;
    cld_u64 values_first;
    cld_u32 ends_in_spare;
    cld_u32 padding;
} cld_block_sort_params;

typedef struct cld_merge_params {
    cld_span a, b;
    cld_u64 a_values_first, b_values_first;
    cld_u64 output_first, output_values_first;
    /* 0: merge a with b. Else a power of two: a and b are one array of sorted runs, merged two by two. */
    cld_u32 tiles_per_run;
    cld_u32 padding;
} cld_merge_params;

#ifdef __OPENCL_C_VERSION__
static uint live_count(cld_span span, global const uint *live) {
    return span.has_live_count ? min(span.capacity, live[span.live_index]) : span.capacity;
}

/* How many of `count` elements lie in the `size` positions from `start`. */
static uint count_within(ulong count, ulong start, ulong size) {
    return start < count ? (uint)min(count - start, size) : 0;
}
#endif

#endif
