/* A body is tired once it has been nearly at rest for long enough. Tired bodies in contact form islands, and
 * an island sleeps unless something that moves touches it. Islands are found anew before each solve, so a
 * whole island wakes in the step in which it is hit. */
#ifndef CLADE_KERNELS_PHYSICS_SLEEP_CL
#define CLADE_KERNELS_PHYSICS_SLEEP_CL

#include "physics/common.cl"
#include "physics/joint_types.h"

static void disturb(global const cld_body *bodies, global cld_marks *marks, uint a, uint b) {
    if (bodies[a].type == CLD_DYNAMIC)
        atomic_or(&marks[a].wakefulness, DISTURBED);
    if (bodies[b].type == CLD_DYNAMIC)
        atomic_or(&marks[b].wakefulness, DISTURBED);
}

static bool is_asleep(global const cld_marks *marks, uint body) {
    return marks[body].root != 0 && !(marks[marks[body].root - 1].wakefulness & ISLAND_IS_AWAKE);
}

static bool is_tired(global const cld_body *body, cld_motion motion, cld_step_params params) {
    return body->type == CLD_DYNAMIC && motion.linear.w >= params.sleep_time;
}

static bool is_moving(global const cld_body *body, cld_motion motion) {
    return body->type == CLD_DYNAMIC || motion.linear.w == 0 || any(motion.linear.xyz != 0) ||
           any(motion.angular.xyz != 0);
}

/* Only atomics are coherent between work-groups, so even the reads are. Parents only ever get smaller. */
static uint find_root(global cld_marks *marks, uint body) {
    for (uint child = body, parent; (parent = atomic_or(&marks[body].parent, 0)) != 0;
         child = body, body = parent - 1)
        if (child != body)
            atomic_min(&marks[child].parent, parent);
    return body;
}

static void unite(global cld_marks *marks, uint a, uint b) {
    do {
        a = find_root(marks, a);
        b = find_root(marks, b);
    } while (a != b && atomic_cmpxchg(&marks[max(a, b)].parent, 0, min(a, b) + 1) != 0);
}

static void link_bodies(global const cld_body *bodies, global const cld_motion *motions,
                        global cld_marks *marks, uint a, uint b, cld_step_params params) {
    bool a_is_tired = is_tired(&bodies[a], motions[a], params),
         b_is_tired = is_tired(&bodies[b], motions[b], params);
    uint tired = a_is_tired ? a : b, other = a_is_tired ? b : a;
    if (a_is_tired && b_is_tired)
        unite(marks, a, b);
    else if ((a_is_tired || b_is_tired) && is_moving(&bodies[other], motions[other]))
        atomic_or(&marks[tired].wakefulness, NUDGED);
}

kernel void link_islands(global const cld_summary *summary, global const cld_pair *pairs,
                         global const uchar *colours, global const cld_body *bodies,
                         global const cld_motion *motions, global cld_marks *marks, cld_step_params params) {
    FOR_EACH_ITEM (i, summary->pair_count)
        if (colours[i] < CLD_BIN_SENSED)
            link_bodies(bodies, motions, marks, pairs[i].a, pairs[i].b, params);
}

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

kernel void wake_islands(global const cld_body *bodies, global const cld_motion *motions,
                         global cld_marks *marks, cld_step_params params) {
    FOR_EACH_ITEM (i, params.body_count) {
        if (!is_tired(&bodies[i], motions[i], params))
            continue;
        uint root = find_root(marks, i);
        marks[i].root = root + 1;
        if (atomic_or(&marks[i].wakefulness, 0) & (DISTURBED | NUDGED))
            atomic_or(&marks[root].wakefulness, ISLAND_IS_AWAKE);
    }
}

#endif
