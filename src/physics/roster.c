#include "physics/roster.h"

#include "physics/checks.h"

#include <stdlib.h>

clade_status cld_roster_reserve(cld_roster *roster, size_t added, size_t removed) {
    CLADE_TRY(cld_pool_reserve(&roster->pool, added));
    size_t edits = roster->edit_count + added + removed;
    CLADE_TRY(cld_grow(&roster->edited, &roster->edited_capacity, edits, sizeof *roster->edited));
    return cld_grow(&roster->edits, &roster->edit_capacity, edits, sizeof *roster->edits);
}

clade_status cld_roster_reserve_scene(cld_roster *roster, uint32_t scene) {
    CLADE_TRY(cld_grow(&roster->scene_sizes, &roster->scene_capacity, (size_t)scene + 1,
                       sizeof *roster->scene_sizes));
    while (roster->scene_count <= scene)
        roster->scene_sizes[roster->scene_count++] = 0;
    return CLADE_OK;
}

void cld_roster_count_body(cld_roster *roster, uint32_t scene, int change) {
    uint32_t *size = &roster->scene_sizes[scene];
    roster->used_scenes -= *size > 0;
    roster->large_scenes -= *size > roster->largest_small_scene;
    *size += (uint32_t)change;
    roster->used_scenes += *size > 0;
    roster->large_scenes += *size > roster->largest_small_scene;
}

/* A slot has one edit at most, so the device can apply them all at once. */
static void set_edit(cld_roster *roster, uint32_t index, cld_transfer body) {
    cld_slot *slot = &roster->pool.slots[index];
    if (slot->edit == 0)
        slot->edit = (uint32_t)++roster->edit_count;
    slot->type = body.body.type;
    slot->scene = body.body.scene;
    roster->edits[slot->edit - 1] = body;
    roster->edited[slot->edit - 1] = (clade_body_id){index, slot->generation};
}

clade_body_id cld_roster_add(cld_roster *roster, cld_transfer body) {
    uint32_t index = cld_pool_take(&roster->pool);
    body.body.generation = roster->pool.slots[index].generation;
    set_edit(roster, index, body);
    cld_roster_count_body(roster, body.body.scene, 1);
    return (clade_body_id){index, body.body.generation};
}

void cld_roster_remove(cld_roster *roster, clade_body_id id) {
    cld_roster_count_body(roster, roster->pool.slots[id.index].scene, -1);
    cld_pool_give_back(&roster->pool, id.index);
    set_edit(roster, id.index, (cld_transfer){.body.type = CLD_EMPTY});
}

clade_status cld_roster_check_id(const cld_roster *roster, const char *name, clade_body_id id) {
    if (cld_pool_holds(&roster->pool, id.index, id.generation))
        return CLADE_OK;
    if (id.generation == 0)
        return CLD_BAD_ARGUMENT("%s is not set; it must name a body, which may be a static one", name);
    return CLD_BAD_ARGUMENT(
        "%s (index %u, generation %u) is stale: its body was removed, or never in this world", name, id.index,
        id.generation);
}

clade_status cld_roster_check_ids(const cld_roster *roster, const clade_body_id *ids, size_t count) {
    for (size_t i = 0; i < count; i++)
        CLADE_TRY(cld_name_item("ids", i, cld_roster_check_id(roster, "the id", ids[i])));
    return CLADE_OK;
}

void cld_roster_forget_edits(cld_roster *roster) {
    for (size_t i = 0; i < roster->edit_count; i++)
        roster->pool.slots[roster->edited[i].index].edit = 0;
    free(roster->edited);
    free(roster->edits);
    roster->edited = nullptr;
    roster->edits = nullptr;
    roster->edit_count = roster->edited_capacity = roster->edit_capacity = 0;
}

void cld_roster_release(cld_roster *roster) {
    cld_roster_forget_edits(roster);
    free(roster->pool.slots);
    free(roster->scene_sizes);
}
