/* Lower and upper bound. The input holds the needles, and the keys are the sorted array. Takes IS_UPPER. */
#include "primitives/arrays.cl"
#include "primitives/sort/order.cl"

/* A work-item's searches go in step, so that their loads overlap. */
WORKGROUP_KERNEL(WORKGROUP_SIZE)
void find_bounds(ARRAY_PARAMETERS, cld_arrays params) {
    OPEN_ARRAYS(arrays, params);
    global const element_t *sorted = (global const element_t *)arrays.keys;
    ulong start = (ulong)get_group_id(0) * TILE;
    uint present = count_within(arrays.length, start, TILE), found[ITEMS] = {0};
    element_t needles[ITEMS];
    if (present == 0)
        return;
    FOR_EACH_ITEM (item, i, present)
        needles[item] = ((global const element_t *)arrays.input)[start + min((uint)i, present - 1)];
    for (uint left = arrays.keys_length; left > 0; left /= 2) {
        UNROLL
        for (uint item = 0; item < ITEMS; item++)
            found[item] +=
                precedes(sorted[found[item] + left / 2], needles[item], IS_UPPER) ? left - left / 2 : 0;
    }
    FOR_EACH_ITEM (item, i, present)
        if (IS_PRESENT(i))
            arrays.output[start + i] = found[item];
}
