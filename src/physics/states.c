/* Reading bodies back. */
#include "physics/world.h"

#include <stdlib.h>

static const cld_stage_kernel gather_kernel = {
    "gather_states",
    {CLD_READS(CLD_TRANSFER_SLOTS), CLD_READS(CLD_POSES), CLD_READS(CLD_MOTIONS), CLD_WRITES(CLD_TRANSFERS)}};

static clade_vec3 narrowed(cld_float4 v) {
    return (clade_vec3){v.x, v.y, v.z};
}

static clade_body_state state_of(const cld_transfer *body) {
    cld_float4 q = body->pose.rotation;
    return (clade_body_state){narrowed(body->pose.position),
                              {q.x, q.y, q.z, q.w},
                              narrowed(body->motion.linear),
                              narrowed(body->motion.angular),
                              body->motion.angular.w != 0};
}

static clade_status read_batch(clade_world *world, const clade_body_id *ids, size_t count, uint32_t *slots,
                               cld_transfer *bodies, clade_body_state *states) {
    for (size_t i = 0; i < count; i++)
        slots[i] = ids[i].index;
    CLADE_TRY(
        clade_buffer_write(world->storage.buffers[CLD_TRANSFER_SLOTS], 0, slots, count * sizeof *slots));
    CLADE_TRY(cld_run_alone(world, &gather_kernel, count));
    CLADE_TRY(clade_buffer_read(world->storage.buffers[CLD_TRANSFERS], 0, bodies, count * sizeof *bodies));
    for (size_t i = 0; i < count; i++)
        states[i] = state_of(&bodies[i]);
    return CLADE_OK;
}

static clade_status get_bodies(clade_world *world, const clade_body_id *ids, size_t count,
                               clade_body_state *states) {
    if (!world || (count > 0 && (!ids || !states)))
        return CLD_BAD_ARGUMENT("%s is NULL", !world ? "world" : !ids ? "ids" : "states");
    if (count == 0)
        return CLADE_OK;
    CLADE_TRY(cld_roster_check_ids(&world->roster, ids, count));
    CLADE_TRY(cld_apply_edits(world));
    /* Ids may repeat, so there can be more of them than the world has room for. */
    size_t batch =
        cld_transfer_batch(count < world->storage.body_capacity ? count : world->storage.body_capacity);
    uint32_t *slots = malloc(batch * sizeof *slots);
    cld_transfer *bodies = malloc(batch * sizeof *bodies);
    clade_status status =
        slots && bodies ? CLADE_OK : CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "out of host memory");
    for (size_t first = 0; first < count && status == CLADE_OK; first += batch)
        status = read_batch(world, ids + first, count - first < batch ? count - first : batch, slots, bodies,
                            states + first);
    free(slots);
    free(bodies);
    return status;
}

clade_status clade_world_get_bodies(clade_world *world, const clade_body_id *ids, size_t count,
                                    clade_body_state *states) {
    return cld_name_failure(__func__, get_bodies(world, ids, count, states));
}

clade_status clade_world_get_pose_buffer(clade_world *world, clade_buffer **poses) {
    if (!world || !poses)
        return CLD_BAD_ARGUMENT("%s: %s is NULL", __func__, world ? "poses" : "world");
    *poses = world->storage.buffers[CLD_POSES];
    return cld_name_failure(__func__, cld_apply_edits(world));
}
