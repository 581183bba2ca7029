/* Contacts foresee only the speed that a body had when the step began. So a fast body also sweeps a small
 * sphere from its core along the way that it went, and stops where that meets something. The next step's
 * contact takes over. */
#include "physics/cast.cl"
#include "physics/filters.cl"

kernel void stop_tunnelling(global const ulong *keys, global const tree_node *nodes,
                            global const cld_body *bodies, global const cld_pose *poses,
                            global const float4 *cells, global const cld_filter *filters,
                            global const cld_joint *joints, global cld_solver_body *solved,
                            cld_step_params params) {
    world_view world = {keys, nodes, bodies, poses, cells};
    FOR_EACH_ITEM (i, params.body_count) {
        global const cld_body *body = &bodies[i];
        float3 motion = solved[i].moved.xyz;
        if (solved[i].linear.w == 0 || magnitude(motion) < body->core_radius / 2)
            continue;
        placed_shape core =
            sphere_at(core_of(cells, place_body(body, poses[i].position.xyz, poses[i].rotation)),
                      body->core_radius / 4);
        impact first = {.fraction = 1};
        uint other, part;
        for (walk path = walk_scene(world, body->scene, core, motion, params);
             next_leaf(&path, first.fraction, &other);) {
            global const cld_body *met = &bodies[other];
            if (other != i && (met->type == CLD_STATIC || body->is_bullet) && !met->is_sensor &&
                !body->is_sensor && may_meet(body, met) && !are_joined(filters, joints, i, other, params))
                cast_at_body(world, other, core, motion - solved[other].moved.xyz, 0, &first, &part);
        }
        solved[i].shortfall = 1 - first.fraction;
    }
}
