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

#ifdef __OPENCL_C_VERSION__
INLINE uint live_count(cld_span span, global const uint *live) {
    return span.has_live_count ? min(span.capacity, live[span.live_index]) : span.capacity;
}

/* How many of `count` elements lie in the `size` positions from `start`. */
INLINE uint count_within(ulong count, ulong start, ulong size) {
    return start < count ? (uint)min(count - start, size) : 0;
}
#endif

#endif
