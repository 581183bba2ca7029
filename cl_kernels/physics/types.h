/* The world's data, as both host and kernels see it. Zeros are an empty body slot. */
#ifndef CLADE_KERNELS_PHYSICS_TYPES_H
#define CLADE_KERNELS_PHYSICS_TYPES_H

#include "physics/geometry_types.h"

enum {
    CLD_EMPTY,
    CLD_DYNAMIC,
    CLD_STATIC,
    CLD_KINEMATIC
};

typedef struct cld_pose {
    cld_float4 position, rotation;
} cld_pose;

typedef struct cld_motion {
    cld_float4 linear;  /* w: seconds spent nearly at rest, or 1 unless it is dynamic; 0 after an edit */
    cld_float4 angular; /* w: 1 while asleep */
} cld_motion;

typedef struct cld_body {
    cld_float4 size;   /* half extents; w: the radius about the centre of mass that encloses the shape */
    cld_float4 centre; /* of mass, in the body's frame */
    float friction, restitution;
    cld_u8 type, shape, is_sensor, is_bullet;
    cld_u32 geometry;
    cld_u32 generation, group, mask;
    float core_radius;          /* of a sphere that lies within the shape */
    cld_float4 inverse_inertia; /* about the principal axes; w: inverse mass. Zeros unless dynamic. */
    cld_float4 principal;       /* turns those axes into the body's */
    float gravity_scale, linear_damping, angular_damping, max_speed;
    float max_angular_speed;
    cld_u32 scene;
    cld_u64 user_data;
} cld_body;

/* A whole body, on its way to or from the host. */
typedef struct cld_transfer {
    cld_pose pose;
    cld_motion motion;
    cld_body body;
} cld_transfer;

typedef struct cld_body_state {
    float position[3], rotation[4], linear_velocity[3], angular_velocity[3];
    cld_u8 is_asleep, is_finite, padding[2];
    cld_u64 user_data;
} cld_body_state;

/* An item of a batch. Those of one slot are linked, so that one work-item takes them in order. */
typedef struct cld_entry {
    cld_u32 slot, is_repeat;
    cld_u32 next; /* 0 for the last */
} cld_entry;

typedef struct cld_load {
    cld_float4 force, torque;
} cld_load;

enum {
    CLD_SET_POSE,
    CLD_SET_VELOCITY,
    CLD_ADD_FORCE,
    CLD_ADD_IMPULSE
};

typedef struct cld_change {
    cld_float4 linear, angular; /* or a position and a rotation */
    cld_float4 point;           /* w: 1 if it counts */
} cld_change;

typedef struct cld_bounds {
    cld_float4 lower, upper;
} cld_bounds;

typedef struct cld_pair {
    cld_u32 a, b;
    cld_u32 part_a, part_b;
} cld_pair;

/* Notes on a body that start as zeros in each step, unless it is shelved. */
typedef struct cld_marks {
    cld_u32 colours;      /* a bit for each colour that its contacts have */
    cld_u32 claims[3];    /* the contact that may pick a colour, in three rounds by turns */
    cld_u32 parent, root; /* in its island, plus 1; the root may have CLD_IS_SHELVED set */
    cld_u32 wakefulness;
    union {
        cld_u32 split_count;  /* its contacts without a colour */
        cld_u32 leaves_shelf; /* for a shelved body, which has none */
    } either;
} cld_marks;

#define CLD_IS_SHELVED 0x80000000U

enum {
    CLD_MAX_POINTS = 4,
    CLD_REBOUND_PASSES = 8, /* a body that lands on several contacts at once would gain energy from one */
};

typedef struct cld_contact {
    cld_u32 a, b, point_count;
    cld_u32 pushed;    /* a bit for each point that has had an impulse in this step */
    cld_float4 normal; /* from a to b */
    cld_float4 offset; /* from a's centre of mass to b's; w: the impulse of this step, if there are events */
    cld_float4 centre; /* where friction acts, from b's centre; w: the coefficient */
    cld_float4 points[CLD_MAX_POINTS]; /* from b's centre; w: separation */
    float impulses[CLD_MAX_POINTS];    /* along the normal, in one substep */
    cld_float4 friction_impulse;       /* w: about the normal */
    float rebounds[CLD_MAX_POINTS];    /* the speed that a point leaves with if it is hit */
    float rebound_impulses[CLD_MAX_POINTS];
    cld_u32 part_a, part_b, generation_a, generation_b;
    float substep_seconds; /* that its impulses are for */
    cld_u32 padding[2];
    cld_u32 colour;
} cld_contact;

/* Contacts are stored by bin: first the colours, within which no two share a dynamic body. */
enum {
    CLD_COLOURS = 24,
    CLD_BIN_CROWDED = CLD_COLOURS, /* its bodies have used every colour */
    CLD_BIN_UNCOLOURED,
    CLD_BIN_ASLEEP,
    CLD_BIN_SENSED,
    CLD_BINS,
    CLD_NO_CONTACT = CLD_BINS,

    /* Flags on the colour of a pair. */
    CLD_HAS_CLAIMED = 0x40,
    CLD_SLEEPS = 0x80,
};

enum {
    CLD_BIN_BLOCK = 32, /* pairs whose bins one work-item counts */
    CLD_LEAST_COLOUR_ROUNDS = 2,
    CLD_PYRAMID_FAN = 16,    /* bounds under one of the next level */
    CLD_CACHED_PARTNERS = 16 /* a body with more walks the tree a second time */
};

enum {
    CLD_SHELF_STAYS,
    CLD_SHELF_LOSES_SOME,
    CLD_SHELF_LOSES_ALL
};

/* What the host reads in the middle of a step. */
typedef struct cld_summary {
    cld_u64 pairs_found;
    cld_u32 pair_count;      /* 0 if they do not fit */
    cld_u32 body_pair_count; /* the same, before they are split into parts */
    cld_u32 has_rebounds, non_finite_bodies;
    cld_u32 idle_bodies; /* that could be shelved, or soon */
    cld_u32 shelf_verdict;
    cld_u32 colour_rounds, padding; /* the rounds that were needed, if more than the least */
    cld_u32 shelved_bodies, shelved_contacts, shelved_sensings; /* once the shelf is rearranged */
    cld_u32 bin_starts[CLD_BINS + 1];
} cld_summary;

typedef struct cld_solver_body {
    cld_float4 linear; /* w: inverse mass; 0 if contacts do not move it */
    cld_float4 angular;
    cld_float4 moved, turned;                      /* since the step began */
    cld_float4 inertia_diagonal, inertia_products; /* inverse, in world axes: xx yy zz, and xy xz yz */
    cld_float4 rotation;
    cld_float4 centre; /* as the step began; w: the part of `moved` that would pass through something */
} cld_solver_body;

/* Six 64-bit fixed-point sums of velocity changes, low word first. */
typedef struct cld_velocity_sum {
    cld_u32 words[6][2];
} cld_velocity_sum;

#define CLD_EVENT_BEGAN 0x80000000U

typedef struct cld_event {
    cld_u32 a, generation_a; /* `a` may have CLD_EVENT_BEGAN set */
    cld_u32 b, generation_b;
} cld_event;

typedef struct cld_touch {
    cld_float4 point;
    cld_float4 normal; /* w: the impulse, or -1 if the bodies are apart */
    cld_event bodies;
} cld_touch;

/* A constraint as a damped spring. */
typedef struct cld_softness {
    float bias_rate, mass_scale, impulse_scale;
} cld_softness;

/* A spring and damper, integrated implicitly over one substep. */
static inline cld_softness cld_softness_of(float hertz, float damping_ratio, float seconds) {
    float frequency = 2 * 3.14159265f * hertz, damping = 2 * damping_ratio + seconds * frequency;
    float stiffness = seconds * frequency * damping;
    return (cld_softness){frequency / damping, stiffness / (1 + stiffness), 1 / (1 + stiffness)};
}

/* The last parameter of every kernel. */
typedef struct cld_step_params {
    cld_float4 gravity;
    cld_softness softness, fixed_softness; /* between two dynamic bodies, and against any other */
    cld_softness joint_softness;
    float seconds, substep_seconds;
    float warm_start_scale;
    float push_out_speed, speculative_distance, restitution_threshold, max_speed;
    float sleep_speed, sleep_time;
    cld_u32 substeps;
    cld_u32 first_body, body_count, listed_count; /* see body_at */
    cld_u32 shelved_bodies, shelf_leaves, shelved_contacts;
    cld_u32 pair_room, table_mask;
    cld_u32 old_contact_count;      /* after the shelved ones */
    cld_u32 colours, joint_colours; /* up to the last that is used */
    cld_u32 joint_sweeps;
    cld_u32 has_events, has_loads;
    cld_u32 joint_count, filter_count;
    cld_u32 scene_bits;   /* at the top of a key of the tree */
    int serial_stride;    /* 1 or -1 if one work-item takes all the items of this launch, in that direction */
    cld_u32 first, count; /* the items of this launch */
    cld_u32 phase;        /* or its round, or its level */
} cld_step_params;

/* Level 0 of the pyramid of bounds is the bodies' own. The top level is small enough to loop over. */
static inline cld_u32 cld_pyramid_size_above(cld_u32 size) {
    return size > 2 * CLD_PYRAMID_FAN ? (size + CLD_PYRAMID_FAN - 1) / CLD_PYRAMID_FAN : 0;
}

#endif
