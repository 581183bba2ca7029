/* Writes 1 or 0 for each element. */
#include "primitives/condition.cl"
#include "primitives/elementwise.cl"

WORKGROUP_KERNEL(WORKGROUP_SIZE)
void mask_elements(ARRAY_PARAMETERS, cld_scan_params params) {
    OPEN_ARRAYS(arrays, params.arrays);
    FOR_EACH_OF_TILE(input_t, element, index, arrays.length, arrays.input[index],
                     arrays.output[index] = meets(params.condition, element, (uint)index));
}
