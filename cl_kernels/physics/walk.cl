/* The leaves of a tree that a moving box meets: bodies in the world's tree, and parts in a shape's. */
#ifndef CLADE_KERNELS_PHYSICS_WALK_CL
#define CLADE_KERNELS_PHYSICS_WALK_CL

#include "physics/nodes.cl"
#include "physics/shapes.cl"

typedef struct walk {
    global const tree_node *nodes; /* or none, for a single leaf */
    uint leaf_count, cursor;
    float3 lower, upper, slowness; /* of the box, at first */
    uint depth;                    /* of the stack, if there is one */
} walk;

static inline walk begin_walk(global const tree_node *nodes, uint leaf_count, uint root, float3 from,
                              float3 extents, float3 motion) {
    extents += 1e-6f * (fabs(from) + fabs(motion));
    return (walk){nodes,
                  leaf_count,
                  root,
                  from - extents,
                  from + extents,
                  1 / copysign(max(fabs(motion), 1e-30f), motion),
                  0};
}

/* The fraction of the motion at which the box meets the node; infinite unless that is within `limit`. */
static inline float arrival_at(const walk *path, tree_node node, float limit) {
    float3 low = (as_float4(node.lower).xyz - path->upper) * path->slowness,
           high = (as_float4(node.upper).xyz - path->lower) * path->slowness;
    float3 enters = fmin(low, high), leaves = fmax(low, high);
    float arrival = fmax(fmax(enters.x, enters.y), fmax(enters.z, 0.0f));
    return arrival <= fmin(fmin(leaves.x, leaves.y), fmin(leaves.z, limit)) ? arrival : INFINITY;
}

static inline bool take_single_leaf(walk *path, uint *content) {
    bool is_left = path->cursor != CLD_TREE_END;
    *content = 0;
    path->cursor = CLD_TREE_END;
    return is_left;
}

/* In the tree's order. `limit` is the fraction of the motion that counts. */
static inline bool next_leaf(walk *path, float limit, uint *content) {
    if (!path->nodes)
        return take_single_leaf(path, content);
    while (path->cursor != CLD_TREE_END) {
        tree_node node = path->nodes[path->cursor];
        bool is_leaf = path->cursor < path->leaf_count, is_met = arrival_at(path, node, limit) <= limit;
        *content = node.lower.w;
        path->cursor = is_met && !is_leaf ? node.lower.w : node.upper.w;
        if (is_met && is_leaf)
            return true;
    }
    return false;
}

enum {
    /* No tree is deeper: the keys of bodies have 63 bits and an index, and the parts of a shape are halved.
     */
    BODY_STACK = 92,
    PART_STACK = 29,
};

/* The nearer child first, so that an early hit soon lowers the limit. */
static inline bool next_near_leaf(walk *path, uint *stack, float limit, uint *content) {
    if (!path->nodes)
        return take_single_leaf(path, content);
    uint at = path->cursor, left = 0;
    bool is_met = false;
    path->cursor = CLD_TREE_END;
    while (!is_met || at >= path->leaf_count) {
        if (!is_met) {
            if (at == CLD_TREE_END && path->depth == 0)
                return false;
            at = at == CLD_TREE_END ? stack[--path->depth] : at;
            tree_node node = path->nodes[at];
            is_met = arrival_at(path, node, limit) <= limit;
            left = node.lower.w;
            at = is_met ? at : CLD_TREE_END;
        }
        if (is_met && at >= path->leaf_count) {
            /* The first child leads to the second, unless that is of other scenes. */
            tree_node first = path->nodes[left];
            bool has_second = first.upper.w != CLD_TREE_END;
            tree_node second = path->nodes[has_second ? first.upper.w : left];
            float to_first = arrival_at(path, first, limit),
                  to_second = has_second ? arrival_at(path, second, limit) : INFINITY;
            bool is_first_nearer = to_first <= to_second;
            if (fmax(to_first, to_second) <= limit)
                stack[path->depth++] = is_first_nearer ? first.upper.w : left;
            is_met = fmin(to_first, to_second) <= limit;
            at = !is_met ? CLD_TREE_END : is_first_nearer ? left : first.upper.w;
            left = is_first_nearer ? first.lower.w : second.lower.w;
        }
    }
    *content = left;
    return true;
}

/* A shape without parts gives part 0. */
static walk walk_parts(global const float4 *cells, placed_shape whole, placed_shape mover, float3 motion,
                       float margin) {
    if (!has_parts(whole.type))
        return (walk){.leaf_count = 1};
    global const cld_geometry *geometry = geometry_of(cells, whole);
    placed_shape seen = seen_from(whole, mover);
    return begin_walk(CELL(tree_node, cells, geometry->nodes), geometry->item_count, geometry->root,
                      middle_of(cells, seen), extents_of(seen) + margin, into_frame(whole.axes, motion));
}

typedef struct world_view {
    global const ulong *keys;
    global const tree_node *nodes;
    uint leaf_count;
    global const cld_body *bodies;
    global const cld_pose *poses;
    global const float4 *cells;
} world_view;

static walk walk_scene(world_view world, uint scene, placed_shape mover, float3 motion,
                       cld_step_params params) {
    return begin_walk(world.nodes, world.leaf_count,
                      scene_root(world.keys, world.leaf_count, scene, params.scene_bits),
                      middle_of(world.cells, mover), extents_of(mover), motion);
}

#endif
