/* Gather and scatter. The input holds the indices, and the keys are the elements that move. */
#include "primitives/elementwise.cl"

INLINE bool is_within(const call_arrays *arrays, uint index, uint length) {
    if (index >= length)
        atomic_or(arrays->faults, CLD_FAULT_INDEX);
    return index < length;
}

#if IS_GATHER
WORKGROUP_KERNEL(WORKGROUP_SIZE)
void gather(ARRAY_PARAMETERS, cld_permute_params params) {
    OPEN_ARRAYS(arrays, params.arrays);
    FOR_EACH_OF_TILE(uint, from, index, arrays.length, arrays.input[index], {
        keys_t element[1] = {0};
        if (is_within(&arrays, from, arrays.keys_length))
            element[0] = arrays.keys[from];
        ((global keys_t *)arrays.output)[index] = element[0];
    });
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
    FOR_EACH_OF_TILE(uint, to, index, min(arrays.length, arrays.keys_length), arrays.input[index], {
        if (is_within(&arrays, to, params.output_length) && (!scratch || scratch[to] == index))
            ((global keys_t *)arrays.output)[to] = arrays.keys[index];
    });
}
#endif
