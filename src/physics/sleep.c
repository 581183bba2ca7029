#include "physics/stages.h"

static const cld_stage_kernel link_kernel = {"link_islands",
                                             {CLD_READS(CLD_SUMMARY), CLD_READS(CLD_PAIRS),
                                              CLD_READS(CLD_PAIR_COLOURS), CLD_READS(CLD_BODIES),
                                              CLD_READS(CLD_MOTIONS), CLD_WRITES(CLD_MARKS)}};
static const cld_stage_kernel wake_kernel = {
    "wake_islands", {CLD_READS(CLD_BODIES), CLD_READS(CLD_MOTIONS), CLD_WRITES(CLD_MARKS)}};

void cld_record_sleep(clade_world *world) {
    if (!world->settings.sleeping)
        return;
    cld_launch(world, &link_kernel, world->params.pair_capacity);
    cld_launch(world, &wake_kernel, world->params.body_count);
}
