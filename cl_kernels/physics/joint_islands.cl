/* Joints tie islands together as contacts do. */
#include "physics/joint_types.h"
#include "physics/sleep.cl"

kernel void link_joints(global const cld_joint *joints, global const cld_body *bodies,
                        global const cld_motion *motions, global cld_marks *marks, cld_step_params params) {
    FOR_EACH_ITEM (i, params.joint_count) {
        global const cld_joint *joint = &joints[i];
        if (joint->type == CLD_NO_JOINT || joint->is_broken)
            continue;
        link_bodies(bodies, motions, marks, joint->a, joint->b, params);
        /* However slow a motor is, it must not fall asleep. */
        if (joint->controls.motor_speed != 0 && joint->controls.max_motor_force > 0)
            disturb(bodies, marks, joint->a, joint->b);
    }
}
