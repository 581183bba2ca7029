#include "physics/stages.h"

static const cld_stage_kernel collide_kernel = {
    &cld_collision_program,
    "collide_pairs",
    {CLD_PAIR_ORDER, CLD_PAIRS, CLD_BODIES, CLD_POSES, CLD_MOTIONS, CLD_FILTERS, CLD_JOINTS, CLD_CELLS,
     CLD_CONTACTS, CLD_CONTACT_TABLE, CLD_IS_KEPT, CLD_MARKS, CLD_MANIFOLDS, CLD_PAIR_COLOURS, CLD_SUMMARY}};

static const cld_stage_kernel bin_kernel = {
    &cld_collision_program, "bin_pairs_by_shapes", {CLD_SUMMARY, CLD_PAIRS, CLD_BODIES, CLD_PAIR_COLOURS}};

void cld_record_narrowphase(clade_world *world) {
    uint32_t solid_kinds = world->shape_kinds & ~(1U << CLD_PLANE);
    bool are_mixed = world->shape_kinds & ~CLD_SIMPLE_KINDS && solid_kinds & (solid_kinds - 1);
    world->params.phase =
        are_mixed && world->params.pair_room >= world->launcher.schedule.least_ordered_pairs;
    if (world->params.phase) {
        cld_launch(world, &bin_kernel, world->params.pair_room);
        cld_record_pair_order(world);
    }
    cld_launch(world, &collide_kernel, world->params.pair_room);
}
