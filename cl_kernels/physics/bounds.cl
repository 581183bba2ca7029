/* Bounds over the coming step, and the key that places each body in the tree. */
#ifndef CLADE_KERNELS_PHYSICS_BOUNDS_CL
#define CLADE_KERNELS_PHYSICS_BOUNDS_CL

#include "physics/common.cl"

static cld_bounds empty_bounds(void) {
    return (cld_bounds){(float4)(FLT_MAX), (float4)(-FLT_MAX)};
}

static cld_bounds swept_bounds(global const cld_body *body, cld_pose pose, cld_motion motion,
                               cld_step_params params) {
    if (body->shape == CLD_PLANE)
        return (cld_bounds){(float4)(-FLT_MAX), (float4)(FLT_MAX)};
    float3 reach = (float3)(body->size.w);
    if (body->shape == CLD_BOX) {
        frame axes = frame_of(pose.rotation);
        reach = out_of_frame((frame){fabs(axes.x), fabs(axes.y), fabs(axes.z)}, body->size.xyz);
        reach = min(reach + spin_reach(body, motion.angular.xyz, params.seconds), body->size.w);
    }
    reach += params.speculative_distance / 2;
    float3 from = pose.position.xyz, to = from + motion.linear.xyz * params.seconds;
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

/* Dynamic bodies sort first, and small before large, by factors of 8. A body looks only for those after it,
 * so a floor is found by the thousands on it and does not have to find them. The Morton grid follows the size
 * and wraps around, so it needs no bounds of the scene, and a stray body cannot coarsen it. */
static ulong tree_key(uint type, cld_bounds bounds, float3 position) {
    float3 sides = bounds.upper.xyz - bounds.lower.xyz;
    int exponent = (int)(as_uint(max(sides.x, max(sides.y, sides.z))) >> 23) - 127;
    int size_class = clamp(exponent + 46, 0, 95) / 3;
    int3 cell = convert_int3_sat_rtn(position * as_float((uint)(127 + 48 - 3 * size_class) << 23));
    ulong morton = spread_bits(cell.x) << 2 | spread_bits(cell.y) << 1 | spread_bits(cell.z);
    return (ulong)(type != CLD_DYNAMIC) << 62 | (ulong)size_class << 57 | morton;
}

kernel void find_bounds(global const cld_body *bodies, global const cld_pose *poses,
                        global const cld_motion *motions, global cld_bounds *bounds, global ulong *keys,
                        global uint *order, cld_step_params params) {
    FOR_EACH_ITEM (i, params.body_count) {
        bool is_empty = bodies[i].type == CLD_EMPTY;
        cld_bounds own = is_empty ? empty_bounds() : swept_bounds(&bodies[i], poses[i], motions[i], params);
        bounds[i] = own;
        keys[i] = is_empty ? ULONG_MAX : tree_key(bodies[i].type, own, poses[i].position.xyz);
        order[i] = i;
    }
}

#endif
