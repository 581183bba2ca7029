/* Moves joints between the host's batches and their slots. */
#include "physics/common.cl"
#include "physics/joint_types.h"

static float4 anchor_in(global const cld_body *body, cld_pose pose, float4 point, float coordinate) {
    return (float4)(turn(undone(pose.rotation), point.xyz - pose.position.xyz) - body->centre.xyz,
                    coordinate);
}

static cld_joint attached(cld_joint given_joint, global const cld_body *bodies,
                          global const cld_pose *poses) {
    cld_joint joint = given_joint;
    cld_pose a = poses[joint.a], b = poses[joint.b];
    float coordinate = magnitude(joint.anchor_b.xyz - joint.anchor_a.xyz);
    joint.anchor_a = anchor_in(&bodies[joint.a], a, joint.anchor_a, coordinate);
    joint.anchor_b = anchor_in(&bodies[joint.b], b, joint.anchor_b, coordinate);
    joint.frame_b = after(undone(b.rotation), joint.frame_a);
    joint.frame_a = after(undone(a.rotation), joint.frame_a);
    return joint;
}

/* `phase` is the kind of edit. */
kernel void edit_joints(global const cld_entry *entries, global const cld_joint *edits,
                        global const cld_body *bodies, global const cld_pose *poses,
                        global cld_motion *motions, global cld_joint *joints, cld_step_params params) {
    FOR_EACH_ENTRY (i, entries, params.count) {
        global cld_joint *joint = &joints[entries[i].slot];
        if (params.phase == CLD_ADD_JOINT)
            *joint = attached(edits[i], bodies, poses);
        else if (params.phase == CLD_CONTROL_JOINT)
            joint->controls = edits[i].controls;
        else
            joint->type = CLD_NO_JOINT;
        /* Waking a static body would wake all that lies on it. */
        if (bodies[joint->a].type == CLD_DYNAMIC)
            wake(&motions[joint->a]);
        if (bodies[joint->b].type == CLD_DYNAMIC)
            wake(&motions[joint->b]);
    }
}

kernel void gather_joints(global const cld_entry *entries, global cld_joint_state *states,
                          global const cld_joint *joints, cld_step_params params) {
    FOR_EACH_ITEM (i, params.count) {
        global const cld_joint *joint = &joints[entries[i].slot];
        states[i] = (cld_joint_state){joint->anchor_b.w,
                                      {joint->force.x, joint->force.y, joint->force.z},
                                      {joint->torque.x, joint->torque.y, joint->torque.z},
                                      .is_broken = joint->is_broken != 0};
    }
}
