/* Turns each pair into a contact, or into none. */
#include "physics/collide.cl"
#include "physics/filters.cl"
#include "physics/inheritance.cl"

/* Points that do not touch yet count for less, so a tilted box grips where it rests. */
static float3 friction_centre(const manifold *touch, float speculative_distance) {
    float nearest = FLT_MAX;
    UNROLL
    for (uint i = 0; i < CLD_MAX_POINTS; i++)
        nearest = i < touch->count ? min(nearest, touch->points[i].w) : nearest;
    float4 sum = (float4)(0);
    UNROLL
    for (uint i = 0; i < CLD_MAX_POINTS; i++) {
        float gap = touch->points[i].w - max(nearest, 0.0f);
        if (i < touch->count)
            sum += (float4)(touch->points[i].xyz, 1) * clamp(2 - 4 * gap / speculative_distance, 0.0f, 1.0f);
    }
    return sum.xyz / sum.w;
}

/* The solver brings a point to the surface and no further, so it leaves with the speed it would have had
 * there: `pull`, the acceleration that closes the gap, counts too. */
static float rebound_speed(float approach, float separation, float pull, float restitution,
                           cld_step_params params) {
    if (approach <= params.restitution_threshold)
        return 0;
    return restitution * sqrt(max(approach * approach + 2 * pull * separation, 0.0f));
}

#if HAS_ANY_SHAPE
/* Lanes that run together should have the same kind of work. The slowest kinds get the first bins. */
kernel void bin_pairs_by_shapes(global const cld_summary *summary, global const cld_pair *pairs,
                                global const cld_body *bodies, global uchar *bins, cld_step_params params) {
    const uint ranks[] = {[CLD_CAPSULE] = 1, [CLD_BOX] = 2,  [CLD_PLANE] = 2,   [CLD_CYLINDER] = 3,
                          [CLD_MESH] = 4,    [CLD_HULL] = 5, [CLD_COMPOUND] = 5};
    FOR_EACH_ITEM (i, summary->pair_count) {
        uint a = ranks[bodies[pairs[i].a].shape], b = ranks[bodies[pairs[i].b].shape];
        bins[i] = (uchar)(20 - max(a, b) * (max(a, b) + 1) / 2 - min(a, b));
    }
}
#endif

/* With a `phase` of 1, in the given order. */
kernel void collide_pairs(global const uint *order, global const cld_pair *pairs,
                          global const cld_body *bodies, global const cld_pose *poses,
                          global const cld_motion *motions, global const cld_filter *filters,
                          global const cld_joint *joints, global const float4 *cells,
                          global const cld_contact *contacts, global const uint *table, global uchar *is_kept,
                          global cld_marks *marks, global cld_contact *manifolds, global uchar *colours,
                          global cld_summary *summary, cld_step_params params) {
    FOR_EACH_ITEM (place, summary->pair_count) {
        uint i = params.phase == 1 ? order[place] : place;
        cld_pair pair = pairs[i];
        global const cld_body *a = &bodies[pair.a], *b = &bodies[pair.b];
        colours[i] = CLD_NO_CONTACT;
        if (!may_meet(a, b) || are_joined(filters, joints, pair.a, pair.b, params))
            continue;
        cld_motion motion_a = motions[pair.a], motion_b = motions[pair.b];
        cld_pose pose_a = poses[pair.a], pose_b = poses[pair.b];
        float3 arm_a = turn(pose_a.rotation, a->centre.xyz), arm_b = turn(pose_b.rotation, b->centre.xyz);
        float3 offset = pose_b.position.xyz - pose_a.position.xyz + (arm_b - arm_a);
        float3 closing = motion_a.linear.xyz - motion_b.linear.xyz;
        float margin = params.speculative_distance + magnitude(closing) * params.seconds +
                       spin_reach(a, motion_a.angular.xyz, params.seconds) +
                       spin_reach(b, motion_b.angular.xyz, params.seconds);
        placed_shape shape_a =
                         place_part(cells, place_body(a, -offset - arm_a, pose_a.rotation), pair.part_a),
                     shape_b = place_part(cells, place_body(b, -arm_b, pose_b.rotation), pair.part_b);
        manifold touch = collide(cells, shape_a, shape_b, margin);
        float side = a->type != CLD_DYNAMIC ? 1 : b->type != CLD_DYNAMIC ? -1 : 0;
        if (touch.count == 0 ||
            (side != 0 && only_skims(cells, side > 0 ? shape_a : shape_b, side > 0 ? shape_b : shape_a,
                                     side * touch.normal, -side * params.seconds * closing,
                                     params.speculative_distance / 4)))
            continue;

        cld_contact contact = {
            .a = pair.a,
            .b = pair.b,
            .point_count = touch.count,
            .normal = (float4)(touch.normal, 0),
            .offset = (float4)(offset, 0),
            .centre = (float4)(friction_centre(&touch, params.speculative_distance),
                               sqrt(a->friction * b->friction)),
            .part_a = pair.part_a,
            .part_b = pair.part_b,
            .generation_a = a->generation,
            .generation_b = b->generation,
            .substep_seconds = params.substep_seconds,
        };
        float restitution = max(a->restitution, b->restitution), fastest_rebound = 0;
        float pull = dot(params.gravity.xyz, touch.normal) * (a->gravity_scale - b->gravity_scale);
        UNROLL
        for (uint k = 0; k < CLD_MAX_POINTS; k++) {
            if (k >= touch.count)
                continue;
            float4 point = contact.points[k] = touch.points[k];
            float3 velocity = closing + cross(motion_a.angular.xyz, point.xyz + offset) -
                              cross(motion_b.angular.xyz, point.xyz);
            contact.rebounds[k] =
                rebound_speed(dot(velocity, touch.normal), point.w, pull, restitution, params);
            fastest_rebound = max(fastest_rebound, contact.rebounds[k]);
        }
        colours[i] = (uchar)match_contact(
            &contact, a->is_sensor || b->is_sensor ? CLD_BIN_SENSED : CLD_BIN_UNCOLOURED,
            (old_contacts){contacts + params.shelved_contacts, table, is_kept}, bodies, marks, params);
        store_contact(&manifolds[i], (contact_words){contact});
        if (fastest_rebound > 0)
            atomic_or(&summary->has_rebounds, 1);
    }
}
