/* The last step of the radix sort: each leaf is sorted by one work-group, into the caller's array.
 * Takes IS_SERIAL, WORKGROUP_SIZE and the defines of the files that it includes. */
#include "lib/lanes.cl"
#include "primitives/sort/radix_tables.cl"

#if IS_SERIAL
#include "primitives/sort/radix_leaf_serial.cl"
#else
#include "primitives/sort/radix_leaf_group.cl"
#endif

#define COPY_BATCH 8

INLINE void copy_leaf(item_source source, item_sink output, uint count) {
    for (uint first = fresh_local_id(); first < count; first += COPY_BATCH * WORKGROUP_SIZE) {
        element_t keys[COPY_BATCH];
        value_t values[COPY_BATCH];
        UNROLL
        for (uint item = 0; item < COPY_BATCH; item++) {
            uint i = min(first + item * WORKGROUP_SIZE, count - 1);
            keys[item] = source.keys[i];
            values[item] = HAS_VALUES ? source.values[i] : 0;
        }
        UNROLL
        for (uint item = 0; item < COPY_BATCH; item++) {
            uint i = first + item * WORKGROUP_SIZE;
            if (i < count) {
                output.keys[i] = keys[item];
                if (HAS_VALUES)
                    output.values[i] = values[item];
            }
        }
    }
}

WORKGROUP_KERNEL(WORKGROUP_SIZE)
void sort_leaves(RADIX_PARAMETERS) {
    local leaf_memory memory;
    const radix_state sort = RADIX_STATE;
    for (uint index = get_group_id(0), leaves = tables[CLD_LEAF_COUNT]; index < leaves;
         index += get_num_groups(0)) {
        cld_leaf leaf = leaves_of(&sort)[index];
        item_sink data = sink_at(sort.data, leaf.start), spare = sink_at(sort.spare, leaf.start);
        if (leaf.scale == 0)
            copy_leaf(as_source(spare), data, leaf.count);
        else
            sort_leaf(&memory, leaf, data, spare);
        local_barrier();
    }
}
