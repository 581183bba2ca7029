#include "physics/stages.h"

static const cld_stage_kernel bounds_kernel = {&cld_world_program,
                                               "find_bounds",
                                               {CLD_BODY_LIST, CLD_BODIES, CLD_POSES, CLD_MOTIONS, CLD_LOADS,
                                                CLD_CELLS, CLD_BOUNDS, CLD_KEYS, CLD_ORDER, CLD_MARKS,
                                                CLD_SUMMARY}};

static void record_loads(clade_world *world) {
    clade_buffer *const *buffers = world->storage.buffers;
    clade_body_arrays bodies = {buffers[CLD_POSES], buffers[CLD_MOTIONS], world->roster.pool.count};
    if (world->has_forces)
        cld_copy_store(world, CLD_FORCES, CLD_LOADS, bodies.count * sizeof(cld_load));
    else
        cld_clear(world, CLD_LOADS, bodies.count * sizeof(cld_load));
    if (!world->settings.record_forces || world->launcher.status != CLADE_OK)
        return;
    world->has_lent_arrays = world->is_in_callback = true;
    clade_status status = world->settings.record_forces(world->settings.user, world->launcher.recorder,
                                                        &bodies, buffers[CLD_LOADS], world->params.seconds);
    world->is_in_callback = false;
    cld_recorded(world, cld_name_failure("record_forces", status));
}

void cld_record_bounds(clade_world *world) {
    if (world->params.has_loads)
        record_loads(world);
    cld_clear(world, CLD_SUMMARY, sizeof(cld_summary));
    world->params.phase = 1;
    cld_launch(world, &bounds_kernel, world->params.body_count);
}

void cld_record_tree_alone(clade_world *world) {
    world->params.phase = world->params.has_loads = 0;
    cld_launch(world, &bounds_kernel, world->params.body_count);
    cld_record_tree(world);
}
