#include "physics/stages.h"

static const cld_stage_kernel count_kernel = {"count_pairs",
                                              {CLD_READS(CLD_NODES), CLD_READS(CLD_BODIES),
                                               CLD_READS(CLD_POSES), CLD_WRITES(CLD_PARTNERS),
                                               CLD_WRITES(CLD_PAIR_ENDS)}};
static const cld_stage_kernel write_kernel = {
    "write_pairs",
    {CLD_READS(CLD_NODES), CLD_READS(CLD_BODIES), CLD_READS(CLD_POSES), CLD_READS(CLD_PARTNERS),
     CLD_READS(CLD_PAIR_ENDS), CLD_WRITES(CLD_PAIRS), CLD_WRITES(CLD_SUMMARY)}};

void cld_record_pairs(clade_world *world) {
    cld_launch(world, &count_kernel, world->params.body_count);
    /* In 64 bits, so that even a count far too large is reported rightly. */
    cld_sum_in_place(world, CLD_PAIR_ENDS, CLADE_U64, world->params.body_count);
    cld_launch(world, &write_kernel, world->params.body_count);
}
