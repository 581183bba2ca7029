/* The previous step's contacts: a table in which the narrowphase finds them, and those that it did not. */
#include "physics/sleep.cl"

/* A bucket holds a contact's index plus 1. Which bucket depends on timing; what a lookup finds does not. */
kernel void index_contacts(global const cld_contact *contacts, global uint *table, global uchar *is_kept,
                           cld_step_params params) {
    contacts += params.shelved_contacts;
    FOR_EACH_ITEM (i, params.old_contact_count) {
        uint bucket = FIRST_BUCKET(contacts[i], params);
        while (atomic_cmpxchg(&table[bucket], 0, i + 1) != 0)
            bucket = (bucket + 1) & params.table_mask;
        is_kept[i] = false;
    }
}

kernel void find_lost_contacts(global const cld_contact *contacts, global const uchar *is_kept,
                               global const cld_body *bodies, global cld_marks *marks,
                               cld_step_params params) {
    contacts += params.shelved_contacts;
    FOR_EACH_ITEM (i, params.old_contact_count)
        if (!is_kept[i] && is_touching(contacts[i], params) && contacts[i].colour != CLD_BIN_SENSED)
            disturb(bodies, marks, contacts[i].a, contacts[i].b);
}
