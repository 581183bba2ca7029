/* Contacts foresee only the speed that a body had when the step began. So a fast body also sweeps a small
 * sphere from its core along the way that it went, and stops where that meets something. The next step's
 * contact takes over. */
#include "physics/cast.cl"
#include "physics/filters.cl"

kernel void stop_tunnelling(global const uint *list, global const ulong *keys, global const tree_node *nodes,
                            global const ulong *shelf_keys, global const tree_node *shelf_nodes,
                            global const cld_body *bodies, global const cld_pose *poses,
                            global const float4 *cells, global const cld_filter *filters,
                            global const cld_joint *joints, global const cld_marks *marks,
                            global cld_solver_body *solved, cld_step_params params) {
    FOR_EACH_ITEM (place, params.body_count) {
        uint i = body_at(list, place, params), other, part;
        global const cld_body *body = &bodies[i];
        float3 motion = solved[i].moved.xyz;
        if (solved[i].linear.w == 0 || magnitude(motion) < body->core_radius / 2 || body->is_sensor)
            continue;
        placed_shape core =
            sphere_at(core_of(cells, place_body(body, poses[i].position.xyz, poses[i].rotation)),
                      body->core_radius / 4);
        impact first = {.fraction = 1};
        for (uint on_shelf = 0; on_shelf < 2; on_shelf++) {
            world_view world = {on_shelf ? shelf_keys : keys,
                                on_shelf ? shelf_nodes : nodes,
                                on_shelf ? params.shelf_leaves : params.body_count,
                                bodies,
                                poses,
                                cells};
            for (walk path = walk_scene(world, body->scene, core, motion, params);
                 next_leaf(&path, first.fraction, &other);) {
                global const cld_body *met = &bodies[other];
                if (other != i && (met->type == CLD_STATIC || body->is_bullet) && !met->is_sensor &&
                    is_shelved(marks, other) == on_shelf && may_meet(body, met) &&
                    !are_joined(filters, joints, i, other, params))
                    cast_at_body(world, other, core, motion - solved[other].moved.xyz, 0, &first, &part);
            }
        }
        solved[i].centre.w = 1 - first.fraction;
    }
}
