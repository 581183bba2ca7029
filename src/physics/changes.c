/* Setting poses and velocities, and applying forces and impulses. */
#include "physics/batches.h"
#include "physics/body_desc.h"

static const cld_stage_kernel change_kernel = {
    &cld_world_program,
    "change_bodies",
    {CLD_ENTRIES, CLD_TRANSFERS, CLD_BODIES, CLD_POSES, CLD_MOTIONS, CLD_FORCES}};

typedef struct change_list {
    uint32_t kind;
    const char *name;
    const void *items;
} change_list;

static clade_status check_change(change_list list, size_t index, bool is_static) {
    if (list.kind == CLD_SET_POSE)
        return cld_check_pose(((const clade_pose *)list.items)[index]);
    if (list.kind == CLD_SET_VELOCITY)
        return cld_check_velocity(((const clade_velocity *)list.items)[index], is_static);
    const float most = 1e30f;
    const clade_load *load = (const clade_load *)list.items + index;
    CLADE_TRY(cld_check_vector("linear", load->linear, -most, most));
    CLADE_TRY(cld_check_vector("angular", load->angular, -most, most));
    return load->has_point ? cld_check_finite("point", load->point) : CLADE_OK;
}

static cld_change change_at(const change_list *list, size_t index) {
    if (list->kind == CLD_SET_POSE) {
        const clade_pose *pose = (const clade_pose *)list->items + index;
        return (cld_change){cld_widened(pose->position, 0), .angular = cld_unit_rotation(pose->rotation)};
    }
    if (list->kind == CLD_SET_VELOCITY) {
        const clade_velocity *velocity = (const clade_velocity *)list->items + index;
        return (cld_change){cld_widened(velocity->linear, 0), .angular = cld_widened(velocity->angular, 0)};
    }
    const clade_load *load = (const clade_load *)list->items + index;
    return (cld_change){cld_widened(load->linear, 0), cld_widened(load->angular, 0),
                        load->has_point ? cld_widened(load->point, 1) : (cld_float4){0}};
}

static void pack_change(const void *list, size_t index, void *item) {
    *(cld_change *)item = change_at(list, index);
}

static clade_status change(clade_world *world, const clade_body_id *ids, size_t count, change_list list) {
    CLADE_TRY(cld_check_free(world));
    CLD_REQUIRE_LIST(ids, count);
    CLADE_TRY(cld_check_list(list.name, list.items, count));
    cld_pool *pool = &world->roster.pool;
    CLADE_TRY(cld_roster_check_ids(&world->roster, ids, count));
    for (size_t i = 0; i < count; i++)
        CLADE_TRY(
            cld_name_item(list.name, i, check_change(list, i, pool->slots[ids[i].index].type == CLD_STATIC)));
    CLADE_TRY(cld_apply_edits(world));
    world->is_tree_current = false;
    if (list.kind == CLD_ADD_FORCE && !world->has_forces)
        CLADE_TRY(clade_fill(clade_immediate(world->device), world->storage.buffers[CLD_FORCES], 0,
                             pool->count * sizeof(cld_load), 0));
    world->has_forces |= list.kind == CLD_ADD_FORCE;
    return cld_run_batch(world, (cld_batch){&change_kernel, list.kind, count, sizeof(cld_change), ids, pool,
                                            pack_change, .source = &list});
}

clade_status clade_world_set_poses(clade_world *world, const clade_body_id *ids, const clade_pose *poses,
                                   size_t count) {
    return cld_name_failure(__func__, change(world, ids, count, (change_list){CLD_SET_POSE, "poses", poses}));
}

clade_status clade_world_set_velocities(clade_world *world, const clade_body_id *ids,
                                        const clade_velocity *velocities, size_t count) {
    return cld_name_failure(
        __func__, change(world, ids, count, (change_list){CLD_SET_VELOCITY, "velocities", velocities}));
}

clade_status clade_world_apply_forces(clade_world *world, const clade_body_id *ids, const clade_load *forces,
                                      size_t count) {
    return cld_name_failure(__func__,
                            change(world, ids, count, (change_list){CLD_ADD_FORCE, "forces", forces}));
}

clade_status clade_world_apply_impulses(clade_world *world, const clade_body_id *ids,
                                        const clade_load *impulses, size_t count) {
    return cld_name_failure(__func__,
                            change(world, ids, count, (change_list){CLD_ADD_IMPULSE, "impulses", impulses}));
}
