#include "physics/roster.h"

#include <stdlib.h>

size_t cld_roster_slots_after(const cld_roster *roster, size_t added) {
    return roster->slot_count + (added > roster->free_count ? added - roster->free_count : 0);
}

static bool reserve_slots(cld_roster *roster, size_t count) {
    if (count <= roster->slot_capacity)
        return true;
    size_t capacity = count + roster->slot_capacity / 2;
    cld_slot *slots = realloc(roster->slots, capacity * sizeof *slots);
    if (!slots)
        return false;
    roster->slots = slots;
    roster->slot_capacity = capacity;
    return true;
}

static bool reserve_edits(cld_roster *roster, size_t count) {
    if (count <= roster->edit_capacity)
        return true;
    size_t capacity = count + roster->edit_capacity / 2;
    uint32_t *slots = realloc(roster->edited_slots, capacity * sizeof *slots);
    if (!slots)
        return false;
    roster->edited_slots = slots;
    cld_transfer *edits = realloc(roster->edits, capacity * sizeof *edits);
    if (!edits)
        return false;
    roster->edits = edits;
    roster->edit_capacity = capacity;
    return true;
}

clade_status cld_roster_reserve(cld_roster *roster, size_t added, size_t removed) {
    if (reserve_slots(roster, cld_roster_slots_after(roster, added)) &&
        reserve_edits(roster, roster->edit_count + added + removed))
        return CLADE_OK;
    return CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "out of host memory");
}

/* A slot has one edit at most, so the device can apply them all at once. */
static void set_edit(cld_roster *roster, uint32_t index, cld_transfer body) {
    cld_slot *slot = &roster->slots[index];
    if (slot->edit == 0)
        slot->edit = (uint32_t)++roster->edit_count;
    roster->edited_slots[slot->edit - 1] = index;
    roster->edits[slot->edit - 1] = body;
}

clade_body_id cld_roster_add(cld_roster *roster, cld_transfer body) {
    uint32_t index = roster->first_free;
    if (roster->free_count > 0) {
        roster->first_free = roster->slots[index].next_free;
        roster->free_count--;
    } else {
        index = (uint32_t)roster->slot_count++;
        roster->slots[index] = (cld_slot){0};
    }
    body.body.generation = ++roster->slots[index].generation;
    set_edit(roster, index, body);
    return (clade_body_id){index, body.body.generation};
}

void cld_roster_remove(cld_roster *roster, clade_body_id id) {
    roster->slots[id.index].generation++;
    roster->slots[id.index].next_free = roster->first_free;
    roster->first_free = id.index;
    roster->free_count++;
    set_edit(roster, id.index, (cld_transfer){.body.type = CLD_EMPTY});
}

clade_status cld_roster_check_ids(const cld_roster *roster, const clade_body_id *ids, size_t count) {
    for (size_t i = 0; i < count; i++) {
        clade_body_id id = ids[i];
        if (id.index >= roster->slot_count || id.generation % 2 == 0 ||
            id.generation != roster->slots[id.index].generation)
            return CLADE_FAIL(
                CLADE_ERROR_INVALID,
                "ids[%zu] (index %u, generation %u) is stale: its body was removed, or never in this world",
                i, id.index, id.generation);
    }
    return CLADE_OK;
}

clade_status cld_roster_check_distinct(cld_roster *roster, const clade_body_id *ids, size_t count) {
    size_t distinct = 0;
    for (; distinct < count && !roster->slots[ids[distinct].index].is_listed; distinct++)
        roster->slots[ids[distinct].index].is_listed = true;
    for (size_t i = 0; i < distinct; i++)
        roster->slots[ids[i].index].is_listed = false;
    if (distinct < count)
        return CLADE_FAIL(CLADE_ERROR_INVALID, "ids[%zu] is listed twice", distinct);
    return CLADE_OK;
}

void cld_roster_forget_edits(cld_roster *roster) {
    for (size_t i = 0; i < roster->edit_count; i++)
        roster->slots[roster->edited_slots[i]].edit = 0;
    free(roster->edited_slots);
    free(roster->edits);
    roster->edited_slots = NULL;
    roster->edits = NULL;
    roster->edit_count = roster->edit_capacity = 0;
}

void cld_roster_release(cld_roster *roster) {
    cld_roster_forget_edits(roster);
    free(roster->slots);
}
