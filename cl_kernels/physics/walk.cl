/* The leaves of a tree that a moving box meets: bodies in the world's tree, and parts in a shape's. */
#ifndef CLADE_KERNELS_PHYSICS_WALK_CL
#define CLADE_KERNELS_PHYSICS_WALK_CL

#include "physics/nodes.cl"
#include "physics/shapes.cl"

typedef struct walk {
    global const tree_node *nodes;
    uint leaf_count, cursor;
    float3 from, extents, slowness;
} walk;

static walk begin_walk(global const tree_node *nodes, uint leaf_count, uint root, float3 from, float3 extents,
                       float3 motion) {
    return (walk){nodes,
                  leaf_count,
                  root,
                  from,
                  extents + 1e-6f * (fabs(from) + fabs(motion)),
                  1 / copysign(max(fabs(motion), 1e-30f), motion)};
}

/* `limit` is the fraction of the motion that counts. */
static bool next_leaf(walk *path, float limit, uint *content) {
    while (path->cursor != CLD_TREE_END) {
        bool is_leaf = path->cursor < path->leaf_count;
        if (!path->nodes) {
            *content = 0;
            path->cursor = CLD_TREE_END;
            return true;
        }
        tree_node node = path->nodes[path->cursor];
        float3 low = (as_float4(node.lower).xyz - path->from - path->extents) * path->slowness,
               high = (as_float4(node.upper).xyz - path->from + path->extents) * path->slowness;
        float3 enters = fmin(low, high), leaves = fmax(low, high);
        bool is_met = fmax(fmax(enters.x, enters.y), fmax(enters.z, 0.0f)) <=
                      fmin(fmin(leaves.x, leaves.y), fmin(leaves.z, limit));
        *content = node.lower.w;
        path->cursor = is_met && !is_leaf ? node.lower.w : node.upper.w;
        if (is_met && is_leaf)
            return true;
    }
    return false;
}

/* A shape without parts gives part 0. */
static walk walk_parts(global const float4 *cells, placed_shape whole, placed_shape mover, float3 motion,
                       float margin) {
    if (!has_parts(whole.type))
        return (walk){.leaf_count = 1};
    global const cld_geometry *geometry = geometry_of(cells, whole);
    mover = seen_from(whole, mover);
    return begin_walk(CELL(tree_node, cells, geometry->nodes), geometry->item_count, geometry->root,
                      middle_of(cells, mover), extents_of(mover) + margin, into_frame(whole.axes, motion));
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
