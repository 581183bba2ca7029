/* The stages of a step. Each records its work, and has a file of its name here and among the kernels. */
#ifndef CLADE_PHYSICS_STAGES_H
#define CLADE_PHYSICS_STAGES_H

#include "physics/world.h"

enum {
    CLD_MAX_COLOUR_ROUNDS = 64
};

void cld_record_bounds(clade_world *world);
void cld_record_tree(clade_world *world);
void cld_record_pairs(clade_world *world);
void cld_record_narrowphase(clade_world *world);
void cld_record_matching(clade_world *world);
void cld_record_lost_contacts(clade_world *world);
void cld_record_sleep(clade_world *world);
void cld_record_shelf_check(clade_world *world);

/* Bounds and tree, outside a step. */
void cld_record_tree_alone(clade_world *world);

/* Goes on to world->expected_colour_rounds from the rounds that were recorded before. */
void cld_record_colouring(clade_world *world);
void cld_record_bin_counts(clade_world *world);

/* Orders the pairs by the bins that stand in place of their colours. */
void cld_record_pair_order(clade_world *world);

/* These need world->summary. */
void cld_record_placing(clade_world *world);

void cld_record_solver(clade_world *world);
void cld_record_events(clade_world *world);

/* One launch, and the only one to change what a failed step would leave. */
void cld_record_new_states(clade_world *world);

/* Lists the touches of a restored world, so that its next step tells what changed. */
void cld_record_earlier_touches(clade_world *world);

#endif
