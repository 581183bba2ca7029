/* Adding and removing bodies. */
#include "physics/batches.h"
#include "physics/body_desc.h"

static const cld_stage_kernel apply_kernel = {
    &cld_world_program,
    "apply_edits",
    {CLD_ENTRIES, CLD_TRANSFERS, CLD_POSES, CLD_MOTIONS, CLD_BODIES, CLD_FORCES}};

/* The shelf's keys and contacts are those of the kernels as they were. */
static void note_kind_and_scene(clade_world *world, const cld_body *body) {
    if (body->scene >> world->scene_bits > 0 || !(world->shape_kinds >> body->shape & 1))
        world->shelf = (cld_shelf){};
    while (body->scene >> world->scene_bits > 0)
        world->scene_bits++;
    world->shape_kinds |= 1U << body->shape;
}

static clade_status add_bodies(clade_world *world, const clade_body_desc *bodies, size_t count,
                               clade_body_id *ids) {
    CLADE_TRY(cld_check_free(world));
    CLD_REQUIRE_LIST(bodies, count);
    CLADE_TRY(cld_pool_check_limit(&world->roster.pool, count, CLADE_MAX_BODIES, "bodies"));
    for (size_t i = 0; i < count; i++)
        CLADE_TRY(cld_name_item("bodies", i, cld_check_body(world, &bodies[i])));
    for (size_t i = 0; i < count; i++)
        CLADE_TRY(cld_roster_reserve_scene(&world->roster, bodies[i].scene));
    CLADE_TRY(cld_roster_reserve(&world->roster, count, 0));
    CLADE_TRY(cld_reserve(world, CLD_PER_BODY, cld_pool_count_after(&world->roster.pool, count)));
    for (size_t i = 0; i < count; i++) {
        cld_transfer made = cld_make_body(world, &bodies[i]);
        clade_body_id id = cld_roster_add(&world->roster, made);
        note_kind_and_scene(world, &made.body);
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
    CLADE_TRY(cld_check_free(world));
    CLD_REQUIRE_LIST(ids, count);
    CLADE_TRY(cld_roster_check_ids(&world->roster, ids, count));
    CLADE_TRY(cld_check_distinct(&world->roster.pool, ids, count));
    CLADE_TRY(cld_roster_reserve(&world->roster, 0, count));
    for (size_t i = 0; i < count; i++) {
        cld_roster_remove(&world->roster, ids[i]);
        world->joints.is_order_stale |= world->roster.pool.slots[ids[i].index].has_had_joints;
    }
    return CLADE_OK;
}

clade_status clade_world_remove_bodies(clade_world *world, const clade_body_id *ids, size_t count) {
    return cld_name_failure(__func__, remove_bodies(world, ids, count));
}

static void pack_edit(const void *edits, size_t index, void *item) {
    *(cld_transfer *)item = ((const cld_transfer *)edits)[index];
}

/* An edit can be applied twice, so after a failure they all simply stay pending. */
clade_status cld_apply_edits(clade_world *world) {
    cld_roster *roster = &world->roster;
    world->is_tree_current &= roster->edit_count == 0;
    CLADE_TRY(cld_run_batch(world, (cld_batch){&apply_kernel, .count = roster->edit_count,
                                               sizeof(cld_transfer), roster->edited, .pack = pack_edit,
                                               .source = roster->edits, .can_run_again = true}));
    cld_roster_forget_edits(roster);
    return CLADE_OK;
}
