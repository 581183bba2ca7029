#include "physics/stages.h"

static const cld_stage_kernel count_kernel = {
    &cld_world_program, "count_bins", {CLD_SUMMARY, CLD_PAIR_COLOURS, CLD_PAIR_RANKS, CLD_BIN_ENDS}};
static const cld_stage_kernel summary_kernel = {
    &cld_world_program, "summarize_bins", {CLD_BIN_ENDS, CLD_SUMMARY}};
static const cld_stage_kernel list_kernel = {
    &cld_world_program,
    "list_pairs_by_bin",
    {CLD_SUMMARY, CLD_PAIR_COLOURS, CLD_PAIR_RANKS, CLD_BIN_ENDS, CLD_PAIR_ORDER}};
static const cld_stage_kernel place_kernel = {&cld_world_program,
                                              "place_contacts",
                                              {CLD_MANIFOLDS, CLD_PAIR_COLOURS, CLD_PAIR_RANKS, CLD_BIN_ENDS,
                                               CLD_BODIES, CLD_NEXT_CONTACTS, CLD_MARKS}};

static void record_counts(clade_world *world) {
    size_t blocks = world->params.pair_room / CLD_BIN_BLOCK;
    cld_launch(world, &count_kernel, blocks);
    cld_sum_in_place(world, CLD_BIN_ENDS, CLADE_U32, blocks * CLD_BINS);
}

void cld_record_bin_counts(clade_world *world) {
    record_counts(world);
    cld_launch(world, &summary_kernel, CLD_BINS + 1);
}

void cld_record_pair_order(clade_world *world) {
    record_counts(world);
    cld_launch(world, &list_kernel, world->params.pair_room);
}

void cld_record_placing(clade_world *world) {
    world->params.count = world->summary.pair_count;
    cld_launch(world, &place_kernel, world->params.count);
}
