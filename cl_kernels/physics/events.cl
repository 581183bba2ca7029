/* Touches that began or ended. Each old and each new contact has a place for one, and compaction follows. */
#ifndef CLADE_KERNELS_PHYSICS_EVENTS_CL
#define CLADE_KERNELS_PHYSICS_EVENTS_CL

#include "physics/common.cl"

static void propose_event(global cld_event *candidate, global uint *is_event,
                          global const cld_contact *contact, bool happened, bool began) {
    *is_event = happened;
    if (happened)
        *candidate = (cld_event){contact->a | (began ? CLD_EVENT_BEGAN : 0), contact->generation_a,
                                 contact->b, contact->generation_b};
}

kernel void find_touch_changes(global const cld_contact *contacts, global cld_event *candidates,
                               global uint *is_event, cld_step_params params) {
    FOR_EACH_ITEM (i, params.count) {
        bool touches = is_touching(&contacts[i], params);
        uint place = params.old_contact_count + i;
        propose_event(&candidates[place], &is_event[place], &contacts[i], touches != contacts[i].was_touching,
                      touches);
    }
}

#endif
