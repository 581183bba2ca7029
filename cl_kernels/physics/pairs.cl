/* The pairs whose bounds overlap, by count, scan and write, so their order never depends on timing. */
#include "physics/tree.cl"

typedef struct tree_view {
    global const tree_node *nodes;
    global const cld_pose *poses;
    uint count;
    float speculative_distance;
} tree_view;

static bool reaches_plane(float3 lower, float3 upper, cld_pose plane, float margin) {
    float3 normal = plane_normal(plane.rotation);
    return dot(select(upper, lower, normal > 0) - plane.position.xyz, normal) <= margin;
}

/* Walks on from *cursor to the next body that overlaps `own`. */
static bool next_partner(tree_view world, tree_node own, uint *cursor, uint *partner) {
    float3 lower = as_float4(own.lower).xyz, upper = as_float4(own.upper).xyz;
    while (*cursor != CLD_TREE_END) {
        tree_node node = world.nodes[*cursor];
        float3 node_lower = as_float4(node.lower).xyz, node_upper = as_float4(node.upper).xyz;
        bool overlaps = (lower.x <= node_upper.x) & (lower.y <= node_upper.y) & (lower.z <= node_upper.z) &
                        (node_lower.x <= upper.x) & (node_lower.y <= upper.y) & (node_lower.z <= upper.z);
        bool is_leaf = *cursor < world.count;
        *partner = node.lower.w;
        *cursor = overlaps && !is_leaf ? node.lower.w : node.upper.w;
        if (overlaps && is_leaf &&
            (node_upper.x < FLT_MAX ||
             reaches_plane(lower, upper, world.poses[*partner], world.speculative_distance / 2)))
            return true;
    }
    return false;
}

kernel void count_pairs(global const tree_node *nodes, global const cld_body *bodies,
                        global const cld_pose *poses, global uint *partners, global ulong *counts,
                        cld_step_params params) {
    tree_view world = {nodes, poses, params.body_count, params.speculative_distance};
    FOR_EACH_ITEM (leaf, params.body_count) {
        tree_node own = nodes[leaf];
        uint cursor = bodies[own.lower.w].type == CLD_DYNAMIC ? own.upper.w : CLD_TREE_END, count = 0,
             partner;
        for (; next_partner(world, own, &cursor, &partner); count++)
            if (count < CLD_CACHED_PARTNERS)
                partners[(size_t)leaf * CLD_CACHED_PARTNERS + count] = partner;
        counts[leaf] = count;
    }
}

/* The same order at every step. Contact points are measured from b, so the smaller body keeps them precise.
 */
static cld_pair ordered_pair(global const cld_body *bodies, uint i, uint j) {
    global const cld_body *one = &bodies[i], *other = &bodies[j];
    bool i_is_a = one->shape != other->shape     ? one->shape > other->shape
                  : one->size.w != other->size.w ? one->size.w > other->size.w
                                                 : i < j;
    return (cld_pair){i_is_a ? i : j, i_is_a ? j : i, 0, 0};
}

/* `ends` holds the inclusive sums of the counts. */
kernel void write_pairs(global const tree_node *nodes, global const cld_body *bodies,
                        global const cld_pose *poses, global const uint *partners, global const ulong *ends,
                        global cld_pair *pairs, global cld_summary *summary, cld_step_params params) {
    tree_view world = {nodes, poses, params.body_count, params.speculative_distance};
    ulong total = ends[params.body_count - 1];
    bool fits = total <= params.pair_capacity;
    if (get_global_id(0) == 0) {
        summary->pairs_found = total;
        summary->pair_count = summary->body_pair_count = fits ? (uint)total : 0;
    }
    FOR_EACH_ITEM (leaf, fits ? params.body_count : 0) {
        uint start = leaf > 0 ? (uint)ends[leaf - 1] : 0, count = (uint)ends[leaf] - start;
        tree_node own = nodes[leaf];
        uint cursor = own.upper.w, partner = 0;
        for (uint i = 0; i < count; i++) {
            if (count <= CLD_CACHED_PARTNERS)
                partner = partners[(size_t)leaf * CLD_CACHED_PARTNERS + i];
            else
                next_partner(world, own, &cursor, &partner);
            pairs[start + i] = ordered_pair(bodies, own.lower.w, partner);
        }
    }
}
