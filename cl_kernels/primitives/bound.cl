/* Lower and upper bound. The input holds the needles, and the keys are the sorted array. Takes IS_UPPER, and,
 * for a built-in order, the defines of its index. */
#include "primitives/arrays.cl"
#include "primitives/sort/order.cl"

/* A work-item's searches go in step, so that their loads overlap. A processor does that by itself. */
#if WORKGROUP_SIZE == 1
#define FOR_EACH_SEARCH(item)                                                                                \
    NO_UNROLL                                                                                                \
    for (uint item = 0; item < ITEMS; item++)
#else
#define FOR_EACH_SEARCH(item)                                                                                \
    UNROLL                                                                                                   \
    for (uint item = 0; item < ITEMS; item++)
#endif

#if !HAS_USER_ORDER
#include "primitives/bound_index.cl"
#endif

WORKGROUP_KERNEL(WORKGROUP_SIZE)
void find_bounds(ARRAY_PARAMETERS, cld_bound_params params) {
    OPEN_ARRAYS(arrays, params.arrays);
    global const element_t *sorted = (global const element_t *)arrays.keys;
    ulong start = (ulong)get_group_id(0) * TILE;
    uint present = count_within(arrays.length, start, TILE), found[ITEMS] = {0}, left = arrays.keys_length;
    element_t needles[ITEMS];
    if (present == 0)
        return;
    FOR_EACH_ITEM (item, i, present)
        needles[item] = ((global const element_t *)arrays.input)[start + min((uint)i, present - 1)];
#if !HAS_USER_ORDER
    if (params.levels > 0 && left >= FAN) {
        descend_index(&arrays, params, needles, found);
        left = FAN - 1;
        /* The last stretch may be short, so it borrows from the one before. */
        FOR_EACH_SEARCH (item) {
            found[item] = min(found[item], arrays.keys_length - left);
            prefetch_line(sorted + found[item]);
            prefetch_line(sorted + found[item] + left - 1);
        }
    }
#endif
    for (; left > 0; left /= 2)
        FOR_EACH_SEARCH (item)
            found[item] += (left - left / 2) &
                           opaque(0U - precedes(sorted[found[item] + left / 2], needles[item], IS_UPPER));
    FOR_EACH_ITEM (item, i, present)
        if (IS_PRESENT(i))
            arrays.output[start + i] = found[item];
}
