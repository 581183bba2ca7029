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
                               global uint *is_event, global cld_touch *reports, cld_step_params params) {
    FOR_EACH_ITEM (i, params.count) {
        global const cld_contact *contact = &contacts[i];
        bool touches = is_touching(contact, params);
        reports[i].normal = (float4)(contact->normal.xyz, touches ? contact->offset.w : -1);
        reports[i].bodies = (cld_event){contact->a, contact->generation_a, contact->b, contact->generation_b};
        uint place = params.old_contact_count + i;
        propose_event(&candidates[place], &is_event[place], &contacts[i], touches != contacts[i].was_touching,
                      touches);
    }
}

/* Runs before the bodies move. */
kernel void locate_touches(global const cld_contact *contacts, global const cld_body *bodies,
                           global const cld_pose *poses, global cld_touch *touches, cld_step_params params) {
    FOR_EACH_ITEM (i, params.count) {
        global const cld_contact *contact = &contacts[i];
        touches[i].point =
            (float4)(centre_of(&bodies[contact->b], poses[contact->b]) + contact->centre.xyz, 0);
    }
}

#endif
