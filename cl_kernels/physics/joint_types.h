/* Joints, as both host and kernels see them. Zeros are an empty slot. */
#ifndef CLADE_KERNELS_PHYSICS_JOINT_TYPES_H
#define CLADE_KERNELS_PHYSICS_JOINT_TYPES_H

#include "lib/shared.h"

/* The same numbers as clade_joint_type. */
enum {
    CLD_NO_JOINT,
    CLD_BALL,
    CLD_DISTANCE,
    CLD_HINGE,
    CLD_SLIDER,
    CLD_FIXED,
};

enum {
    CLD_JOINT_ROWS = 6,     /* the last is the joint's coordinate */
    CLD_JOINT_COLOURS = 32, /* the joints of a body with more are solved one after another */
};

typedef struct cld_joint_controls {
    float lower, upper; /* infinite without limits */
    float motor_speed, max_motor_force;
    float spring_target, spring_hertz, spring_damping_ratio;
    float breaking_force, breaking_torque; /* infinite if it never breaks */
} cld_joint_controls;

typedef struct cld_joint {
    cld_u32 a, b, type, is_broken;
    /* From each centre of mass, in the body's axes. On their way from the host, they are in the world. */
    cld_float4 anchor_a;         /* w: the coordinate at first */
    cld_float4 anchor_b;         /* w: the coordinate now */
    cld_float4 frame_a, frame_b; /* rotations whose x is the axis */
    cld_float4 force, torque;
    cld_float4 control_impulses;    /* of the spring, the motor, and the lower and upper limit */
    float impulses[CLD_JOINT_ROWS]; /* of the locked rows, in one substep */
    cld_joint_controls controls;
    cld_u32 padding;
} cld_joint;

enum {
    CLD_ADD_JOINT,
    CLD_CONTROL_JOINT,
    CLD_REMOVE_JOINT
};

/* Two bodies that do not collide while their joint holds. A list of these is sorted. */
typedef struct cld_filter {
    cld_u32 lower, higher, joint;
} cld_filter;

typedef struct cld_joint_state {
    float coordinate, force[3], torque[3];
    cld_u8 is_broken, padding[3];
} cld_joint_state;

#endif
