/* The shapes that the built-in kernels take on each kind of device. */
#ifndef CLADE_RUNTIME_TUNING_H
#define CLADE_RUNTIME_TUNING_H

#include <clade/runtime.h>

enum {
    CLD_LEAST_WORKGROUP_SIZE = 8 /* of a schedule that is not serial */
};

/* Work-group sizes are powers of two. Items are per work-item; they drop two at a time until the tile fits.
 */
typedef struct cld_tile_shape {
    uint32_t workgroup_size, items;
} cld_tile_shape;

typedef struct cld_radix_tuning {
    uint32_t least_count; /* below it, the merge sort is faster; 0: always */
    cld_tile_shape split;
    cld_tile_shape leaf; /* an even number of items */
    uint32_t swap_rounds;
    uint32_t refinements;      /* of a crowded leaf's bins */
    cld_tile_shape long_split; /* optional: from long_split_count on */
} cld_radix_tuning;

typedef struct cld_tuning {
    bool serial; /* one work-item to a group, no barriers */
    bool has_ptx;
    bool starts_unflushed; /* the driver starts each command as it is queued, so a flush only costs time */
    bool has_fence;        /* across work-groups, which OpenCL 1.2 does not promise */
    uint32_t max_workgroup_size;
    uint32_t max_local_memory;
    uint32_t transfer_threads; /* 0: the driver copies host memory itself */
    cld_tile_shape elementwise, search;
    uint32_t index_node_bytes; /* of a search's index: 16, 32 or 64 */
    uint32_t indexed_needles;  /* from here on, the index repays its launch */
    cld_tile_shape counting;   /* for histograms */
    uint32_t counting_groups_per_unit;

    cld_tile_shape scan;      /* an odd number of items, for groups */
    cld_tile_shape wide_scan; /* optional: for items of more than a word */
    uint32_t select_items;    /* optional: fewer, where the marks take registers too */
    uint32_t scan_bytes;      /* of items or sums, per work-item */
    bool looks_back;          /* a scan is one launch, whose tiles wait for each other */
    bool reverses_tiles;      /* tests set it, so that every wait is in vain */
    uint32_t polls;
    uint32_t most_cleaning_tiles; /* with has_fence: up to here, the last tile saves a launch */

    cld_tile_shape reduce;
    uint32_t least_chunk_tiles, most_chunk_tiles;
    uint32_t reduce_chunks_per_unit;

    /* These have an odd number of items. */
    cld_tile_shape merge, short_merge, segments;
    uint32_t short_merge_count; /* up to here, launches and latency count for more than throughput */

    uint32_t single_run_count; /* up to here, one work-group beats a second launch */
    uint32_t all_runs_count;   /* up to here, searching each key in every run beats rounds */
    uint32_t four_runs_count;  /* from here on, merging four runs at once repays its longer search */

    cld_radix_tuning radix[2][2]; /* by [must be stable][has 8-byte keys] */
    uint32_t long_split_count;
    uint32_t spare_level_count; /* from here on, longer runs are worth one more level; 0: never */
    uint32_t sampled_count;     /* from here on, a sort with that level picks its first digit from a sample */
    /* With has_fence, one launch runs all the levels up to here, and beyond it those that only skew reaches.
     */
    uint32_t joined_levels_count;
    uint32_t counter_copies;
    uint32_t radix_chunks_per_unit;
    uint32_t deep_level_groups_per_unit; /* for the levels that only skewed keys reach */
} cld_tuning;

/* Replaces CLADE_PROFILE_AUTO by the variable CLADE_PROFILE, else by `fallback`. */
clade_status cld_resolve_profile(clade_profile wanted, clade_profile fallback, clade_profile *profile);

/* The row for the device's profile and vendor, within the device's limits. */
cld_tuning cld_tuning_for(const clade_device_info *info);

/* For a kernel that turns out too large for the device. Gives false if nothing is left to halve. */
bool cld_tuning_shrink(cld_tuning *tuning);

#endif
