#include "physics/stages.h"

static const cld_stage_kernel collide_kernel = {
    "collide_pairs",
    {CLD_READS(CLD_PAIRS), CLD_READS(CLD_BODIES), CLD_READS(CLD_POSES), CLD_READS(CLD_MOTIONS),
     CLD_WRITES(CLD_MANIFOLDS), CLD_WRITES(CLD_PAIR_COLOURS), CLD_WRITES(CLD_SUMMARY)}};

void cld_record_narrowphase(clade_world *world) {
    cld_launch(world, &collide_kernel, world->params.pair_capacity);
}
