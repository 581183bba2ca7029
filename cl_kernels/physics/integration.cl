/* A body's own motion through a step. */
#ifndef CLADE_KERNELS_PHYSICS_INTEGRATION_CL
#define CLADE_KERNELS_PHYSICS_INTEGRATION_CL

#include "physics/rows.cl"

static void set_inertia(cld_solver_body *solved, float4 principal_axes, float3 inverse) {
    frame axes = frame_of(principal_axes);
    solved->inertia_diagonal =
        (float4)(axes.x * axes.x * inverse.x + axes.y * axes.y * inverse.y + axes.z * axes.z * inverse.z, 0);
    solved->inertia_products =
        (float4)(axes.x.xxy * axes.x.yzz * inverse.x + axes.y.xxy * axes.y.yzz * inverse.y +
                     axes.z.xxy * axes.z.yzz * inverse.z,
                 0);
}

static inline cld_solver_body begin_body(global const cld_body *body, cld_pose pose, cld_motion motion) {
    cld_solver_body solved = {.linear = (float4)(motion.linear.xyz, body->inverse_inertia.w),
                              .angular = (float4)(motion.angular.xyz, 0),
                              .rotation = pose.rotation,
                              .centre = (float4)(centre_of(body, pose), 0)};
    set_inertia(&solved, after(pose.rotation, body->principal), body->inverse_inertia.xyz);
    return solved;
}

static float3 damped(float3 velocity, float damping, float seconds) {
    return damping > 0 ? velocity * exp(-damping * seconds) : velocity;
}

static void accelerate_body(cld_solver_body *solved, global const cld_body *body, global const cld_load *load,
                            cld_step_params params) {
    float seconds = params.substep_seconds;
    if (solved->linear.w == 0)
        return;
    contact_side side = side_of(*solved, 1);
    side.linear += params.gravity.xyz * (body->gravity_scale * seconds);
    if (params.has_loads) {
        side.linear += load->force.xyz * (side.inverse_mass * seconds);
        side.angular += spin_from(&side, load->torque.xyz * seconds);
    }
    side.linear = limit_magnitude(damped(side.linear, body->linear_damping, seconds),
                                  min(body->max_speed, params.max_speed));
    /* Contacts are linear in the turn, and fail beyond an eighth of one in a substep. */
    side.angular = limit_magnitude(damped(side.angular, body->angular_damping, seconds),
                                   min(body->max_angular_speed, M_PI_4_F / seconds));
    if (has_result(&side)) {
        solved->linear.xyz = side.linear;
        solved->angular.xyz = side.angular;
    }
}

/* Turns the principal axes about one of themselves. The momentum, in those axes, turns the other way. */
static void precess(float4 *axes, float3 *momentum, float3 axis, float rate) {
    float4 turning = turn_further((float4)(0, 0, 0, 1), axis * (rate * dot(*momentum, axis)));
    *axes = after(*axes, turning);
    *momentum = turn(undone(turning), *momentum);
}

/* Free rotation, split into turns that are each exact: about the momentum, and about the axes of the least
 * and the greatest inertia, which the host puts at x and z. So the momentum stays, and the energy does not
 * drift. */
static void tumble(cld_solver_body *solved, global const cld_body *body, float seconds) {
    float4 axes = after(solved->rotation, body->principal);
    float3 inverse = body->inverse_inertia.xyz, rates = (inverse - inverse.y) * seconds;
    float3 momentum = turn(undone(axes), solved->angular.xyz) / inverse;
    axes = turn_further(axes, turn(axes, momentum * inverse.y) * seconds);
    precess(&axes, &momentum, (float3)(0, 0, 1), rates.z / 2);
    precess(&axes, &momentum, (float3)(1, 0, 0), rates.x);
    precess(&axes, &momentum, (float3)(0, 0, 1), rates.z / 2);
    solved->rotation = after(axes, undone(body->principal));
    solved->angular = (float4)(turn(axes, momentum * inverse), 0);
    set_inertia(solved, axes, inverse);
}

static void move_body(global cld_solver_body *solved, global const cld_body *body,
                      global cld_motion *free_motion, float seconds) {
    cld_solver_body own = *solved;
    float3 angular = own.angular.xyz, inverse = body->inverse_inertia.xyz;
    solved->moved = own.moved + (float4)(own.linear.xyz * seconds, 0);
    if (all(angular == 0))
        return;
    solved->turned = own.turned + (float4)(angular * seconds, 0);
    if (inverse.x == inverse.z) {
        solved->rotation = turn_further(own.rotation, angular * seconds);
        return;
    }
    float4 axes = after(own.rotation, body->principal);
    tumble(&own, body, seconds);
    solved->angular = own.angular;
    solved->inertia_diagonal = own.inertia_diagonal;
    solved->inertia_products = own.inertia_products;
    solved->rotation = own.rotation;
    if (!free_motion)
        return;
    /* The angular impulse of the contacts stays the same, while the inertia turns. */
    float3 impulse = turn(axes, turn(undone(axes), angular - free_motion->angular.xyz) / inverse);
    contact_side side = side_of(own, 1);
    free_motion->angular = own.angular - (float4)(spin_from(&side, impulse), 0);
}

static inline void end_body(cld_solver_body solved, global const cld_body *body, bool is_disturbed,
                            global cld_pose *pose, global cld_motion *motion, cld_step_params params) {
    float3 angular = solved.angular.xyz;
    float4 earlier = pose->rotation, rotation = solved.rotation;
    if (body->type == CLD_DYNAMIC || any((solved.moved != 0) | (solved.turned != 0))) {
        pose->position.xyz += solved.moved.xyz * (1 - solved.centre.w) +
                              (turn(earlier, body->centre.xyz) - turn(rotation, body->centre.xyz));
        pose->rotation = rotation;
    }
    /* A body that is being pushed out of another moves without having a speed. */
    float radius = body->size.w;
    float speed = max(magnitude(solved.linear.xyz) + radius * magnitude(angular),
                      (magnitude(solved.moved.xyz) + radius * magnitude(solved.turned.xyz)) / params.seconds);
    float rest = body->type != CLD_DYNAMIC                    ? 1
                 : speed > params.sleep_speed || is_disturbed ? 0
                                                              : motion->linear.w + params.seconds;
    *motion = (cld_motion){(float4)(solved.linear.xyz, rest), (float4)(angular, 0)};
}

#endif
