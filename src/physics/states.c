/* Reading bodies back, and their arrays on the device. */
#include "physics/batches.h"

static const cld_stage_kernel gather_kernel = {
    &cld_world_program, "gather_states", {CLD_ENTRIES, CLD_TRANSFERS, CLD_POSES, CLD_MOTIONS, CLD_BODIES}};

static_assert(sizeof(cld_body_state) == sizeof(clade_body_state) &&
                  offsetof(cld_body_state, is_finite) == offsetof(clade_body_state, is_finite),
              "the kernel writes the public struct");

static clade_status get_bodies(clade_world *world, const clade_body_id *ids, size_t count,
                               clade_body_state *states) {
    CLD_REQUIRE(world);
    CLD_REQUIRE_LIST(ids, count);
    CLD_REQUIRE_LIST(states, count);
    CLADE_TRY(cld_roster_check_ids(&world->roster, ids, count));
    CLADE_TRY(cld_apply_edits(world));
    return cld_run_batch(world,
                         (cld_batch){&gather_kernel, .count = count, sizeof *states, ids, .results = states});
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
