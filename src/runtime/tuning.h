/* The shapes that the built-in kernels take on each kind of device. */
#ifndef CLADE_RUNTIME_TUNING_H
#define CLADE_RUNTIME_TUNING_H

#include <clade/runtime.h>

/* Work-group sizes are powers of two. */
typedef struct cld_tuning {
    bool serial; /* one work-item to a group, no barriers */
    uint32_t max_workgroup_size;
    uint32_t max_local_memory;
    uint32_t workgroup_size; /* for kernels that have no entry of their own */
    uint32_t mask_items;     /* per work-item, as are the other items */
    uint32_t scan_items;
    uint32_t scan_chunks_per_unit;
    uint32_t scan_single_chunk_count; /* up to here, one work-group beats a second launch */
    uint32_t block_sort_workgroup_size;
    uint32_t merge_workgroup_size;
    uint32_t merge_max_items;
    uint32_t merge_max_bytes; /* of keys and values per work-item */
} cld_tuning;

/* Replaces CLADE_PROFILE_AUTO by the variable CLADE_PROFILE, else by `fallback`. */
clade_status cld_resolve_profile(clade_profile wanted, clade_profile fallback, clade_profile *profile);

/* The row for the device's profile and vendor, within the device's limits. */
cld_tuning cld_tuning_for(const clade_device_info *info);

#endif
