/* What each type of joint locks, and its coordinate. */
#ifndef CLADE_KERNELS_PHYSICS_JOINT_ROWS_CL
#define CLADE_KERNELS_PHYSICS_JOINT_ROWS_CL

#include "physics/joint_types.h"
#include "physics/rows.cl"

#define COORDINATE (CLD_JOINT_ROWS - 1)

/* Rows that a joint does not have are zeros. */
typedef struct joint_rows {
    constraint_row rows[CLD_JOINT_ROWS];
    float errors[CLD_JOINT_ROWS];
    float coordinate;
    bool locks_coordinate;
    float3 arm_b;
} joint_rows;

/* Where a body's end of the joint is now. */
typedef struct joint_end {
    float3 arm; /* from the centre of mass */
    float4 rotation;
} joint_end;

static joint_end end_of(float4 rotation, float4 anchor, float4 joint_frame) {
    return (joint_end){turn(rotation, anchor.xyz), after(rotation, joint_frame)};
}

INLINE bool has_controls(const cld_joint_controls *controls) {
    return isfinite(controls->lower) || controls->max_motor_force > 0 || controls->spring_hertz > 0;
}

INLINE void set_linear(joint_rows *out, uint row, const contact_side *a, const contact_side *b, float3 arm_a,
                       float3 gap, float3 direction) {
    out->rows[row] = row_from(a, b, direction, cross(arm_a, direction), cross(out->arm_b, direction));
    out->errors[row] = dot(gap, direction);
}

INLINE void set_angular(joint_rows *out, uint row, const contact_side *a, const contact_side *b, float3 twist,
                        float3 axis) {
    out->rows[row] = row_from(a, b, (float3)(0), axis, axis);
    out->errors[row] = dot(twist, axis);
}

/* `offset` goes from a's centre of mass to b's. */
INLINE void find_rows(joint_rows *out, const cld_joint *joint, const contact_side *a, const contact_side *b,
                      joint_end on_a, joint_end on_b, float3 offset) {
    uint type = joint->type;
    frame axes = frame_of(on_a.rotation);
    float3 gap = offset + on_b.arm - on_a.arm, axis_b = turn(on_b.rotation, (float3)(1, 0, 0)),
           swing = cross(axes.x, axis_b);
    float4 between = after(on_b.rotation, undone(on_a.rotation));
    between = between.w < 0 ? -between : between;
    float3 twist = type == CLD_HINGE ? swing : 2 * between.xyz;
    *out = (joint_rows){.arm_b = on_b.arm};
    if (type == CLD_DISTANCE) {
        set_linear(out, COORDINATE, a, b, on_a.arm, gap, unit_or_zero(gap));
    } else if (type == CLD_SLIDER) {
        set_angular(out, 0, a, b, twist, axes.x);
        set_linear(out, 1, a, b, on_a.arm + gap, gap, axes.y);
        set_linear(out, 2, a, b, on_a.arm + gap, gap, axes.z);
        set_linear(out, COORDINATE, a, b, on_a.arm + gap, gap, axes.x);
    } else {
        set_linear(out, 0, a, b, on_a.arm, gap, (float3)(1, 0, 0));
        set_linear(out, 1, a, b, on_a.arm, gap, (float3)(0, 1, 0));
        set_linear(out, 2, a, b, on_a.arm, gap, (float3)(0, 0, 1));
        set_angular(out, COORDINATE, a, b, twist, type == CLD_BALL ? unit_or_zero(swing) : axes.x);
    }
    if (type != CLD_BALL && type != CLD_DISTANCE) {
        set_angular(out, 3, a, b, twist, axes.y);
        set_angular(out, 4, a, b, twist, axes.z);
    }
    out->coordinate = out->errors[COORDINATE];
    if (type == CLD_BALL)
        out->coordinate = atan2(magnitude(swing), dot(axes.x, axis_b));
    if (type == CLD_HINGE) {
        /* Of the angles that look alike, the one nearest to the last. */
        float angle = 2 * atan2(dot(between.xyz, axes.x), between.w);
        out->coordinate = angle + 2 * M_PI_F * rint((joint->anchor_b.w - angle) / (2 * M_PI_F));
    }
    out->locks_coordinate = type == CLD_FIXED || (type == CLD_DISTANCE && !has_controls(&joint->controls));
    out->errors[COORDINATE] -= joint->anchor_a.w;
}

#endif
