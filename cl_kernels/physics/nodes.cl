/* The nodes of a tree over bodies, and how its sorted keys lead to them. */
#ifndef CLADE_KERNELS_PHYSICS_NODES_CL
#define CLADE_KERNELS_PHYSICS_NODES_CL

#include "lib/search.cl"
#include "physics/common.cl"

/* A cld_node, as whole vectors. */
typedef struct tree_node {
    uint4 lower, upper;
} tree_node;

/* Equal keys go on with their positions; outside the array there is nothing in common. */
static int common_bits(global const ulong *keys, int count, int i, int j) {
    if (j < 0 || j >= count)
        return -1;
    ulong difference = keys[i] ^ keys[j];
    return difference ? (int)clz(difference) : 64 + clz(i ^ j);
}

/* The largest node that starts at leaf `first`. */
static uint node_from(global const ulong *keys, int count, int first) {
    bool is_leaf = common_bits(keys, count, first, first + 1) <= common_bits(keys, count, first, first - 1);
    return is_leaf ? first : count + first;
}

/* CLD_TREE_END if the tree has no body of that scene. */
static uint scene_root(global const ulong *keys, uint count, uint scene, uint scene_bits) {
    uint shift = 63 - scene_bits, first = 0;
    if (scene > 0)
        COUNT_BEFORE(first, i, count, keys[i] >> shift < scene);
    bool has_scene = scene >> scene_bits == 0 && first < count && keys[first] >> shift == scene;
    return has_scene ? node_from(keys, count, first) : CLD_TREE_END;
}

#endif
