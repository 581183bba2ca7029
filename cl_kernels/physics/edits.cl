/* Moves bodies between the host's batches and their slots. */
#include "physics/integration.cl"

kernel void apply_edits(global const cld_entry *entries, global const cld_transfer *transfers,
                        global cld_pose *poses, global cld_motion *motions, global cld_body *bodies,
                        global cld_load *forces, cld_step_params params) {
    FOR_EACH_ITEM (i, params.count) {
        poses[entries[i].slot] = transfers[i].pose;
        motions[entries[i].slot] = transfers[i].motion;
        bodies[entries[i].slot] = transfers[i].body;
        forces[entries[i].slot] = (cld_load){(float4)(0), (float4)(0)};
    }
}

kernel void gather_states(global const cld_entry *entries, global cld_body_state *states,
                          global const cld_pose *poses, global const cld_motion *motions,
                          global const cld_body *bodies, cld_step_params params) {
    FOR_EACH_ITEM (i, params.count) {
        uint slot = entries[i].slot;
        float4 p = poses[slot].position, q = poses[slot].rotation, v = motions[slot].linear,
               w = motions[slot].angular;
        states[i] = (cld_body_state){{p.x, p.y, p.z},
                                     {q.x, q.y, q.z, q.w},
                                     {v.x, v.y, v.z},
                                     {w.x, w.y, w.z},
                                     .is_asleep = w.w != 0,
                                     .is_finite = all(isfinite(p) & isfinite(q) & isfinite(v) & isfinite(w)),
                                     .user_data = bodies[slot].user_data};
    }
}

static void add_load(uint kind, cld_change change, global const cld_body *body, cld_pose pose,
                     global cld_motion *motion, global cld_load *force) {
    float3 torque = change.angular.xyz +
                    cross((change.point.xyz - centre_of(body, pose)) * change.point.w, change.linear.xyz);
    if (kind == CLD_ADD_FORCE) {
        force->force += change.linear;
        force->torque.xyz += torque;
        return;
    }
    contact_side side = side_of(begin_body(body, pose, *motion), 1);
    motion->linear.xyz += change.linear.xyz * side.inverse_mass;
    motion->angular.xyz += spin_from(&side, torque);
}

/* `phase` is the kind of change. */
kernel void change_bodies(global const cld_entry *entries, global const cld_change *changes,
                          global const cld_body *bodies, global cld_pose *poses, global cld_motion *motions,
                          global cld_load *forces, cld_step_params params) {
    FOR_EACH_ENTRY (i, entries, params.count) {
        uint slot = entries[i].slot;
        cld_change change = changes[i];
        if (params.phase == CLD_SET_POSE)
            poses[slot] = (cld_pose){change.linear, change.angular};
        else if (params.phase == CLD_SET_VELOCITY)
            motions[slot] = (cld_motion){change.linear, change.angular};
        else if (bodies[slot].type == CLD_DYNAMIC)
            add_load(params.phase, change, &bodies[slot], poses[slot], &motions[slot], &forces[slot]);
        wake(&motions[slot]);
    }
}
