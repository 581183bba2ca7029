#include "physics/joint_desc.h"

#include "physics/checks.h"

#include <math.h>

clade_status cld_check_controls(clade_joint_type type, const clade_joint_controls *controls) {
    const float most = CLD_MAX_MAGNITUDE;
    if (type == CLADE_JOINT_FIXED &&
        (controls->has_limits || controls->max_motor_force != 0 || controls->spring_hertz != 0))
        return CLD_BAD_ARGUMENT("a fixed joint has no coordinate for limits, a motor or a spring");
    if (!controls->has_limits && (controls->lower != 0 || controls->upper != 0))
        return CLD_BAD_ARGUMENT("lower and upper have no effect without has_limits");
    CLADE_TRY(cld_check_number("lower", controls->lower, -most, most));
    CLADE_TRY(cld_check_number("upper", controls->upper, controls->lower, most));
    CLADE_TRY(cld_check_number("motor_speed", controls->motor_speed, -most, most));
    CLADE_TRY(cld_check_number("max_motor_force", controls->max_motor_force, 0, INFINITY));
    CLADE_TRY(cld_check_number("spring_target", controls->spring_target, -most, most));
    CLADE_TRY(cld_check_number("spring_hertz", controls->spring_hertz, 0, most));
    CLADE_TRY(cld_check_number("spring_damping_ratio", controls->spring_damping_ratio, 0, most));
    CLADE_TRY(cld_check_number("breaking_force", controls->breaking_force, 0, INFINITY));
    return cld_check_number("breaking_torque", controls->breaking_torque, 0, INFINITY);
}

static double length_of(clade_vec3 v) {
    return sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
}

clade_status cld_check_joint(const cld_roster *roster, const clade_joint_desc *desc) {
    if (desc->type < CLADE_JOINT_BALL || desc->type > CLADE_JOINT_FIXED)
        return CLD_BAD_ARGUMENT("%d is not a clade_joint_type", (int)desc->type);
    CLADE_TRY(cld_roster_check_id(roster, "a", desc->a));
    CLADE_TRY(cld_roster_check_id(roster, "b", desc->b));
    const cld_slot *a = &roster->pool.slots[desc->a.index], *b = &roster->pool.slots[desc->b.index];
    if (a == b)
        return CLD_BAD_ARGUMENT("a and b are the same body");
    if (a->scene != b->scene)
        return CLD_BAD_ARGUMENT("a is in scene %u, but b is in scene %u", a->scene, b->scene);
    CLADE_TRY(cld_check_finite("anchor", desc->anchor));
    CLADE_TRY(cld_check_finite("anchor_b", desc->anchor_b));
    CLADE_TRY(cld_check_finite("axis", desc->axis));
    if (length_of(desc->axis) == 0 && (desc->type == CLADE_JOINT_HINGE || desc->type == CLADE_JOINT_SLIDER))
        return CLD_BAD_ARGUMENT("axis is zero");
    return cld_check_controls(desc->type, &desc->controls);
}

cld_joint_controls cld_make_controls(const clade_joint_controls *controls) {
    return (cld_joint_controls){
        .lower = controls->has_limits ? controls->lower : -INFINITY,
        .upper = controls->has_limits ? controls->upper : INFINITY,
        .motor_speed = controls->motor_speed,
        .max_motor_force = controls->max_motor_force,
        .spring_target = controls->spring_target,
        .spring_hertz = controls->spring_hertz,
        .spring_damping_ratio = controls->spring_damping_ratio,
        .breaking_force = controls->breaking_force > 0 ? controls->breaking_force : INFINITY,
        .breaking_torque = controls->breaking_torque > 0 ? controls->breaking_torque : INFINITY,
    };
}

/* A rotation that turns x into `axis`. */
static cld_float4 frame_along(clade_vec3 axis) {
    if (axis.y == 0 && axis.z == 0)
        return axis.x < 0 ? (cld_float4){0, 1, 0, 0} : (cld_float4){0, 0, 0, 1};
    return cld_unit_rotation((clade_quat){0, -axis.z, axis.y, (float)(length_of(axis) + axis.x)});
}

cld_joint cld_make_joint(const clade_joint_desc *desc) {
    return (cld_joint){
        .a = desc->a.index,
        .b = desc->b.index,
        .type = desc->type,
        .anchor_a = cld_widened(desc->anchor, 0),
        .anchor_b = cld_widened(desc->type == CLADE_JOINT_DISTANCE ? desc->anchor_b : desc->anchor, 0),
        .frame_a = frame_along(desc->axis),
        .controls = cld_make_controls(&desc->controls),
    };
}
