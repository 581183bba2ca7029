#include "physics/stages.h"

static const cld_stage_kernel link_kernel = {
    "link_islands", {CLD_SUMMARY, CLD_PAIRS, CLD_PAIR_COLOURS, CLD_BODIES, CLD_MOTIONS, CLD_MARKS}};
static const cld_stage_kernel joints_kernel = {"link_joints",
                                               {CLD_JOINTS, CLD_BODIES, CLD_MOTIONS, CLD_MARKS}};
static const cld_stage_kernel wake_kernel = {"wake_islands", {CLD_BODIES, CLD_MOTIONS, CLD_MARKS}};

void cld_record_sleep(clade_world *world) {
    if (!world->settings.sleeping)
        return;
    cld_launch(world, &link_kernel, world->params.pair_capacity);
    cld_launch(world, &joints_kernel, world->params.joint_count);
    cld_launch(world, &wake_kernel, world->params.body_count);
}
