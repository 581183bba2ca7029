#include "runtime/tuning.h"

#include "runtime/discovery.h"
#include "runtime/error.h"

#include <stdlib.h>
#include <string.h>

enum {
    ANY_VENDOR = 0,
    KIB = 1024,
    LEAST_LOCAL_MEMORY = 8 * KIB
};

/* The first row that matches wins. Only NVIDIA's and the CPU's were measured. */
static const struct {
    clade_profile profile;
    uint32_t vendor_id;
    cld_tuning tuning;
} rows[] = {
    {CLADE_PROFILE_GPU,
     CLD_VENDOR_NVIDIA,
     {.max_workgroup_size = 512,
      .max_local_memory = 48 * KIB,
      .elementwise = {256, 4},
      .search = {256, 2},
      .index_node_bytes = 32,
      .indexed_needles = 3 << 17,
      .counting = {512, 8},
      .counting_groups_per_unit = 4,
      .scan = {256, 47},
      .wide_scan = {128, 45},
      .select_items = 39,
      .scan_bytes = 360,
      .looks_back = true,
      .polls = 1000,
      .reduce = {512, 8},
      .least_chunk_tiles = 4,
      .most_chunk_tiles = 8,
      .reduce_chunks_per_unit = 16,
      .has_ptx = true,
      .starts_unflushed = true,
      .has_fence = true,
      .most_cleaning_tiles = 2000,
      .transfer_threads = 6,
      .merge = {256, 23},
      .short_merge = {512, 11},
      .segments = {128, 13},
      .short_merge_count = 1 << 21,
      .single_run_count = 1500,
      .all_runs_count = 1 << 16,
      .four_runs_count = 3 << 22,
      .radix = {{{3 << 18, {256, 32}, {128, 36}, 6, 0, {512, 22}},
                 {1 << 19, {256, 22}, {128, 36}, 6, 0, {512, 10}}},
                {{3 << 18, {256, 32}, {128, 36}, 6, 3, {256, 44}},
                 {1 << 19, {256, 22}, {128, 36}, 6, 0, {512, 10}}}},
      .long_split_count = 1 << 26,
      .spare_level_count = 3 << 19,
      .sampled_count = 1 << 23,
      .joined_levels_count = 3 << 20,
      .counter_copies = 2,
      .radix_chunks_per_unit = 4,
      .deep_level_groups_per_unit = 4}},
    {CLADE_PROFILE_GPU,
     ANY_VENDOR,
     {.max_workgroup_size = 256,
      .max_local_memory = 32 * KIB,
      .elementwise = {256, 4},
      .search = {256, 2},
      .index_node_bytes = 32,
      .indexed_needles = 3 << 17,
      .counting = {256, 8},
      .counting_groups_per_unit = 4,
      .scan = {256, 15},
      .scan_bytes = 96,
      .looks_back = true,
      .polls = 100,
      .reduce = {256, 8},
      .least_chunk_tiles = 4,
      .most_chunk_tiles = 16,
      .reduce_chunks_per_unit = 16,
      .transfer_threads = 4,
      .merge = {256, 11},
      .short_merge = {256, 7},
      .segments = {256, 11},
      .short_merge_count = 1 << 17,
      .single_run_count = 1500,
      .all_runs_count = 1 << 14,
      .four_runs_count = 3 << 22,
      .radix = {{{1 << 18, {256, 16}, {256, 26}, 6, 3, {0}}, {1 << 19, {256, 12}, {256, 14}, 4, 3, {0}}},
                {{1 << 19, {256, 12}, {256, 14}, 4, 3, {0}}, {1 << 19, {256, 12}, {256, 10}, 4, 3, {0}}}},
      .counter_copies = 4,
      .radix_chunks_per_unit = 8,
      .deep_level_groups_per_unit = 4}},
    {CLADE_PROFILE_CPU,
     ANY_VENDOR,
     {.serial = true,
      .max_workgroup_size = 1,
      .max_local_memory = 32 * KIB,
      .elementwise = {1, 16384},
      .search = {1, 64},
      .index_node_bytes = 64,
      .indexed_needles = 1 << 12,
      .counting = {1, 16384},
      .counting_groups_per_unit = 4,
      .scan = {1, 65536},
      .reduce = {1, 64},
      .least_chunk_tiles = 256,
      .most_chunk_tiles = 256,
      .reduce_chunks_per_unit = 4,
      .merge = {1, 8192},
      .segments = {1, 256},
      .radix = {{{512, {1, 1 << 22}, {1, 3 << 15}, 0, 0, {0}}, {512, {1, 1 << 22}, {1, 3 << 15}, 0, 0, {0}}},
                {{512, {1, 1 << 22}, {1, 3 << 15}, 0, 0, {0}}, {512, {1, 1 << 22}, {1, 3 << 15}, 0, 0, {0}}}},
      .radix_chunks_per_unit = 4,
      .deep_level_groups_per_unit = 4}},
    {CLADE_PROFILE_MINIMAL,
     ANY_VENDOR,
     {.max_workgroup_size = 32,
      .max_local_memory = 16 * KIB,
      .elementwise = {32, 4},
      .search = {32, 2},
      .index_node_bytes = 32,
      .indexed_needles = 64,
      .counting = {32, 4},
      .counting_groups_per_unit = 4,
      .scan = {32, 3},
      .scan_bytes = 48,
      .reduce = {32, 4},
      .least_chunk_tiles = 1,
      .most_chunk_tiles = 2,
      .reduce_chunks_per_unit = 4,
      .merge = {32, 5},
      .short_merge = {32, 3},
      .segments = {32, 3},
      .short_merge_count = 1000,
      .single_run_count = 96,
      .all_runs_count = 400,
      .four_runs_count = 1500,
      .radix = {{{0, {32, 4}, {32, 6}, 4, 3, {0}}, {0, {32, 4}, {32, 6}, 4, 3, {0}}},
                {{0, {32, 4}, {32, 6}, 4, 3, {0}}, {0, {32, 4}, {32, 6}, 4, 3, {0}}}},
      .spare_level_count = 7000,
      .sampled_count = 14000,
      .counter_copies = 2,
      .radix_chunks_per_unit = 2,
      .deep_level_groups_per_unit = 2}},
};

clade_status cld_resolve_profile(clade_profile wanted, clade_profile fallback, clade_profile *profile) {
    static const char *const names[] = {
        [CLADE_PROFILE_GPU] = "gpu", [CLADE_PROFILE_CPU] = "cpu", [CLADE_PROFILE_MINIMAL] = "minimal"};
    if ((unsigned)wanted > CLADE_PROFILE_MINIMAL)
        return CLD_INVALID("clade_device_create: %d is not a clade_profile", (int)wanted);
    const char *name = getenv("CLADE_PROFILE");
    *profile = wanted == CLADE_PROFILE_AUTO ? fallback : wanted;
    if (wanted != CLADE_PROFILE_AUTO || !name || !*name)
        return CLADE_OK;
    for (*profile = CLADE_PROFILE_GPU; *profile <= CLADE_PROFILE_MINIMAL; ++*profile)
        if (strcmp(name, names[*profile]) == 0)
            return CLADE_OK;
    return CLD_INVALID("CLADE_PROFILE is '%s': use gpu, cpu or minimal", name);
}

cld_tuning cld_tuning_for(const clade_device_info *info) {
    uint32_t widest = info->max_workgroup_size < info->max_workgroup_side[0] ? info->max_workgroup_size
                                                                             : info->max_workgroup_side[0];
    clade_profile profile = widest < CLD_LEAST_WORKGROUP_SIZE ? CLADE_PROFILE_CPU : info->profile;
    uint32_t vendor_id = cld_has_nvidia_driver(info) ? CLD_VENDOR_NVIDIA : ANY_VENDOR;
    size_t row = 0;
    while (rows[row].profile != profile ||
           (rows[row].vendor_id != ANY_VENDOR && rows[row].vendor_id != vendor_id))
        row++;
    cld_tuning tuning = rows[row].tuning;
    while (tuning.max_workgroup_size > widest)
        tuning.max_workgroup_size /= 2;
    if (tuning.max_local_memory > info->local_memory_size)
        tuning.max_local_memory = (uint32_t)info->local_memory_size;
    if (info->type == CLADE_DEVICE_GPU && info->shares_host_memory)
        tuning.transfer_threads = 0;
    return tuning;
}

bool cld_tuning_shrink(cld_tuning *tuning) {
    bool narrows = tuning->max_workgroup_size / 2 >= CLD_LEAST_WORKGROUP_SIZE;
    bool saves_memory = tuning->max_local_memory / 2 >= LEAST_LOCAL_MEMORY;
    tuning->max_workgroup_size /= narrows ? 2 : 1;
    tuning->max_local_memory /= saves_memory ? 2 : 1;
    return narrows || saves_memory;
}
