/* A binary radix tree over the sorted keys (an LBVH). Every node covers a range of leaves, and reads its
 * bounds from a pyramid over those leaves; refitting from below would need work-groups to see each other's
 * writes.
 *
 * Leaves come first, then inner nodes. */
#ifndef CLADE_KERNELS_PHYSICS_TREE_CL
#define CLADE_KERNELS_PHYSICS_TREE_CL

#include "physics/bounds.cl"
#include "physics/nodes.cl"

typedef struct pyramid {
    global const cld_bounds *bounds;
    global const uint *order;
    global const cld_bounds *levels; /* from level 1 up, end to end */
} pyramid;

/* `start` is where the level lies in `levels`. */
static void enclose(cld_bounds *all, pyramid source, uint level, uint start, uint first, uint end) {
    /* Four at a time, so that their loads overlap. */
    for (uint next = first; next < end; next += 4) {
        UNROLL
        for (uint k = 0; k < 4; k++) {
            uint i = min(next + k, end - 1);
            cld_bounds part = level == 0 ? source.bounds[source.order[i]] : source.levels[start + i];
            all->lower = min(all->lower, part.lower);
            all->upper = max(all->upper, part.upper);
        }
    }
}

/* Builds the level above level `phase`, which has `count` entries from `first` on. */
kernel void build_pyramid(global const cld_bounds *bounds, global const uint *order,
                          global cld_bounds *levels, cld_step_params params) {
    uint above = params.phase == 0 ? 0 : params.first + params.count;
    FOR_EACH_ITEM (i, cld_pyramid_size_above(params.count)) {
        cld_bounds all = empty_bounds();
        enclose(&all, (pyramid){bounds, order, levels}, params.phase, params.first, i * CLD_PYRAMID_FAN,
                min((i + 1) * CLD_PYRAMID_FAN, params.count));
        levels[above + i] = all;
    }
}

static cld_bounds range_bounds(pyramid source, uint size, uint first, uint end) {
    cld_bounds all = empty_bounds();
    for (uint level = 0, start = 0;; level++) {
        uint first_above = (first + CLD_PYRAMID_FAN - 1) / CLD_PYRAMID_FAN, end_above = end / CLD_PYRAMID_FAN;
        if (first_above >= end_above || cld_pyramid_size_above(size) == 0) {
            enclose(&all, source, level, start, first, end);
            return all;
        }
        enclose(&all, source, level, start, first, first_above * CLD_PYRAMID_FAN);
        enclose(&all, source, level, start, end_above * CLD_PYRAMID_FAN, end);
        start += level == 0 ? 0 : size;
        size = cld_pyramid_size_above(size);
        first = first_above;
        end = end_above;
    }
}

/* The furthest step from leaf `i` along `direction` that has more than `bits` in common with it. */
static int furthest_sharing(global const ulong *keys, int count, int i, int direction, int bits) {
    int stride = 1;
    while (common_bits(keys, count, i, i + stride * direction) > bits)
        stride *= 2;
    int steps = stride / 2;
    for (stride /= 4; stride > 0; stride /= 2)
        if (common_bits(keys, count, i, i + (steps + stride) * direction) > bits)
            steps += stride;
    return steps;
}

/* A walk ends with its scene. */
static uint node_after(global const ulong *keys, int count, int last, uint scene_bits) {
    return common_bits(keys, count, last, last + 1) <= (int)scene_bits ? CLD_TREE_END
                                                                       : node_from(keys, count, last + 1);
}

static tree_node linked(cld_bounds bounds, uint content, uint next) {
    return (tree_node){(uint4)(as_uint4(bounds.lower).xyz, content),
                       (uint4)(as_uint4(bounds.upper).xyz, next)};
}

static tree_node inner_node(global const ulong *keys, int count, pyramid source, int i, uint scene_bits) {
    int before = common_bits(keys, count, i, i - 1), after = common_bits(keys, count, i, i + 1);
    int direction = after > before ? 1 : -1;
    int other = i + direction * furthest_sharing(keys, count, i, direction, min(before, after));
    int first = min(i, other), last = max(i, other);
    int split = first + furthest_sharing(keys, count, first, 1, common_bits(keys, count, first, last));
    return linked(range_bounds(source, count, first, last + 1), split == first ? split : count + split,
                  node_after(keys, count, last, scene_bits));
}

kernel void build_tree(global const ulong *keys, global const uint *order, global const cld_bounds *bounds,
                       global const cld_bounds *levels, global tree_node *nodes, cld_step_params params) {
    int count = (int)params.body_count;
    FOR_EACH_ITEM (i, count) {
        nodes[i] = linked(bounds[order[i]], order[i], node_after(keys, count, (int)i, params.scene_bits));
        if (i + 1 < params.body_count)
            nodes[count + i] =
                inner_node(keys, count, (pyramid){bounds, order, levels}, (int)i, params.scene_bits);
    }
}

#endif
