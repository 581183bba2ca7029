#include "physics/stages.h"

#define COLOURING_STORES {CLD_SUMMARY, CLD_PAIRS, CLD_BODIES, CLD_PAIR_COLOURS, CLD_MARKS}

static const cld_stage_kernel claim_kernel = {&cld_world_program, "claim_bodies", COLOURING_STORES};
static const cld_stage_kernel take_kernel = {&cld_world_program, "take_colours", COLOURING_STORES};

void cld_record_colouring(clade_world *world) {
    if (world->colour_rounds == 0)
        cld_launch(world, &claim_kernel, world->params.pair_room);
    for (; world->colour_rounds < world->expected_colour_rounds; world->colour_rounds++) {
        world->params.phase = world->colour_rounds;
        cld_launch(world, &take_kernel, world->params.pair_room);
    }
}
