/* The host's record of which body slots are in use, and of the edits that the device has not seen yet. */
#ifndef CLADE_PHYSICS_ROSTER_H
#define CLADE_PHYSICS_ROSTER_H

#include "physics/types.h"

#include <clade/physics.h>

typedef struct cld_slot {
    uint32_t generation; /* odd while it holds a body */
    uint32_t edit;       /* its pending edit plus 1, or 0 */
    uint32_t next_free;
    bool is_listed; /* in the batch being checked */
} cld_slot;

typedef struct cld_roster {
    cld_slot *slots;
    size_t slot_count, slot_capacity;
    size_t free_count;
    uint32_t first_free;

    uint32_t *edited_slots;
    cld_transfer *edits;
    size_t edit_count, edit_capacity;
} cld_roster;

/* The slots in use or free once `added` more bodies have come. */
size_t cld_roster_slots_after(const cld_roster *roster, size_t added);

/* After this, that many adds and removals cannot fail. */
clade_status cld_roster_reserve(cld_roster *roster, size_t added, size_t removed);

clade_body_id cld_roster_add(cld_roster *roster, cld_transfer body);
void cld_roster_remove(cld_roster *roster, clade_body_id id);

clade_status cld_roster_check_ids(const cld_roster *roster, const clade_body_id *ids, size_t count);
clade_status cld_roster_check_distinct(cld_roster *roster, const clade_body_id *ids, size_t count);

void cld_roster_forget_edits(cld_roster *roster);
void cld_roster_release(cld_roster *roster);

#endif
