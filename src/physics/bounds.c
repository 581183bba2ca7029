#include "physics/stages.h"

static const cld_stage_kernel bounds_kernel = {"find_bounds",
                                               {CLD_READS(CLD_BODIES), CLD_READS(CLD_POSES),
                                                CLD_READS(CLD_MOTIONS), CLD_WRITES(CLD_BOUNDS),
                                                CLD_WRITES(CLD_KEYS), CLD_WRITES(CLD_ORDER)}};

void cld_record_bounds(clade_world *world) {
    cld_launch(world, &bounds_kernel, world->params.body_count);
}
