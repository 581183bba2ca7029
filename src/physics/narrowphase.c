#include "physics/stages.h"

#define STORES                                                                                               \
    {                                                                                                        \
        CLD_PAIRS, CLD_BODIES, CLD_POSES, CLD_MOTIONS, CLD_FILTERS, CLD_JOINTS, CLD_CELLS, CLD_MANIFOLDS,    \
            CLD_PAIR_COLOURS, CLD_SUMMARY                                                                    \
    }

static const cld_stage_kernel simple_kernel = {"collide_simple_pairs", STORES},
                              any_kernel = {"collide_any_pairs", STORES};

void cld_record_narrowphase(clade_world *world) {
    cld_launch(world, world->shape_kinds & ~CLD_SIMPLE_KINDS ? &any_kernel : &simple_kernel,
               world->params.pair_capacity);
}
