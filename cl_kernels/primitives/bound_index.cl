/* An index over a sorted array. Each step of a binary search waits for another cache line, whereas a node
 * here is one vector of FAN ranks. Level l has the last of every FAN^l elements, and level 1 comes first in
 * the scratch. Takes FAN_BITS, from 2 to 4, and the vector type NODE. */
#ifndef CLADE_KERNELS_PRIMITIVES_BOUND_INDEX_CL
#define CLADE_KERNELS_PRIMITIVES_BOUND_INDEX_CL

#include "primitives/arrays.cl"
#include "primitives/sort/order.cl"

#define FAN (1U << FAN_BITS)

INLINE uint nodes_at(cld_bound_params params, uint level) {
    return CLD_INDEX_NODES(params.arrays.keys.capacity, FAN_BITS, level);
}

/* The last element stands in for those past the end. */
WORKGROUP_KERNEL(WORKGROUP_SIZE)
void write_index(ARRAY_PARAMETERS, cld_bound_params params) {
    OPEN_ARRAYS(arrays, params.arrays);
    global const element_t *sorted = (global const element_t *)arrays.keys;
    ulong start = (ulong)get_group_id(0) * TILE;
    uint present = arrays.keys_length > 0 ? count_within((ulong)params.nodes * FAN, start, TILE) : 0;
    for (uint i = get_local_id(0); i < present; i += WORKGROUP_SIZE) {
        ulong place = start + i;
        uint level = 1;
        for (; place / FAN >= nodes_at(params, level); level++)
            place -= (ulong)nodes_at(params, level) * FAN;
        place = min((place + 1) << level * FAN_BITS, (ulong)arrays.keys_length) - 1;
        ((global key_bits *)scratch)[start + i] = element_rank(sorted[place]);
    }
}

#define ADD_HALVES(vector) ((vector).lo + (vector).hi)

/* Vectors compare to -1 or 0. */
INLINE uint count_in_node(NODE ranks, key_bits rank) {
#define PRECEDING (IS_UPPER ? ranks <= rank : ranks < rank)
#if FAN == 16
    int4 quarters = convert_int4(ADD_HALVES(ADD_HALVES(PRECEDING)));
#elif FAN == 8
    int4 quarters = convert_int4(ADD_HALVES(PRECEDING));
#else
    int4 quarters = convert_int4(PRECEDING);
#endif
    return opaque(-ADD_HALVES(ADD_HALVES(quarters)));
}

/* Leaves each bound among the FAN places from `found` on. The array is not empty. */
INLINE void descend_index(const call_arrays *arrays, cld_bound_params params, const element_t needles[ITEMS],
                          uint found[ITEMS]) {
    key_bits ranks[ITEMS];
    FOR_EACH_SEARCH (item)
        ranks[item] = element_rank(needles[item]);
    global const NODE *nodes = (global const NODE *)arrays->scratch + params.nodes;
    for (uint level = params.levels; level > 0; level--) {
        nodes -= nodes_at(params, level);
        FOR_EACH_SEARCH (item)
            found[item] = FAN * min(found[item] + count_in_node(nodes[found[item] / FAN], ranks[item]),
                                    arrays->keys_length >> level * FAN_BITS);
    }
}

#endif
