#include "physics/stages.h"

static const cld_stage_kernel collide_kernel = {&cld_collision_program,
                                                "collide_pairs",
                                                {CLD_PAIRS, CLD_BODIES, CLD_POSES, CLD_MOTIONS, CLD_FILTERS,
                                                 CLD_JOINTS, CLD_CELLS, CLD_MANIFOLDS, CLD_PAIR_COLOURS,
                                                 CLD_SUMMARY}};

void cld_record_narrowphase(clade_world *world) {
    cld_launch(world, &collide_kernel, world->params.pair_room);
}
