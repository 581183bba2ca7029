#include "physics/stages.h"

static const cld_stage_kernel link_kernel = {
    &cld_world_program,
    "link_islands",
    {CLD_SUMMARY, CLD_PAIRS, CLD_PAIR_COLOURS, CLD_BODIES, CLD_MOTIONS, CLD_MARKS}};
static const cld_stage_kernel joints_kernel = {
    &cld_joint_program, "link_joints", {CLD_JOINTS, CLD_BODIES, CLD_MOTIONS, CLD_MARKS}};
static const cld_stage_kernel wake_kernel = {
    &cld_world_program, "wake_islands", {CLD_BODY_LIST, CLD_BODIES, CLD_MOTIONS, CLD_MARKS}};

void cld_record_sleep(clade_world *world) {
    if (world->settings.sleeping) {
        cld_record_lost_contacts(world);
        cld_launch(world, &link_kernel, world->params.pair_room);
        cld_launch(world, &joints_kernel, world->params.joint_count);
        cld_launch(world, &wake_kernel, world->params.body_count);
    }
    cld_record_shelf_check(world);
}
