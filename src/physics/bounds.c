#include "physics/stages.h"

static const cld_stage_kernel bounds_kernel = {"find_bounds",
                                               {CLD_BODIES, CLD_POSES, CLD_MOTIONS, CLD_LOADS, CLD_CELLS,
                                                CLD_BOUNDS, CLD_KEYS, CLD_ORDER, CLD_MARKS, CLD_SUMMARY}};

static void record_loads(clade_world *world) {
    clade_buffer *const *buffers = world->storage.buffers;
    clade_recorder *recorder = world->launcher.recorder;
    size_t count = world->params.body_count;
    cld_recorded(world, clade_copy(recorder, &(clade_copy_desc){buffers[CLD_FORCES], 0, buffers[CLD_LOADS], 0,
                                                                count * sizeof(cld_load)}));
    clade_body_arrays bodies = {buffers[CLD_POSES], buffers[CLD_MOTIONS], count};
    if (world->settings.record_forces && world->launcher.status == CLADE_OK)
        cld_recorded(world, world->settings.record_forces(world->settings.user, recorder, &bodies,
                                                          buffers[CLD_LOADS], world->params.seconds));
}

void cld_record_bounds(clade_world *world) {
    if (world->params.has_loads)
        record_loads(world);
    cld_clear(world, CLD_SUMMARY, sizeof(cld_summary));
    cld_launch(world, &bounds_kernel, world->params.body_count);
}
