/* Adding and removing bodies. */
#include "physics/body_desc.h"
#include "physics/world.h"

static const cld_stage_kernel apply_kernel = {"apply_edits",
                                              {CLD_READS(CLD_TRANSFER_SLOTS), CLD_READS(CLD_TRANSFERS),
                                               CLD_WRITES(CLD_POSES), CLD_WRITES(CLD_MOTIONS),
                                               CLD_WRITES(CLD_BODIES)}};

static clade_status add_bodies(clade_world *world, const clade_body_desc *bodies, size_t count,
                               clade_body_id *ids) {
    if (!world || (count > 0 && !bodies))
        return CLD_BAD_ARGUMENT("%s is NULL", world ? "bodies" : "world");
    if (count > CLADE_MAX_BODIES || cld_roster_slots_after(&world->roster, count) > CLADE_MAX_BODIES)
        return CLADE_FAIL(CLADE_ERROR_LIMIT, "%zu more bodies, but a world holds up to %d", count,
                          CLADE_MAX_BODIES);
    for (size_t i = 0; i < count; i++)
        if (cld_check_body(&bodies[i]) != CLADE_OK)
            return CLD_BAD_ARGUMENT("bodies[%zu]: %s", i, clade_last_error());
    CLADE_TRY(cld_roster_reserve(&world->roster, count, 0));
    CLADE_TRY(cld_reserve(world, cld_roster_slots_after(&world->roster, count), 0));
    for (size_t i = 0; i < count; i++) {
        clade_body_id id = cld_roster_add(&world->roster, cld_make_body(&bodies[i]));
        if (ids)
            ids[i] = id;
    }
    return CLADE_OK;
}

clade_status clade_world_add_bodies(clade_world *world, const clade_body_desc *bodies, size_t count,
                                    clade_body_id *ids) {
    return cld_name_failure(__func__, add_bodies(world, bodies, count, ids));
}

static clade_status remove_bodies(clade_world *world, const clade_body_id *ids, size_t count) {
    if (!world || (count > 0 && !ids))
        return CLD_BAD_ARGUMENT("%s is NULL", world ? "ids" : "world");
    CLADE_TRY(cld_roster_check_ids(&world->roster, ids, count));
    CLADE_TRY(cld_roster_check_distinct(&world->roster, ids, count));
    CLADE_TRY(cld_roster_reserve(&world->roster, 0, count));
    for (size_t i = 0; i < count; i++)
        cld_roster_remove(&world->roster, ids[i]);
    return CLADE_OK;
}

clade_status clade_world_remove_bodies(clade_world *world, const clade_body_id *ids, size_t count) {
    return cld_name_failure(__func__, remove_bodies(world, ids, count));
}

/* An edit can be applied twice, so after a failure they all simply stay pending. */
clade_status cld_apply_edits(clade_world *world) {
    cld_roster *roster = &world->roster;
    clade_buffer *const *buffers = world->storage.buffers;
    for (size_t first = 0; first < roster->edit_count; first += CLD_TRANSFER_BATCH) {
        size_t count = cld_transfer_batch(roster->edit_count - first);
        CLADE_TRY(clade_buffer_write(buffers[CLD_TRANSFER_SLOTS], 0, roster->edited_slots + first,
                                     count * sizeof(uint32_t)));
        CLADE_TRY(clade_buffer_write(buffers[CLD_TRANSFERS], 0, roster->edits + first,
                                     count * sizeof(cld_transfer)));
        CLADE_TRY(cld_run_alone(world, &apply_kernel, count));
    }
    cld_roster_forget_edits(roster);
    return CLADE_OK;
}
