#ifndef CLADE_PHYSICS_WORLD_H
#define CLADE_PHYSICS_WORLD_H

#include "physics/checks.h"
#include "physics/geometry.h"
#include "physics/joints.h"
#include "physics/launcher.h"
#include "physics/roster.h"
#include "physics/shelf.h"
#include "physics/stage_times.h"
#include "physics/types.h"

enum {
    CLD_MOST_SCENE_BITS = 20
};

struct clade_world {
    clade_device *device;
    clade_world_desc settings;
    cld_roster roster;
    cld_joints joints;
    cld_shapes shapes;
    uint32_t scene_bits;  /* that its highest scene takes */
    uint32_t shape_kinds; /* a bit for each that its bodies have ever had */
    bool has_forces;      /* from the host, for the next step */
    bool has_lent_arrays; /* so the user's kernels may have moved any body */
    bool is_in_callback;  /* a step is half recorded */
    bool is_tree_current; /* it holds all bodies where they lie, as queries need */
    cld_shelf shelf;
    cld_storage storage;
    clade_buffer *query_buffers[CLD_MAX_OWN_BUFFERS]; /* for host arrays */
    cld_launcher launcher;
    cld_stage_times times;

    cld_step_params params; /* of the step in progress */
    cld_summary summary;    /* likewise */
    uint32_t colour_rounds; /* recorded so far */

    cld_summary last_summary; /* of the latest step that completed */
    float last_seconds;
    uint32_t contact_count;                  /* that the next step starts from */
    uint32_t touch_count;                    /* of those, how many have a report */
    uint32_t passed_bodies, passed_contacts; /* that it left on the shelf, without those of sensors */

    /* These save waits and work, and change no result. */
    uint32_t expected_colour_rounds;
    uint64_t expected_pairs;
};

/* For a call that changes the world or uses its recorder. */
static inline clade_status cld_check_free(const clade_world *world) {
    CLD_REQUIRE(world);
    return world->is_in_callback
               ? CLD_BAD_ARGUMENT("record_forces may only read its world; call this between steps")
               : CLADE_OK;
}

/* Sends the pending edits to the device. */
clade_status cld_apply_edits(clade_world *world);

#endif
