/* Splits each pair of bodies into the pairs of their parts that may touch, by count, scan and write. */
#include "physics/filters.cl"
#include "physics/walk.cl"

/* Gives how many there are, and writes them if there is an `output`. */
static uint split_pair(cld_pair given_pair, global const cld_body *bodies, global const cld_pose *poses,
                       global const cld_motion *motions, global const float4 *cells, global cld_pair *output,
                       cld_step_params params) {
    cld_pair pair = given_pair;
    global const cld_body *a = &bodies[pair.a], *b = &bodies[pair.b];
    placed_shape whole_a = place_body(a, poses[pair.a].position.xyz - poses[pair.b].position.xyz,
                                      poses[pair.a].rotation),
                 whole_b = place_body(b, (float3)(0), poses[pair.b].rotation);
    float3 motion = (motions[pair.b].linear.xyz - motions[pair.a].linear.xyz) * params.seconds;
    float margin = params.speculative_distance + spin_reach(a, motions[pair.a].angular.xyz, params.seconds) +
                   spin_reach(b, motions[pair.b].angular.xyz, params.seconds);
    uint count = 0, parts_of_b = !may_meet(a, b)       ? 0
                                 : has_parts(b->shape) ? geometry_of(cells, whole_b)->item_count
                                                       : 1;
    for (; pair.part_b < parts_of_b; pair.part_b++)
        for (walk path = walk_parts(cells, whole_a, place_part(cells, whole_b, pair.part_b), motion, margin);
             next_leaf(&path, 1, &pair.part_a); count = add_sat(count, 1U))
            if (output)
                output[count] = pair;
    return count;
}

kernel void count_part_pairs(global const cld_summary *summary, global const cld_body *bodies,
                             global const cld_pose *poses, global const cld_motion *motions,
                             global const float4 *cells, global cld_pair *body_pairs, global ulong *counts,
                             global cld_pair *pairs, cld_step_params params) {
    FOR_EACH_ITEM (i, params.pair_room)
        counts[i] = i < summary->body_pair_count
                        ? split_pair(body_pairs[i] = pairs[i], bodies, poses, motions, cells, 0, params)
                        : 0;
}

/* `ends` holds the inclusive sums of the counts. */
kernel void write_part_pairs(global cld_summary *summary, global const cld_body *bodies,
                             global const cld_pose *poses, global const cld_motion *motions,
                             global const float4 *cells, global const cld_pair *body_pairs,
                             global const ulong *ends, global cld_pair *pairs, cld_step_params params) {
    ulong total = ends[params.pair_room - 1];
    bool fits = total <= params.pair_room;
    if (get_global_id(0) == 0) {
        summary->pairs_found = max(summary->pairs_found, total);
        summary->pair_count = fits ? (uint)total : 0;
    }
    FOR_EACH_ITEM (i, fits ? summary->body_pair_count : 0)
        split_pair(body_pairs[i], bodies, poses, motions, cells, pairs + (i > 0 ? ends[i - 1] : 0), params);
}
