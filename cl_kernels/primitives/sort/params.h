/* What the host and the sorts' kernels share. Positions count elements. */
#ifndef CLADE_KERNELS_SORT_PARAMS_H
#define CLADE_KERNELS_SORT_PARAMS_H

#include "primitives/params.h"

typedef struct cld_block_sort_params {
    cld_span keys;
    cld_u64 values_first;
    cld_u32 ends_in_spare;
    cld_u32 run_length;
} cld_block_sort_params;

typedef struct cld_merge_params {
    cld_span a, b;
    cld_u64 a_values_first, b_values_first;
    cld_u64 output_first, output_values_first;
    /* 0: merge a with b. Else a power of two: a and b are one array of sorted runs, merged in twos or fours.
     */
    cld_u32 tiles_per_run;
    cld_u32 padding;
} cld_merge_params;

/* A range of the array that is too long for one work-group, and whose keys agree above their next digit. The
 * list of a level holds a copy for each chunk of the range. */
typedef struct cld_bucket {
    CLD_ALIGNED(16) cld_u32 start;
    cld_u32 count;
    cld_u32 first_chunk;
    cld_u32 shift; /* of the digit */
    cld_u32 is_in_spare;
    cld_u32 padding;
    cld_u32 varying[2]; /* in the first copy, once counted: the bits that differ among the ranks */
} cld_bucket;

#define CLD_PLACE_BITS 18 /* which leaves room for 8,192 bins */

/* A range that one work-group sorts into the caller's array. */
typedef struct cld_leaf {
    CLD_ALIGNED(16) cld_u64 lowest; /* no rank is lower */
    cld_u32 start, count;
    cld_u32 is_in_spare;
    /* The top 32 bits of (rank - lowest) << stretch, plus position * spread, are a fraction; times `scale` it
     * is a bin, with CLD_PLACE_BITS below the point. A scale of 0 means that the range is in order already.
     */
    cld_u32 stretch, spread, scale;
} cld_leaf;

/* The first words of the radix sort's tables. */
enum {
    CLD_LEAF_COUNT,
    CLD_HAS_BAD_SEGMENTS,
    CLD_ARE_LEVELS_FINISHED,
    CLD_CHUNK_COUNTS, /* one for each level */
    CLD_STEP_COUNTERS = 96,
    CLD_STEP_COUNTERS_PER_LEVEL = 6,
    CLD_RADIX_COUNTERS = 256,
};

typedef struct cld_radix_params {
    cld_span keys, segments;
    cld_u64 values_first;
    /* Where each table starts, in words. The buckets and totals of odd and even levels take turns. */
    cld_u64 leaves, buckets[2], totals[2], chunk_rows, tile_rows;
    cld_u32 level;
    cld_u32 tiles_per_chunk, chunk_size;
    cld_u32 leaf_capacity;
    cld_u32 shared_leaf_capacity; /* of a leaf that has several bins */
    cld_u32 segments_per_group;
    cld_u32 first_digit_bits, levels;
    cld_u32 samples_keys, padding;
} cld_radix_params;

#endif
