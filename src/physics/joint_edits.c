/* Adding, changing, removing and reading joints. */
#include "physics/batches.h"
#include "physics/joint_desc.h"

#include <stdlib.h>
#include <string.h>

static const cld_stage_kernel edit_kernel = {
    &cld_joint_program,
    "edit_joints",
    {CLD_ENTRIES, CLD_TRANSFERS, CLD_BODIES, CLD_POSES, CLD_MOTIONS, CLD_JOINTS}};
static const cld_stage_kernel gather_kernel = {
    &cld_joint_program, "gather_joints", {CLD_ENTRIES, CLD_TRANSFERS, CLD_JOINTS}};

void cld_joints_release(cld_joints *joints) {
    free(joints->pool.slots);
    free(joints->links);
}

bool cld_is_joint_whole(const clade_world *world, uint32_t index) {
    const cld_pool *bodies = &world->roster.pool;
    const struct cld_joint_link *link = &world->joints.links[index];
    return world->joints.pool.slots[index].generation % 2 == 1 &&
           cld_pool_holds(bodies, link->a.index, link->a.generation) &&
           cld_pool_holds(bodies, link->b.index, link->b.generation);
}

static clade_status check_ids(const clade_world *world, const clade_joint_id *ids, size_t count) {
    CLD_REQUIRE_LIST(ids, count);
    for (size_t i = 0; i < count; i++)
        if (!cld_pool_holds(&world->joints.pool, ids[i].index, ids[i].generation) ||
            !cld_is_joint_whole(world, ids[i].index))
            return CLD_BAD_ARGUMENT(
                "ids[%zu] (index %u, generation %u) is stale: its joint or one of its bodies was removed", i,
                ids[i].index, ids[i].generation);
    return CLADE_OK;
}

static void pack_joint(const void *descs, size_t index, void *item) {
    *(cld_joint *)item = cld_make_joint((const clade_joint_desc *)descs + index);
}

static clade_status attach(clade_world *world, const clade_joint_desc *descs, size_t count,
                           clade_joint_id *ids) {
    cld_joints *joints = &world->joints;
    size_t slots = cld_pool_count_after(&joints->pool, count);
    CLADE_TRY(cld_pool_reserve(&joints->pool, count));
    CLADE_TRY(cld_grow(&joints->links, &joints->link_capacity, slots, sizeof *joints->links));
    CLADE_TRY(cld_reserve(world, CLD_PER_JOINT, slots));
    CLADE_TRY(cld_apply_edits(world));
    cld_pool before = joints->pool;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = cld_pool_take(&joints->pool);
        ids[i] = (clade_joint_id){index, joints->pool.slots[index].generation};
    }
    joints->is_order_stale = true;
    clade_status status =
        cld_run_batch(world, (cld_batch){&edit_kernel, CLD_ADD_JOINT, count, sizeof(cld_joint), ids,
                                         .pack = pack_joint, .source = descs});
    for (size_t i = 0; i < count; i++) {
        if (status == CLADE_OK)
            joints->links[ids[i].index] =
                (struct cld_joint_link){descs[i].a, descs[i].b, descs[i].type, descs[i].bodies_collide};
        else
            joints->pool.slots[ids[i].index].generation--;
    }
    if (status != CLADE_OK)
        joints->pool = before;
    return status;
}

static clade_status add_joints(clade_world *world, const clade_joint_desc *descs, size_t count,
                               clade_joint_id *ids) {
    CLADE_TRY(cld_check_free(world));
    CLADE_TRY(cld_check_list("joints", descs, count));
    CLADE_TRY(cld_pool_check_limit(&world->joints.pool, count, CLADE_MAX_JOINTS, "joints"));
    for (size_t i = 0; i < count; i++)
        CLADE_TRY(cld_name_item("joints", i, cld_check_joint(&world->roster, &descs[i])));
    clade_joint_id *taken = calloc(count + 1, sizeof *taken);
    if (!taken)
        return CLD_OUT_OF_MEMORY();
    clade_status status = attach(world, descs, count, taken);
    if (status == CLADE_OK && ids)
        memcpy(ids, taken, count * sizeof *ids);
    free(taken);
    return status;
}

clade_status clade_world_add_joints(clade_world *world, const clade_joint_desc *joints, size_t count,
                                    clade_joint_id *ids) {
    return cld_name_failure(__func__, add_joints(world, joints, count, ids));
}

clade_status cld_detach_joints(clade_world *world, const clade_joint_id *ids, size_t count) {
    CLADE_TRY(cld_run_batch(world, (cld_batch){&edit_kernel, CLD_REMOVE_JOINT, count, .ids = ids}));
    for (size_t i = 0; i < count; i++)
        cld_pool_give_back(&world->joints.pool, ids[i].index);
    world->joints.is_order_stale = true;
    return CLADE_OK;
}

static clade_status remove_joints(clade_world *world, const clade_joint_id *ids, size_t count) {
    CLADE_TRY(cld_check_free(world));
    CLADE_TRY(check_ids(world, ids, count));
    CLADE_TRY(cld_check_distinct(&world->joints.pool, ids, count));
    return cld_detach_joints(world, ids, count);
}

clade_status clade_world_remove_joints(clade_world *world, const clade_joint_id *ids, size_t count) {
    return cld_name_failure(__func__, remove_joints(world, ids, count));
}

static void pack_controls(const void *controls, size_t index, void *item) {
    *(cld_joint *)item =
        (cld_joint){.controls = cld_make_controls((const clade_joint_controls *)controls + index)};
}

static clade_status set_controls(clade_world *world, const clade_joint_id *ids,
                                 const clade_joint_controls *controls, size_t count) {
    CLADE_TRY(cld_check_free(world));
    CLD_REQUIRE_LIST(controls, count);
    CLADE_TRY(check_ids(world, ids, count));
    for (size_t i = 0; i < count; i++)
        CLADE_TRY(cld_name_item("controls", i,
                                cld_check_controls(world->joints.links[ids[i].index].type, &controls[i])));
    return cld_run_batch(world, (cld_batch){&edit_kernel, CLD_CONTROL_JOINT, count, sizeof(cld_joint), ids,
                                            &world->joints.pool, pack_controls, .source = controls});
}

clade_status clade_world_set_joint_controls(clade_world *world, const clade_joint_id *ids,
                                            const clade_joint_controls *controls, size_t count) {
    return cld_name_failure(__func__, set_controls(world, ids, controls, count));
}

static_assert(sizeof(cld_joint_state) == sizeof(clade_joint_state) &&
                  offsetof(cld_joint_state, is_broken) == offsetof(clade_joint_state, is_broken),
              "the kernel writes the public struct");

static clade_status get_joints(clade_world *world, const clade_joint_id *ids, size_t count,
                               clade_joint_state *states) {
    CLD_REQUIRE(world);
    CLD_REQUIRE_LIST(states, count);
    CLADE_TRY(check_ids(world, ids, count));
    return cld_run_batch(world,
                         (cld_batch){&gather_kernel, .count = count, sizeof *states, ids, .results = states});
}

clade_status clade_world_get_joints(clade_world *world, const clade_joint_id *ids, size_t count,
                                    clade_joint_state *states) {
    return cld_name_failure(__func__, get_joints(world, ids, count, states));
}
