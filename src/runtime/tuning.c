#include "runtime/tuning.h"

#include "runtime/discovery.h"
#include "runtime/error.h"

#include <stdlib.h>
#include <string.h>

enum {
    ANY_VENDOR = 0,
    KIB = 1024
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
      .workgroup_size = 256,
      .mask_items = 4,
      .scan_items = 11,
      .scan_chunks_per_unit = 8,
      .scan_single_chunk_count = 8192,
      .block_sort_workgroup_size = 256,
      .merge_workgroup_size = 256,
      .merge_max_items = 23,
      .merge_max_bytes = 184}},
    {CLADE_PROFILE_GPU,
     ANY_VENDOR,
     {.max_workgroup_size = 256,
      .max_local_memory = 32 * KIB,
      .workgroup_size = 256,
      .mask_items = 4,
      .scan_items = 7,
      .scan_chunks_per_unit = 8,
      .scan_single_chunk_count = 4096,
      .block_sort_workgroup_size = 256,
      .merge_workgroup_size = 128,
      .merge_max_items = 11,
      .merge_max_bytes = 88}},
    {CLADE_PROFILE_CPU,
     ANY_VENDOR,
     {.serial = true,
      .max_workgroup_size = 1,
      .max_local_memory = 32 * KIB,
      .workgroup_size = 1,
      .mask_items = 16384,
      .scan_items = 256,
      .scan_chunks_per_unit = 4,
      .scan_single_chunk_count = 65536,
      .block_sort_workgroup_size = 1,
      .merge_workgroup_size = 1,
      .merge_max_items = 8192,
      .merge_max_bytes = 256 * KIB}},
    {CLADE_PROFILE_MINIMAL,
     ANY_VENDOR,
     {.max_workgroup_size = 32,
      .max_local_memory = 16 * KIB,
      .workgroup_size = 32,
      .mask_items = 4,
      .scan_items = 3,
      .scan_chunks_per_unit = 4,
      .scan_single_chunk_count = 96,
      .block_sort_workgroup_size = 32,
      .merge_workgroup_size = 32,
      .merge_max_items = 5,
      .merge_max_bytes = 80}},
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
    size_t row = 0;
    while (rows[row].profile != info->profile ||
           (rows[row].vendor_id != ANY_VENDOR && rows[row].vendor_id != info->vendor_id))
        row++;
    cld_tuning tuning = rows[row].tuning;
    while (tuning.max_workgroup_size > 1 && (tuning.max_workgroup_size > info->max_workgroup_size ||
                                             tuning.max_workgroup_size > info->max_workgroup_side[0]))
        tuning.max_workgroup_size /= 2;
    if (tuning.max_local_memory > info->local_memory_size)
        tuning.max_local_memory = (uint32_t)info->local_memory_size;
    return tuning;
}
