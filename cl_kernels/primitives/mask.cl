/* Predicate mask. Takes WORKGROUP_SIZE, ITEMS, FIELDS_PER_ELEMENT and the defines of key_order.cl. */
#include "lib/key_order.cl"
#include "primitives/params.h"

#define TILE (WORKGROUP_SIZE * ITEMS)

static key_bits comparison_rank(key_bits key) {
    return key_rank(KEY_IS_FLOAT && key == KEY_SIGN ? 0 : key); /* -0 equals +0 */
}

static uint is_accepted(key_bits key, key_bits lower, key_bits upper, uint accepted) {
    key_bits rank = comparison_rank(key);
    uint place = rank < comparison_rank(lower)   ? CLD_BELOW
                 : rank > comparison_rank(upper) ? CLD_ABOVE
                                                 : CLD_INSIDE;
    if (key_is_nan(key) || key_is_nan(lower) || key_is_nan(upper))
        place = CLD_UNORDERED;
    return (place & accepted) != 0;
}

WORKGROUP_KERNEL(WORKGROUP_SIZE)
void mask_elements(global const key_bits *restrict input, global const uint *live, global uint *restrict mask,
                   cld_mask_params params) {
    ulong start = (ulong)get_group_id(0) * TILE;
    uint count = count_within(live_count(params.input, live), start, TILE);
    key_bits lower = (key_bits)params.lower, upper = (key_bits)params.upper;
    input += params.input.first + start * FIELDS_PER_ELEMENT;
    mask += params.mask_first + start;
#if WORKGROUP_SIZE == 1
    for (size_t i = 0; i < count; i++)
        mask[i] = is_accepted(input[i * FIELDS_PER_ELEMENT], lower, upper, params.accepted);
#else
    /* All loads are under way before the first is used. */
    key_bits keys[ITEMS];
    UNROLL
    for (uint item = 0; item < ITEMS; item++) {
        size_t i = item * WORKGROUP_SIZE + (uint)get_local_id(0);
        keys[item] = i < count ? input[i * FIELDS_PER_ELEMENT] : 0;
    }
    UNROLL
    for (uint item = 0; item < ITEMS; item++) {
        uint i = item * WORKGROUP_SIZE + (uint)get_local_id(0);
        if (i < count)
            mask[i] = is_accepted(keys[item], lower, upper, params.accepted);
    }
#endif
}
