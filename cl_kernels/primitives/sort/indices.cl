/* Numbers the keys of an argsort. Takes WORKGROUP_SIZE and ITEMS. */
#include "primitives/sort/params.h"

WORKGROUP_KERNEL(WORKGROUP_SIZE)
void write_indices(global uint *indices, global const uint *live, cld_block_sort_params params) {
    ulong start = (ulong)get_group_id(0) * (WORKGROUP_SIZE * ITEMS);
    uint count = count_within(live_count(params.keys, live), start, WORKGROUP_SIZE * ITEMS);
    for (uint i = get_local_id(0); i < count; i += WORKGROUP_SIZE)
        indices[params.values_first + start + i] = (uint)start + i;
}
