#ifndef CLADE_PHYSICS_WORLD_H
#define CLADE_PHYSICS_WORLD_H

#include "physics/launcher.h"
#include "physics/roster.h"
#include "physics/stage_times.h"
#include "physics/types.h"

#define CLD_BAD_ARGUMENT(...) CLADE_FAIL(CLADE_ERROR_INVALID, __VA_ARGS__)

struct clade_world {
    clade_device *device;
    clade_world_desc settings;
    cld_roster roster;
    cld_storage storage;
    cld_launcher launcher;
    cld_stage_times times;

    cld_step_params params; /* of the step in progress */
    cld_summary summary;    /* likewise */
    uint32_t colour_rounds; /* recorded so far */

    cld_summary last_summary; /* of the latest step that completed */
    float last_seconds;
    uint32_t expected_colour_rounds; /* saves waits, and changes no result */
};

/* Puts `function` in front of the message of a failure. */
clade_status cld_name_failure(const char *function, clade_status status);

/* Sends the pending edits to the device. */
clade_status cld_apply_edits(clade_world *world);

#endif
