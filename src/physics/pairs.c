#include "physics/stages.h"

static const cld_stage_kernel count_kernel = {
    "count_pairs", {CLD_NODES, CLD_BODIES, CLD_POSES, CLD_PARTNERS, CLD_PAIR_ENDS}};
static const cld_stage_kernel write_kernel = {
    "write_pairs", {CLD_NODES, CLD_BODIES, CLD_POSES, CLD_PARTNERS, CLD_PAIR_ENDS, CLD_PAIRS, CLD_SUMMARY}};

void cld_record_pairs(clade_world *world) {
    cld_launch(world, &count_kernel, world->params.body_count);
    /* In 64 bits, so that even a count far too large is reported rightly. */
    cld_sum_in_place(world, CLD_PAIR_ENDS, CLADE_U64, world->params.body_count);
    cld_launch(world, &write_kernel, world->params.body_count);
}
