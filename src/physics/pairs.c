#include "physics/stages.h"

#define SEARCH_STORES                                                                                        \
    CLD_NODES, CLD_SHELF_KEYS, CLD_SHELF_NODES, CLD_BODIES, CLD_POSES, CLD_MARKS, CLD_PARTNERS,              \
        CLD_PAIR_ENDS, CLD_SUMMARY

static const cld_stage_kernel count_kernel = {&cld_world_program, "count_pairs", {SEARCH_STORES}};
static const cld_stage_kernel write_kernel = {&cld_world_program, "write_pairs", {SEARCH_STORES, CLD_PAIRS}};

#define PART_STORES                                                                                          \
    {CLD_SUMMARY, CLD_BODIES, CLD_POSES, CLD_MOTIONS, CLD_CELLS, CLD_BODY_PAIRS, CLD_PART_ENDS, CLD_PAIRS}

static const cld_stage_kernel count_parts_kernel = {&cld_collision_program, "count_part_pairs", PART_STORES},
                              write_parts_kernel = {&cld_collision_program, "write_part_pairs", PART_STORES};

void cld_record_pairs(clade_world *world) {
    cld_launch(world, &count_kernel, world->params.body_count);
    /* In 64 bits, so that even a count far too large is reported rightly. */
    cld_sum_in_place(world, CLD_PAIR_ENDS, CLADE_U64, world->params.body_count);
    cld_launch(world, &write_kernel, world->params.body_count);
    if (!(world->shape_kinds & CLD_KINDS_WITH_PARTS))
        return;
    cld_launch(world, &count_parts_kernel, world->params.pair_room);
    cld_sum_in_place(world, CLD_PART_ENDS, CLADE_U64, world->params.pair_room);
    cld_launch(world, &write_parts_kernel, world->params.pair_room);
}
