/* Reading bodies back, and their arrays on the device. */
#include "physics/batches.h"

#include <math.h>

static const cld_stage_kernel gather_kernel = {
    &cld_world_program, "gather_states", {CLD_ENTRIES, CLD_TRANSFERS, CLD_POSES, CLD_MOTIONS, CLD_BODIES}};

static bool is_finite(cld_float4 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z) && isfinite(v.w);
}

static void unpack_state(const void *item, size_t index, void *states) {
    const cld_transfer *body = item;
    cld_float4 q = body->pose.rotation;
    ((clade_body_state *)states)[index] =
        (clade_body_state){cld_narrowed(body->pose.position),
                           {q.x, q.y, q.z, q.w},
                           cld_narrowed(body->motion.linear),
                           cld_narrowed(body->motion.angular),
                           .is_asleep = body->motion.angular.w != 0,
                           .is_finite = is_finite(body->pose.position) && is_finite(q) &&
                                        is_finite(body->motion.linear) && is_finite(body->motion.angular),
                           .user_data = body->body.user_data};
}

static clade_status get_bodies(clade_world *world, const clade_body_id *ids, size_t count,
                               clade_body_state *states) {
    if (!world || (count > 0 && (!ids || !states)))
        return CLD_BAD_ARGUMENT("%s is NULL", !world ? "world" : !ids ? "ids" : "states");
    CLADE_TRY(cld_roster_check_ids(&world->roster, ids, count));
    CLADE_TRY(cld_apply_edits(world));
    return cld_run_batch(world, (cld_batch){&gather_kernel, .count = count, sizeof(cld_transfer), ids,
                                            .unpack = unpack_state, .destination = states});
}

clade_status clade_world_get_bodies(clade_world *world, const clade_body_id *ids, size_t count,
                                    clade_body_state *states) {
    return cld_name_failure(__func__, get_bodies(world, ids, count, states));
}

clade_status clade_world_get_body_arrays(clade_world *world, clade_body_arrays *arrays) {
    if (!world || !arrays)
        return CLD_BAD_ARGUMENT("%s: %s is NULL", __func__, world ? "arrays" : "world");
    clade_buffer *const *buffers = world->storage.buffers;
    world->has_lent_arrays = true;
    *arrays = (clade_body_arrays){buffers[CLD_POSES], buffers[CLD_MOTIONS], world->roster.pool.count};
    return cld_name_failure(__func__, cld_apply_edits(world));
}
