/* Carries impulses and colours over from the previous step's contacts. */
#include "physics/sleep.cl"

typedef struct old_contacts {
    global const cld_contact *contacts;
    global const uint *table;
    global uchar *is_kept;
} old_contacts;

INLINE bool is_earlier_self(global const cld_contact *other, const cld_contact *contact) {
    return (other->a == contact->a) & (other->b == contact->b) & (other->part_a == contact->part_a) &
           (other->part_b == contact->part_b) & (other->generation_a == contact->generation_a) &
           (other->generation_b == contact->generation_b);
}

/* The index of the contact's earlier self plus 1, or 0. llvmpipe loses it if the loop returns it. */
INLINE uint find_predecessor(old_contacts old, const cld_contact *contact, cld_step_params params) {
    uint bucket = FIRST_BUCKET(*contact, params), found = old.table[bucket];
    while (found != 0 && !is_earlier_self(&old.contacts[found - 1], contact)) {
        bucket = (bucket + 1) & params.table_mask;
        found = old.table[bucket];
    }
    return found;
}

/* Each old impulse goes to the nearest new point. Unlike feature ids, this keeps the whole load when clipping
 * renames the corners of two faces that are flush. */
INLINE void inherit_impulses(cld_contact *contact, const cld_contact *old) {
    float3 normal = contact->normal.xyz;
    /* A contact at rest keeps every bit, however many steps find it anew. */
    bool has_turned = any(normal != old->normal.xyz);
    float scale = has_turned ? max(dot(normal, old->normal.xyz), 0.0f) : 1;
    UNROLL
    for (uint i = 0; i < CLD_MAX_POINTS; i++) {
        uint nearest = 0;
        float least = FLT_MAX;
        UNROLL
        for (uint k = 0; k < CLD_MAX_POINTS; k++) {
            float3 gap = contact->points[k].xyz - old->points[i].xyz;
            bool is_nearer = (k < contact->point_count) & (dot(gap, gap) < least);
            nearest = is_nearer ? k : nearest;
            least = is_nearer ? dot(gap, gap) : least;
        }
        UNROLL
        for (uint k = 0; k < CLD_MAX_POINTS; k++)
            contact->impulses[k] += k == nearest && i < old->point_count ? old->impulses[i] * scale : 0;
    }
    float4 friction = old->friction_impulse * scale;
    contact->friction_impulse =
        has_turned ? (float4)(friction.xyz - normal * dot(friction.xyz, normal), friction.w) : friction;
    contact->substep_seconds = old->substep_seconds;
}

/* Gives the colour that the contact goes on with, which is `colour` unless it had one. */
INLINE uint match_contact(cld_contact *contact, uint colour, old_contacts old, global const cld_body *bodies,
                          global cld_marks *marks, cld_step_params params) {
    uint found = find_predecessor(old, contact, params);
    if (!found) {
        if (colour != CLD_BIN_SENSED && is_touching(*contact, params))
            disturb(bodies, marks, contact->a, contact->b);
        return colour;
    }
    contact_words earlier = load_contact(&old.contacts[found - 1]);
    inherit_impulses(contact, &earlier.contact);
    old.is_kept[found - 1] = true;
    if (earlier.contact.colour >= CLD_COLOURS || colour == CLD_BIN_SENSED)
        return colour;
    if (bodies[contact->a].type == CLD_DYNAMIC)
        atomic_or(&marks[contact->a].colours, 1U << earlier.contact.colour);
    if (bodies[contact->b].type == CLD_DYNAMIC)
        atomic_or(&marks[contact->b].colours, 1U << earlier.contact.colour);
    return earlier.contact.colour;
}
