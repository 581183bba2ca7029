/* Rigid bodies, simulated on the device. SI units, y up. Link with `pkg-config --libs clade-physics`.
 *
 * The same calls on the same device give the same bits. A call that fails leaves the world as it was. A world
 * keeps its device alive, and belongs to one thread at a time. */
#ifndef CLADE_PHYSICS_H
#define CLADE_PHYSICS_H

#include <clade/clade.h>

CLADE_BEGIN_DECLARATIONS

typedef struct clade_world clade_world;

enum {
    CLADE_MAX_BODIES = 1 << 28
};

typedef struct clade_vec3 {
    float x, y, z;
} clade_vec3;

typedef struct clade_quat {
    float x, y, z, w;
} clade_quat;

/* ---- Worlds ---- */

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
    bool contact_events; /* for clade_world_get_contact_events */
    bool timestamps;     /* for clade_world_get_stage_times */
} clade_world_desc;

CLADE_API clade_world_desc clade_world_defaults(void);

/* Compiles the kernels. `desc` may be NULL. */
CLADE_API clade_status clade_world_create(clade_device *device, const clade_world_desc *desc,
                                          clade_world **world);
CLADE_API void clade_world_release(clade_world *world);

/* Advances by `seconds`; 0 does nothing. It waits for collision detection, and returns while the solver runs.
 */
CLADE_API clade_status clade_world_step(clade_world *world, float seconds);

/* ---- Shapes ---- */

typedef enum clade_shape_type {
    CLADE_SHAPE_SPHERE = 1,
    CLADE_SHAPE_BOX,
    CLADE_SHAPE_PLANE,
} clade_shape_type;

typedef struct clade_shape {
    clade_shape_type type;
    float radius;
    clade_vec3 half_extents;
} clade_shape;

/* Sizes are from 1e-6 to 1e6. */
CLADE_API clade_shape clade_sphere(float radius);
CLADE_API clade_shape clade_box(float half_x, float half_y, float half_z);

/* Everything below the body's own xz plane. For static bodies only. */
CLADE_API clade_shape clade_plane(void);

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
    clade_quat rotation; /* of any length but 0 */
    clade_vec3 linear_velocity;
    clade_vec3 angular_velocity;
    float density;
    float friction;    /* a contact takes the geometric mean of its bodies' */
    float restitution; /* 0 to 1; a contact takes the larger */
} clade_body_desc;

/* A removed body's index is used again, with another generation. An id of zeros is never valid. */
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
} clade_body_state;

/* A dynamic unit cube of water at the origin. */
CLADE_API clade_body_desc clade_body_defaults(void);

/* Each applies to all `count` bodies or to none. Edits reach the device together, when next needed. The `ids`
 * of new bodies may be NULL. */
CLADE_API clade_status clade_world_add_bodies(clade_world *world, const clade_body_desc *bodies, size_t count,
                                              clade_body_id *ids);
CLADE_API clade_status clade_world_remove_bodies(clade_world *world, const clade_body_id *ids, size_t count);

/* Waits for the latest step. */
CLADE_API clade_status clade_world_get_bodies(clade_world *world, const clade_body_id *ids, size_t count,
                                              clade_body_state *states);

/* For the caller's kernels to read: `struct { float4 position, rotation; }` at each body's index. The buffer
 * is the world's, and is replaced when bodies are added. */
CLADE_API clade_status clade_world_get_pose_buffer(clade_world *world, clade_buffer **poses);

/* ---- What the latest step did ---- */

/* Two bodies touch in a step if they do at any time in it. */
typedef struct clade_contact_event {
    clade_body_id a, b; /* one may have been removed, if the touch ended */
    bool began;         /* false: ended */
} clade_contact_event;

/* Gives up to `capacity` events, in a repeatable order, and sets `count` to how many there are. */
CLADE_API clade_status clade_world_get_contact_events(clade_world *world, clade_contact_event *events,
                                                      size_t capacity, size_t *count);

typedef struct clade_world_stats {
    size_t bodies;
    size_t pairs;    /* whose bounds overlap */
    size_t contacts; /* pairs with contact points */
    size_t sleeping_contacts;
    size_t split_contacts; /* that got no colour, and are solved by mass splitting */
    size_t colours;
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
