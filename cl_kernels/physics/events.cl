/* Each step lists the pairs of bodies that touch, in order. What one list has and the other lacks is an
 * event. */
#include "lib/search.cl"
#include "physics/common.cl"

#define APART ULONG_MAX

/* A pair is the two indices, and until it is sorted, its contact. */
kernel void list_touches(global const cld_contact *contacts, global ulong2 *pairs, cld_step_params params) {
    FOR_EACH_ITEM (i, params.count)
        pairs[i] =
            (ulong2)(is_touching(contacts[i], params) ? upsample(contacts[i].a, contacts[i].b) : APART, i);
}

/* Runs before the bodies move. The two generations take the contact's place. */
kernel void report_touches(global const cld_contact *contacts, global const cld_body *bodies,
                           global const cld_pose *poses, global ulong2 *pairs, global cld_touch *touches,
                           cld_step_params params) {
    FOR_EACH_ITEM (i, params.count) {
        ulong2 pair = pairs[i];
        global const cld_contact *contact = &contacts[pair.y];
        float3 point = centre_of(&bodies[contact->b], poses[contact->b]) + contact->centre.xyz;
        touches[i] = (cld_touch){(float4)(point, 0),
                                 (float4)(contact->normal.xyz, pair.x != APART ? contact->offset.w : -1),
                                 {contact->a, contact->generation_a, contact->b, contact->generation_b}};
        pairs[i] = (ulong2)(pair.x, upsample(contact->generation_a, contact->generation_b));
    }
}

/* Each old pair, and then each new one, has a place for an event. Compaction follows. */
kernel void compare_touches(global const ulong2 *old_pairs, global const ulong2 *pairs,
                            global cld_event *candidates, global uint *is_event, cld_step_params params) {
    uint old_count = params.shelved_contacts + params.old_contact_count;
    FOR_EACH_ITEM (i, old_count + params.count) {
        bool is_new = i >= old_count;
        global const ulong2 *own = is_new ? pairs : old_pairs, *other = is_new ? old_pairs : pairs;
        uint index = is_new ? i - old_count : i, others = is_new ? old_count : params.count, place;
        ulong2 pair = own[index];
        COUNT_BEFORE(place, k, others, other[k].x < pair.x);
        is_event[i] = pair.x != APART && (index == 0 || own[index - 1].x != pair.x) &&
                      (place == others || any(other[place] != pair));
        candidates[i] = (cld_event){(uint)(pair.x >> 32) | (is_new ? CLD_EVENT_BEGAN : 0),
                                    (uint)(pair.y >> 32), (uint)pair.x, (uint)pair.y};
    }
}
