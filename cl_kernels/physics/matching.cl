/* Carries impulses and colours over from the previous step's contacts. */
#include "physics/sleep.cl"

static uint first_bucket(global const cld_contact *contact, cld_step_params params) {
    return hash_of_pair((cld_pair){contact->a, contact->b, contact->part_a, contact->part_b}) &
           params.table_mask;
}

/* A bucket holds a contact's index plus 1. Which bucket depends on timing; what a lookup finds does not. */
kernel void index_contacts(global const cld_contact *contacts, global uint *table, global uchar *is_kept,
                           cld_step_params params) {
    contacts += params.shelved_contacts;
    FOR_EACH_ITEM (i, params.old_contact_count) {
        uint bucket = first_bucket(&contacts[i], params);
        while (atomic_cmpxchg(&table[bucket], 0, i + 1) != 0)
            bucket = (bucket + 1) & params.table_mask;
        is_kept[i] = false;
    }
}

/* The index of the contact's earlier self plus 1, or 0. */
static uint find_predecessor(global const cld_contact *contacts, global const uint *table,
                             global const cld_contact *contact, cld_step_params params) {
    for (uint bucket = first_bucket(contact, params); table[bucket] != 0;
         bucket = (bucket + 1) & params.table_mask) {
        global const cld_contact *old = &contacts[table[bucket] - 1];
        if (old->a == contact->a && old->b == contact->b && old->part_a == contact->part_a &&
            old->part_b == contact->part_b)
            return old->generation_a == contact->generation_a && old->generation_b == contact->generation_b
                       ? table[bucket]
                       : 0;
    }
    return 0;
}

/* Each old impulse goes to the nearest new point. Unlike feature ids, this keeps the whole load when clipping
 * renames the corners of two faces that are flush. */
static void inherit_impulses(global cld_contact *contact, global const cld_contact *old) {
    float3 normal = contact->normal.xyz;
    /* A contact at rest keeps every bit, however many steps find it anew. */
    bool has_turned = any(normal != old->normal.xyz);
    float scale = has_turned ? max(dot(normal, old->normal.xyz), 0.0f) : 1;
    float4 impulses = (float4)(0);
    for (uint i = 0; i < old->point_count; i++) {
        int nearest = 0;
        float least = FLT_MAX;
        for (uint k = 0; k < contact->point_count; k++) {
            float3 gap = contact->points[k].xyz - old->points[i].xyz;
            nearest = dot(gap, gap) < least ? (int)k : nearest;
            least = min(least, dot(gap, gap));
        }
        impulses += select((float4)(0), (float4)(old->impulses[i] * scale), (int4)(0, 1, 2, 3) == nearest);
    }
    vstore4(impulses, 0, contact->impulses);
    float4 friction = old->friction_impulse * scale;
    contact->friction_impulse =
        has_turned ? (float4)(friction.xyz - normal * dot(friction.xyz, normal), friction.w) : friction;
    contact->substep_seconds = old->substep_seconds;
}

kernel void match_contacts(global const cld_summary *summary, global const cld_body *bodies,
                           global const cld_contact *contacts, global const uint *table,
                           global cld_contact *manifolds, global uchar *colours, global uchar *is_kept,
                           global cld_marks *marks, cld_step_params params) {
    contacts += params.shelved_contacts;
    FOR_EACH_ITEM (i, summary->pair_count) {
        if (colours[i] == CLD_NO_CONTACT)
            continue;
        global cld_contact *contact = &manifolds[i];
        uint found = find_predecessor(contacts, table, contact, params);
        if (!found) {
            if (is_touching(contact, params) && colours[i] != CLD_BIN_SENSED)
                disturb(bodies, marks, contact->a, contact->b);
            continue;
        }
        global const cld_contact *old = &contacts[found - 1];
        is_kept[found - 1] = true;
        inherit_impulses(contact, old);
        if (old->colour >= CLD_COLOURS)
            continue;
        colours[i] = (uchar)old->colour;
        if (bodies[contact->a].type == CLD_DYNAMIC)
            atomic_or(&marks[contact->a].colours, 1U << old->colour);
        if (bodies[contact->b].type == CLD_DYNAMIC)
            atomic_or(&marks[contact->b].colours, 1U << old->colour);
    }
}

kernel void find_lost_contacts(global const cld_contact *contacts, global const uchar *is_kept,
                               global const cld_body *bodies, global cld_marks *marks,
                               cld_step_params params) {
    contacts += params.shelved_contacts;
    FOR_EACH_ITEM (i, params.old_contact_count)
        if (!is_kept[i] && is_touching(&contacts[i], params) && contacts[i].colour != CLD_BIN_SENSED)
            disturb(bodies, marks, contacts[i].a, contacts[i].b);
}
