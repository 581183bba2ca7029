/* Bounds over the coming step, and the key that places each body in the tree. */
#ifndef CLADE_KERNELS_PHYSICS_BOUNDS_CL
#define CLADE_KERNELS_PHYSICS_BOUNDS_CL

#include "physics/shapes.cl"

static cld_bounds empty_bounds(void) {
    return (cld_bounds){(float4)(FLT_MAX), (float4)(-FLT_MAX)};
}

static cld_bounds swept_bounds(global const float4 *cells, global const cld_body *body, cld_pose pose,
                               cld_motion motion, cld_step_params params) {
    if (body->shape == CLD_PLANE)
        return (cld_bounds){(float4)(-FLT_MAX), (float4)(FLT_MAX)};
    placed_shape shape = place_body(body, pose.position.xyz, pose.rotation);
    float3 from = middle_of(cells, shape), to = from + motion.linear.xyz * params.seconds;
    float longest = body->size.w + magnitude(centre_of(body, pose) - from);
    float3 reach = min(extents_of(shape) + spin_reach(body, motion.angular.xyz, params.seconds), longest) +
                   params.speculative_distance / 2;
    return (cld_bounds){(float4)(min(from, to) - reach, 0), (float4)(max(from, to) + reach, 0)};
}

/* Puts two zero bits after each of the low 19. */
static ulong spread_bits(int coordinate) {
    ulong x = (uint)coordinate & 0x7ffff;
    x = (x | x << 32) & 0x001f00000000ffffUL;
    x = (x | x << 16) & 0x001f0000ff0000ffUL;
    x = (x | x << 8) & 0x100f00f00f00f00fUL;
    x = (x | x << 4) & 0x10c30c30c30c30c3UL;
    return (x | x << 2) & 0x1249249249249249UL;
}

/* Within each scene, dynamic bodies sort first, and small before large, by factors of 8. A body looks only
 * for those after it, so a floor is found by the thousands on it and does not have to find them. The Morton
 * grid follows the size and wraps around, so it needs no bounds of the scene, and a stray body cannot coarsen
 * it. */
static ulong tree_key(global const cld_body *body, cld_bounds bounds, float3 position, uint scene_bits) {
    float3 sides = bounds.upper.xyz - bounds.lower.xyz;
    int exponent = (int)(as_uint(max(sides.x, max(sides.y, sides.z))) >> 23) - 127;
    int size_class = clamp(exponent + 46, 0, 95) / 3;
    int3 cell = convert_int3_sat_rtn(position * as_float((uint)(127 + 48 - 3 * size_class) << 23));
    ulong morton = spread_bits(cell.x) << 2 | spread_bits(cell.y) << 1 | spread_bits(cell.z);
    ulong kind = (ulong)body->scene << 6 | (body->type != CLD_DYNAMIC) << 5 | size_class;
    return kind << (57 - scene_bits) | (morton & ((1UL << (57 - scene_bits)) - 1));
}

static bool is_finite(global const cld_body *body, cld_pose pose, cld_motion motion, cld_load load) {
    float3 inverse = body->inverse_inertia.xyz;
    return is_tame(pose.position.xyz) && fabs(dot(pose.rotation, pose.rotation) - 1) < 0.5f &&
           is_tame(motion.linear.xyz) && is_tame(motion.angular.xyz) &&
           is_tame(load.force.xyz * body->inverse_inertia.w) &&
           is_tame(load.torque.xyz * max(inverse.x, max(inverse.y, inverse.z)));
}

/* A body that is not finite gets no bounds, so it meets nothing. With a `phase` of 1, a step begins. */
kernel void find_bounds(global const uint *list, global const cld_body *bodies, global const cld_pose *poses,
                        global const cld_motion *motions, global const cld_load *loads,
                        global const float4 *cells, global cld_bounds *bounds, global ulong *keys,
                        global uint *order, global cld_marks *marks, global cld_summary *summary,
                        cld_step_params params) {
    uint idle = 0;
    FOR_EACH_ITEM (place, params.body_count) {
        uint i = body_at(list, place, params);
        global const cld_body *body = &bodies[i];
        cld_motion motion = motions[i];
        cld_load load = {(float4)(0), (float4)(0)};
        if (params.has_loads && body->type == CLD_DYNAMIC)
            load = loads[i];
        bool is_faulty = body->type != CLD_EMPTY && !is_finite(body, poses[i], motion, load);
        bool is_absent = body->type == CLD_EMPTY || is_faulty;
        cld_bounds own = is_absent ? empty_bounds() : swept_bounds(cells, body, poses[i], motion, params);
        bounds[i] = own;
        keys[place] = is_absent ? ULONG_MAX : tree_key(body, own, poses[i].position.xyz, params.scene_bits);
        order[place] = i;
        if (params.phase != 1)
            continue;
        bool is_restless = is_absent || !is_still(motion);
        marks[i] =
            (cld_marks){.wakefulness = (is_faulty ? IS_NOT_FINITE | DISTURBED : 0) |
                                       (is_loaded(load) ? DISTURBED : 0) | (is_restless ? RESTLESS : 0)};
        idle += !is_restless && (body->type != CLD_DYNAMIC || motion.angular.w != 0);
        if (is_faulty)
            atomic_inc(&summary->non_finite_bodies);
    }
    if (idle > 0)
        atomic_add(&summary->idle_bodies, idle);
}

#endif
