/* The host's record of which body slots are in use, and of the edits that the device has not seen yet. */
#ifndef CLADE_PHYSICS_ROSTER_H
#define CLADE_PHYSICS_ROSTER_H

#include "physics/pool.h"
#include "physics/types.h"

typedef struct cld_roster {
    cld_pool pool;
    clade_body_id *edited;
    cld_transfer *edits;
    size_t edit_count, edited_capacity, edit_capacity;

    uint32_t *scene_sizes; /* in bodies */
    size_t scene_count, scene_capacity, used_scenes, large_scenes;
    uint32_t largest_small_scene;
} cld_roster;

/* After this, that many adds and removals cannot fail. */
clade_status cld_roster_reserve(cld_roster *roster, size_t added, size_t removed);

/* The same for bodies in scenes up to this one. */
clade_status cld_roster_reserve_scene(cld_roster *roster, uint32_t scene);

/* Notes a body that has come, or with -1, gone. */
void cld_roster_count_body(cld_roster *roster, uint32_t scene, int change);

clade_body_id cld_roster_add(cld_roster *roster, cld_transfer body);
void cld_roster_remove(cld_roster *roster, clade_body_id id);

clade_status cld_roster_check_id(const cld_roster *roster, const char *name, clade_body_id id);
clade_status cld_roster_check_ids(const cld_roster *roster, const clade_body_id *ids, size_t count);

void cld_roster_forget_edits(cld_roster *roster);
void cld_roster_release(cld_roster *roster);

#endif
