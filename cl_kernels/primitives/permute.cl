/* Gather and scatter. The input holds the indices, and the keys are the elements that move. */
#include "primitives/elementwise.cl"

INLINE void report_index(global uint *faults, uint is_outside) {
    if (is_outside)
        atomic_or(faults, CLD_FAULT_INDEX);
}

#if IS_GATHER
INLINE keys_t load_or_zero(const call_arrays *arrays, uint index, uint *is_outside) {
    keys_t element[1] = {0};
    *is_outside |= index >= arrays->keys_length;
    return index < arrays->keys_length ? arrays->keys[index] : element[0];
}

WORKGROUP_KERNEL(WORKGROUP_SIZE)
void gather(ARRAY_PARAMETERS, cld_permute_params params) {
    OPEN_ARRAYS(arrays, params.arrays);
    uint is_outside = false;
#if WORKGROUP_SIZE == 1
    /* Checking a whole tile first leaves a loop so short that many of its loads are in flight. */
    size_t start = get_group_id(0) * TILE, end = start + count_within(arrays.length, start, TILE);
    uint highest = 0;
    for (size_t i = start; i < end; i++)
        highest = max(highest, arrays.input[i]);
    if (highest < arrays.keys_length) {
        for (size_t i = start; i < end; i++)
            ((global keys_t *)arrays.output)[i] = arrays.keys[arrays.input[i]];
        return;
    }
#endif
    FOR_EACH_OF_TILE(uint, from, index, arrays.length, arrays.input[index],
                     ((global keys_t *)arrays.output)[index] = load_or_zero(&arrays, from, &is_outside));
    report_index(faults, is_outside);
}
#else
/* Where indices may repeat, the scratch holds the last element that is bound for each place. */
WORKGROUP_KERNEL(WORKGROUP_SIZE)
void claim_places(ARRAY_PARAMETERS, cld_permute_params params) {
    OPEN_ARRAYS(arrays, params.arrays);
    FOR_EACH_OF_TILE(uint, to, index, min(arrays.length, arrays.keys_length), arrays.input[index], {
        if (to < params.output_length && params.clears)
            atomic_and(scratch + to, 0);
        else if (to < params.output_length)
            atomic_max(scratch + to, (uint)index);
    });
}

WORKGROUP_KERNEL(WORKGROUP_SIZE)
void scatter(ARRAY_PARAMETERS, cld_permute_params params) {
    OPEN_ARRAYS(arrays, params.arrays);
    uint is_outside = false;
    FOR_EACH_OF_TILE(uint, to, index, min(arrays.length, arrays.keys_length), arrays.input[index], {
        is_outside |= to >= params.output_length;
        if (to < params.output_length && (!scratch || scratch[to] == index))
            ((global keys_t *)arrays.output)[to] = arrays.keys[index];
    });
    report_index(faults, is_outside);
}
#endif
