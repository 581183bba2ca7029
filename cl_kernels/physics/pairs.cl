/* The pairs whose bounds overlap, by count, scan and write, so their order never depends on timing. */
#include "physics/tree.cl"

enum {
    MOST_SHELVED_PARTNERS =
        1024 /* one work-item finds them all, so with more, a step is faster without the shelf */
};

#define PAIR_PARAMETERS                                                                                      \
    global const tree_node *nodes, global const ulong *shelf_keys, global const tree_node *shelf_nodes,      \
        global const cld_body *bodies, global const cld_pose *poses, global const cld_marks *marks

static bool reaches_plane(float3 lower, float3 upper, cld_pose plane, float margin) {
    float3 normal = plane_normal(plane.rotation);
    return dot(select(upper, lower, normal > 0) - plane.position.xyz, normal) <= margin;
}

/* Walks on from *cursor to the next body that overlaps `own`. */
static bool next_partner(global const tree_node *nodes, uint leaf_count, global const cld_pose *poses,
                         tree_node own, uint *cursor, uint *partner, cld_step_params params) {
    float3 lower = as_float4(own.lower).xyz, upper = as_float4(own.upper).xyz;
    while (*cursor != CLD_TREE_END) {
        tree_node node = nodes[*cursor];
        float3 node_lower = as_float4(node.lower).xyz, node_upper = as_float4(node.upper).xyz;
        bool overlaps = (lower.x <= node_upper.x) & (lower.y <= node_upper.y) & (lower.z <= node_upper.z) &
                        (node_lower.x <= upper.x) & (node_lower.y <= upper.y) & (node_lower.z <= upper.z);
        bool is_leaf = *cursor < leaf_count;
        *partner = node.lower.w;
        *cursor = overlaps && !is_leaf ? node.lower.w : node.upper.w;
        if (overlaps && is_leaf &&
            (node_upper.x < FLT_MAX ||
             reaches_plane(lower, upper, poses[*partner], params.speculative_distance / 2)))
            return true;
    }
    return false;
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

/* The first partners of neighbouring leaves lie side by side. */
static size_t cache_place(uint leaf, uint number) {
    return ((size_t)leaf / CLD_BIN_BLOCK * CLD_CACHED_PARTNERS + number) * CLD_BIN_BLOCK +
           leaf % CLD_BIN_BLOCK;
}

/* Writes the pair if there is an `output`, and else caches the first partners. */
INLINE void note_partner(global const cld_body *bodies, uint leaf, uint body, uint partner, uint number,
                         global uint *cache, global cld_pair *output) {
    if (output)
        output[number] = ordered_pair(bodies, body, partner);
    else if (number < CLD_CACHED_PARTNERS)
        cache[cache_place(leaf, number)] = partner;
}

/* Gives how many there are. */
INLINE uint find_partners(PAIR_PARAMETERS, uint leaf, global uint *cache, global cld_pair *output,
                          global cld_summary *summary, cld_step_params params) {
    tree_node own = nodes[leaf];
    uint body = own.lower.w, count = 0, partner, cursor = own.upper.w;
    bool is_dynamic = bodies[body].type == CLD_DYNAMIC;
    for (; is_dynamic && next_partner(nodes, params.body_count, poses, own, &cursor, &partner, params);
         count++)
        note_partner(bodies, leaf, body, partner, count, cache, output);
    cursor = as_float(own.lower.x) < FLT_MAX
                 ? scene_root(shelf_keys, params.shelf_leaves, bodies[body].scene, params.scene_bits)
                 : CLD_TREE_END;
    for (uint seen = 0; next_partner(shelf_nodes, params.shelf_leaves, poses, own, &cursor, &partner, params);
         seen++) {
        if (seen == MOST_SHELVED_PARTNERS) {
            atomic_max(&summary->shelf_verdict, CLD_SHELF_LOSES_ALL);
            break;
        }
        if (!is_shelved(marks, partner) || !(is_dynamic || bodies[partner].type == CLD_DYNAMIC))
            continue;
        note_partner(bodies, leaf, body, partner, count, cache, output);
        count++;
    }
    return count;
}

kernel void count_pairs(PAIR_PARAMETERS, global uint *partners, global ulong *counts,
                        global cld_summary *summary, cld_step_params params) {
    FOR_EACH_ITEM (leaf, params.body_count)
        counts[leaf] = find_partners(nodes, shelf_keys, shelf_nodes, bodies, poses, marks, leaf, partners, 0,
                                     summary, params);
}

/* `ends` holds the inclusive sums of the counts. */
kernel void write_pairs(PAIR_PARAMETERS, global const uint *partners, global const ulong *ends,
                        global cld_summary *summary, global cld_pair *pairs, cld_step_params params) {
    ulong total = ends[params.body_count - 1];
    bool fits = total <= params.pair_room;
    if (get_global_id(0) == 0) {
        summary->pairs_found = total;
        summary->pair_count = summary->body_pair_count = fits ? (uint)total : 0;
    }
    FOR_EACH_ITEM (leaf, fits ? params.body_count : 0) {
        uint start = leaf > 0 ? (uint)ends[leaf - 1] : 0, count = (uint)ends[leaf] - start;
        if (count > CLD_CACHED_PARTNERS)
            find_partners(nodes, shelf_keys, shelf_nodes, bodies, poses, marks, leaf, 0, pairs + start,
                          summary, params);
        else
            for (uint i = 0; i < count; i++)
                pairs[start + i] = ordered_pair(bodies, nodes[leaf].lower.w, partners[cache_place(leaf, i)]);
    }
}
