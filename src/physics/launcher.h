/* Records the world's kernels, making each one's pipeline and bind group when first needed.
 * The first failure sticks until the end of cld_run, so a stage reads as a straight list. */
#ifndef CLADE_PHYSICS_LAUNCHER_H
#define CLADE_PHYSICS_LAUNCHER_H

#include "physics/storage.h"

enum {
    CLD_MAX_KERNELS = 64,
    CLD_MAX_KERNEL_STORES = 15,
    CLD_MAX_OWN_BUFFERS = 3,
};

/* Each is compiled when the first of its kernels is needed. */
typedef struct cld_program {
    const char *label, *source;
    bool follows_shapes; /* it leaves out all but spheres, boxes and planes until the world has others */
} cld_program;

extern const cld_program cld_world_program, cld_collision_program, cld_joint_program;

/* A static object. The kernel's parameters are these stores and then a cld_step_params. */
typedef struct cld_stage_kernel {
    const cld_program *program;
    const char *entry;
    cld_store uses[CLD_MAX_KERNEL_STORES];
} cld_stage_kernel;

typedef struct cld_schedule {
    uint32_t workgroup_size;
    uint32_t items;                    /* for each work-item */
    uint32_t largest_small_scene;      /* in bodies; one work-group solves it alone */
    uint32_t bodies_in_group;          /* of smaller scenes that share one */
    uint32_t scene_workgroup_sizes[2]; /* without joints and with them, which take more registers */
    uint32_t least_shelved;            /* fewer idle bodies cost less than the shelf does */
    uint32_t least_ordered_pairs; /* from here on, it pays to collide those of the same shapes together */
} cld_schedule;

typedef struct cld_launcher {
    cld_schedule schedule;
    clade_recorder *recorder;
    clade_status status;
    bool are_twins_exchanged; /* picks one of the two bind groups */
    struct cld_prepared_kernel {
        const cld_stage_kernel *kernel;
        clade_pipeline *pipeline;
        clade_bind_group *groups[2];
        uint32_t workgroup_size;
        bool has_any_shape;
    } prepared[CLD_MAX_KERNELS];
} cld_launcher;

clade_status cld_launcher_create(clade_world *world);
void cld_launcher_release(cld_launcher *launcher);

/* Drops the bind groups, when the buffers are replaced. */
void cld_launcher_unbind(cld_launcher *launcher);

/* Records `kernel` over `count` items with the world's params as they are now. */
void cld_launch(clade_world *world, const cld_stage_kernel *kernel, size_t count);

/* The same over whole work-groups, which are smaller if they must be. */
void cld_launch_groups(clade_world *world, const cld_stage_kernel *kernel, uint32_t workgroup_size,
                       size_t groups);

/* Notes the status of a call that recorded into the launcher's recorder. */
void cld_recorded(clade_world *world, clade_status status);

void cld_clear(clade_world *world, cld_store store, size_t size);
void cld_copy_store(clade_world *world, cld_store source, cld_store destination, size_t size);
void cld_sum_in_place(clade_world *world, cld_store store, clade_type type, size_t count);
clade_array cld_store_array(const clade_world *world, cld_store store, clade_type type, size_t count);

/* Submits what `record` records, unless something in it failed. */
clade_status cld_run(clade_world *world, void (*record)(clade_world *world));

/* The same, and then waits for world->summary. */
clade_status cld_run_and_summarize(clade_world *world, void (*record)(clade_world *world));

/* Runs `kernel` at once. Its parameters are its stores, then `buffers` up to the first NULL, then `params`.
 */
clade_status cld_run_on_buffers(clade_world *world, const cld_stage_kernel *kernel,
                                clade_buffer *const buffers[CLD_MAX_OWN_BUFFERS], const void *params,
                                size_t params_size, size_t count);

/* Runs `kernel` at once, with `count` in its params. */
clade_status cld_run_alone(clade_world *world, const cld_stage_kernel *kernel, size_t count);

#endif
