/* Rigid bodies, simulated on the device. SI units, y up. Link with `pkg-config --libs clade-physics`.
 *
 * The same calls on the same device give the same bits. Unless a function says otherwise:
 * - Ownership: it reads its arguments only during the call, and keeps no pointer to them. A world keeps its
 * device alive, and is the caller's until clade_world_release, which takes NULL too.
 * - Errors: it gives a status, and clade_last_error names the item and the cause. It then leaves the world as
 * it was, unless the device is lost. A function without a status cannot fail.
 * - Threads: a world belongs to one thread at a time, and different worlds may share a device. Functions that
 * take no world are free of that rule. */
#ifndef CLADE_PHYSICS_H
#define CLADE_PHYSICS_H

#include <clade/clade.h>

CLADE_BEGIN_DECLARATIONS

typedef struct clade_world clade_world;

enum {
    CLADE_MAX_BODIES = 1 << 28,
    CLADE_MAX_JOINTS = 1 << 28,
    CLADE_MAX_SCENES = 1 << 20,
};

typedef struct clade_vec3 {
    float x, y, z;
} clade_vec3;

typedef struct clade_quat {
    float x, y, z, w;
} clade_quat;

typedef struct clade_pose {
    clade_vec3 position;
    clade_quat rotation; /* of any length but 0 */
} clade_pose;

/* ---- Worlds ---- */

/* The bodies on the device, each at the index of its id. The buffers are the world's, and are replaced when
 * bodies are added. Your kernels may read them, and write to them between steps. */
typedef struct clade_body_arrays {
    clade_buffer *poses;      /* struct { float4 position, rotation; }; a rotation has length 1 */
    clade_buffer *velocities; /* struct { float4 linear, angular; }; a 0 in linear.w wakes the body */
    size_t count;             /* with the unused indices among them */
} clade_body_arrays;

/* Records your kernels that add to `loads`, a struct { float4 force, torque; } for each body, about its
 * centre of mass. They should write nothing else, since a step may record and run them more than once.
 * The arguments are the world's, and last only for the call. It may read the world, but calls that change it,
 * step it or query it are refused. To fail the step, return a status and set its message, as CLADE_FAIL does.
 */
typedef clade_status clade_force_recorder(void *user, clade_recorder *recorder,
                                          const clade_body_arrays *bodies, clade_buffer *loads,
                                          float seconds);

typedef struct clade_world_desc {
    clade_vec3 gravity;
    uint32_t substeps;   /* 1 to 256 */
    float contact_hertz; /* stiffness; at most an eighth of the substep rate is used */
    float contact_damping_ratio;
    float push_out_speed;        /* the fastest that overlapping bodies are moved apart */
    float speculative_distance;  /* contacts start this far apart, plus one step's motion */
    float restitution_threshold; /* slower impacts do not bounce */
    float max_speed;
    bool sleeping;
    float sleep_speed;   /* touching bodies fall asleep together, once all were slower than this */
    float sleep_time;    /* for this long */
    bool contact_events; /* for clade_world_get_contact_events and clade_world_get_contacts */
    bool timestamps;     /* for clade_world_get_stage_times */
    float joint_hertz;   /* stiffness; at most half of the substep rate is used */
    float joint_damping_ratio;
    uint32_t joint_sweeps;               /* in each substep, 1 to 256; more keep long chains tighter */
    clade_force_recorder *record_forces; /* optional */
    void *user;
} clade_world_desc;

CLADE_API clade_world_desc clade_world_defaults(void);

/* `desc` may be NULL. Kernels are compiled when they are first needed. On failure `*world` is NULL, as it is
 * for clade_world_restore. */
CLADE_API clade_status clade_world_create(clade_device *device, const clade_world_desc *desc,
                                          clade_world **world);
CLADE_API void clade_world_release(clade_world *world);

/* Advances by `seconds`, from 1e-9 to 1000; 0 does nothing. It waits for collision detection, and returns
 * while the solver runs.
 */
CLADE_API clade_status clade_world_step(clade_world *world, float seconds);

/* Writes a snapshot of the world to `data`, and sets `size` to its length. With NULL and a `capacity` of 0,
 * it only sets `size`. Waits for the latest step, and changes nothing in the world. */
CLADE_API clade_status clade_world_save(clade_world *world, void *data, size_t capacity, size_t *size);

/* Makes a new world, in which the saved one's ids and shapes hold. On the same device it goes on bit for bit.
 * `desc` replaces the saved settings; with NULL there are no timestamps and no record_forces. */
CLADE_API clade_status clade_world_restore(clade_device *device, const void *data, size_t size,
                                           const clade_world_desc *desc, clade_world **world);

/* ---- Shapes ---- */

typedef enum clade_shape_type {
    CLADE_SHAPE_SPHERE = 1,
    CLADE_SHAPE_BOX,
    CLADE_SHAPE_PLANE,
    CLADE_SHAPE_CAPSULE,
    CLADE_SHAPE_CYLINDER,
    CLADE_SHAPE_HULL,
    CLADE_SHAPE_MESH,
    CLADE_SHAPE_COMPOUND,
} clade_shape_type;

typedef struct clade_shape {
    clade_shape_type type;
    float radius;
    clade_vec3 half_extents;
    uint32_t geometry; /* of a shape that a world made */
} clade_shape;

/* Sizes are from 1e-6 to 1e6. */
CLADE_API clade_shape clade_sphere(float radius);
CLADE_API clade_shape clade_box(float half_x, float half_y, float half_z);

/* Everything below the body's own xz plane. For static bodies only. */
CLADE_API clade_shape clade_plane(void);

/* Both lie along y. A capsule's round ends come on top of its half height. */
CLADE_API clade_shape clade_capsule(float radius, float half_height);
CLADE_API clade_shape clade_cylinder(float radius, float half_height);

/* The next four copy their input. The shape lasts as long as the world, and any of its bodies may share it.
 */

/* The convex hull of the points, which must span a volume. */
CLADE_API clade_status clade_world_create_hull(clade_world *world, const clade_vec3 *points, size_t count,
                                               clade_shape *shape);

/* A surface that is solid from both sides, for bodies that are not dynamic. `indices` has three for each
 * triangle. Triangles without an area are left out. */
CLADE_API clade_status clade_world_create_mesh(clade_world *world, const clade_vec3 *vertices,
                                               size_t vertex_count, const uint32_t *indices,
                                               size_t triangle_count, clade_shape *shape);

/* A mesh whose vertex (x, z) is (x, heights[z * columns + x], z) times `scale`. */
CLADE_API clade_status clade_world_create_heightfield(clade_world *world, const float *heights,
                                                      uint32_t columns, uint32_t rows, clade_vec3 scale,
                                                      clade_shape *shape);

typedef struct clade_part {
    clade_shape shape; /* a sphere, box, capsule, cylinder or hull */
    clade_pose pose;
} clade_part;

/* Where parts overlap, their mass counts twice. */
CLADE_API clade_status clade_world_create_compound(clade_world *world, const clade_part *parts, size_t count,
                                                   clade_shape *shape);

typedef struct clade_mass {
    float mass;
    clade_vec3 centre;   /* in the body's frame */
    float inertia[3][3]; /* about the centre, in the body's axes */
} clade_mass;

/* `world` may be NULL unless it made the shape. */
CLADE_API clade_status clade_shape_get_mass(const clade_world *world, clade_shape shape, float density,
                                            clade_mass *mass);

/* ---- Bodies ---- */

typedef enum clade_body_type {
    CLADE_BODY_DYNAMIC,
    CLADE_BODY_STATIC,
    CLADE_BODY_KINEMATIC, /* keeps its velocity, whatever it meets */
} clade_body_type;

typedef struct clade_body_desc {
    clade_body_type type;
    clade_shape shape;
    clade_vec3 position;
    clade_quat rotation;        /* of any length but 0 */
    clade_vec3 linear_velocity; /* of the centre of mass */
    clade_vec3 angular_velocity;
    float density;
    float friction;    /* a contact takes the geometric mean of its bodies' */
    float restitution; /* 0 to 1; a contact takes the larger */
    /* A mass above 0 takes the place of the density. With an inertia of zeros, the centre must be zeros too,
     * and both stay those of the shape. */
    clade_mass mass;
    float gravity_scale;
    float linear_damping, angular_damping; /* a speed falls by a factor of e in 1 / damping seconds */
    float max_speed, max_angular_speed;    /* 0: only the world's limits */
    uint32_t group, mask; /* two bodies meet if each one's group shares a bit with the other's mask */
    uint32_t scene;       /* bodies of different scenes never meet; below CLADE_MAX_SCENES */
    bool is_sensor;       /* reports touches with dynamic bodies, but pushes nothing */
    bool is_bullet;       /* never passes through moving bodies either */
    uint64_t user_data;
} clade_body_desc;

/* A removed body's index is used again, with another generation. An id of zeros is never valid. Ids and made
 * shapes mean something only to their own world; another may take them for some of its own. */
typedef struct clade_body_id {
    uint32_t index;
    uint32_t generation;
} clade_body_id;

typedef struct clade_body_state {
    clade_vec3 position;
    clade_quat rotation;
    clade_vec3 linear_velocity;
    clade_vec3 angular_velocity;
    bool is_asleep;
    bool is_finite; /* if not, the body is left out until its pose and velocity are set */
    uint64_t user_data;
} clade_body_state;

/* A dynamic unit cube of water at the origin, with a friction of 0.5, no restitution, group 1 and a full
 * mask. */
CLADE_API clade_body_desc clade_body_defaults(void);

/* Each applies to all `count` bodies or to none. Edits reach the device together, when next needed. The `ids`
 * of new bodies may be NULL. */
CLADE_API clade_status clade_world_add_bodies(clade_world *world, const clade_body_desc *bodies, size_t count,
                                              clade_body_id *ids);
CLADE_API clade_status clade_world_remove_bodies(clade_world *world, const clade_body_id *ids, size_t count);

/* Waits for the latest step. */
CLADE_API clade_status clade_world_get_bodies(clade_world *world, const clade_body_id *ids, size_t count,
                                              clade_body_state *states);

CLADE_API clade_status clade_world_get_body_arrays(clade_world *world, clade_body_arrays *arrays);

typedef struct clade_velocity {
    clade_vec3 linear, angular;
} clade_velocity;

/* A force and a torque, or their impulses, in the world's axes. */
typedef struct clade_load {
    clade_vec3 linear, angular;
    bool has_point;   /* false: `linear` acts at the centre of mass */
    clade_vec3 point; /* in the world */
} clade_load;

/* Each takes an item for each id, applies them in order or not at all, and wakes those bodies. Forces add up
 * and last for the next step. Only dynamic bodies feel forces and impulses. */
CLADE_API clade_status clade_world_set_poses(clade_world *world, const clade_body_id *ids,
                                             const clade_pose *poses, size_t count);
CLADE_API clade_status clade_world_set_velocities(clade_world *world, const clade_body_id *ids,
                                                  const clade_velocity *velocities, size_t count);
CLADE_API clade_status clade_world_apply_forces(clade_world *world, const clade_body_id *ids,
                                                const clade_load *forces, size_t count);
CLADE_API clade_status clade_world_apply_impulses(clade_world *world, const clade_body_id *ids,
                                                  const clade_load *impulses, size_t count);

/* ---- Joints ---- */

/* Each but the fixed joint has one coordinate, on which its limits, motor and spring act. */
typedef enum clade_joint_type {
    CLADE_JOINT_BALL = 1, /* the angle between the two bodies' copies of the axis, from 0 to pi */
    CLADE_JOINT_DISTANCE, /* the distance between the anchors, which is kept unless a control is set */
    CLADE_JOINT_HINGE,    /* b's angle about the axis, counting whole turns, from 0 at first */
    CLADE_JOINT_SLIDER,   /* b's travel along the axis, from 0 at first */
    CLADE_JOINT_FIXED,
} clade_joint_type;

/* Zeros turn each part off. A force is a torque where the coordinate is an angle. */
typedef struct clade_joint_controls {
    bool has_limits;
    float lower, upper;
    float motor_speed, max_motor_force;
    float spring_target, spring_hertz, spring_damping_ratio;
    float breaking_force, breaking_torque;
} clade_joint_controls;

/* Points and the axis are in the world, as the bodies lie when the joint is added. */
typedef struct clade_joint_desc {
    clade_joint_type type;
    clade_body_id a, b; /* of one scene */
    clade_vec3 anchor;
    clade_vec3 anchor_b; /* only for a distance joint, whose `anchor` is on a */
    clade_vec3 axis;     /* of any length but 0; optional for a ball, distance or fixed joint */
    clade_joint_controls controls;
    bool bodies_collide;
} clade_joint_desc;

typedef struct clade_joint_id {
    uint32_t index;
    uint32_t generation;
} clade_joint_id;

typedef struct clade_joint_state {
    float coordinate;
    clade_vec3 force, torque; /* on b, at its anchor */
    bool is_broken;           /* then it holds nothing, and its bodies collide */
} clade_joint_state;

/* Each applies to all `count` joints or to none, and wakes their bodies. The `ids` of new joints may be NULL.
 * Removing a body removes its joints. */
CLADE_API clade_status clade_world_add_joints(clade_world *world, const clade_joint_desc *joints,
                                              size_t count, clade_joint_id *ids);
CLADE_API clade_status clade_world_remove_joints(clade_world *world, const clade_joint_id *ids, size_t count);
CLADE_API clade_status clade_world_set_joint_controls(clade_world *world, const clade_joint_id *ids,
                                                      const clade_joint_controls *controls, size_t count);

/* Waits for the latest step. */
CLADE_API clade_status clade_world_get_joints(clade_world *world, const clade_joint_id *ids, size_t count,
                                              clade_joint_state *states);

/* ---- Queries ----
 * Each array holds structs of the type named, on the host or the device:
 * clade_with_struct_size(clade_host_array(CLADE_STRUCT, rays, count), sizeof *rays). Results on the host are
 * there on return. On the device, a query that is not valid finds nothing. Queries pass through sensors. */

typedef struct clade_ray {
    clade_vec3 origin, motion; /* it ends at origin + motion */
    uint32_t mask;             /* of the groups that it meets; 0: all */
    uint32_t scene;
} clade_ray;

typedef struct clade_probe {
    clade_shape shape; /* a sphere, box, capsule, cylinder or hull */
    clade_quat rotation;
    clade_ray ray; /* of the shape's origin */
} clade_probe;

typedef struct clade_hit {
    clade_body_id body;       /* zeros if there is none */
    uint32_t part;            /* the index of the triangle, or of a compound's part */
    float fraction;           /* of the motion; 0 if it starts inside, and 1 if nothing is hit */
    clade_vec3 point, normal; /* on the body, and out of it */
} clade_hit;

/* The first clade_hit of each clade_ray, or of each clade_probe. */
CLADE_API clade_status clade_world_cast_rays(clade_world *world, clade_array rays, clade_array hits);
CLADE_API clade_status clade_world_sweep(clade_world *world, clade_array probes, clade_array hits);

/* The bodies that each clade_probe overlaps at its origin. `counts`, CLADE_U32, gets how many there are.
 * `bodies`, of clade_body_id, is split evenly among the probes, and each share gets as many as fit, then
 * zeros. */
CLADE_API clade_status clade_world_overlap(clade_world *world, clade_array probes, clade_array bodies,
                                           clade_array counts);

/* ---- What the latest step did ---- */

/* Two bodies touch in a step if they do at any time in it. */
typedef struct clade_contact_event {
    clade_body_id a, b; /* one may have been removed, if the touch ended */
    bool began;         /* false: ended */
} clade_contact_event;

/* Gives up to `capacity` events, in a repeatable order, and sets `count` to how many there are. */
CLADE_API clade_status clade_world_get_contact_events(clade_world *world, clade_contact_event *events,
                                                      size_t capacity, size_t *count);

typedef struct clade_contact {
    clade_body_id a, b;
    clade_vec3 point;  /* the middle of the touch, as the step began */
    clade_vec3 normal; /* from a to b */
    float impulse;     /* along the normal, over the whole step; 0 for sensors and sleeping bodies */
} clade_contact;

/* The same for all that touch, with one contact for each part or triangle. */
CLADE_API clade_status clade_world_get_contacts(clade_world *world, clade_contact *contacts, size_t capacity,
                                                size_t *count);

typedef struct clade_world_stats {
    size_t bodies;   /* now */
    size_t pairs;    /* whose bounds overlap, unless both are shelved */
    size_t contacts; /* pairs with contact points */
    size_t sleeping_contacts;
    size_t split_contacts; /* that got no colour, and are solved by mass splitting */
    size_t colours;
    size_t non_finite_bodies; /* that were left out */
    size_t shelved_bodies;    /* asleep or static for so long that the step passed over them */
} clade_world_stats;

CLADE_API clade_world_stats clade_world_get_stats(const clade_world *world);

typedef struct clade_stage_time {
    const char *name; /* static */
    double seconds;   /* on the device's clock */
} clade_stage_time;

/* Gives up to `capacity` stages, in order, and sets `count` to how many there are. */
CLADE_API clade_status clade_world_get_stage_times(clade_world *world, clade_stage_time *times,
                                                   size_t capacity, size_t *count);

CLADE_END_DECLARATIONS

#endif
