/* The world's device buffers, and how they grow. */
#ifndef CLADE_PHYSICS_STORAGE_H
#define CLADE_PHYSICS_STORAGE_H

#include <clade/physics.h>

/* 0 ends a list of these. A step writes to CLD_NEXT_..., which takes the place of the store before it only
 * once the whole step is on its way. */
typedef enum cld_store {
    CLD_BODIES = 1,
    CLD_POSES,
    CLD_MOTIONS,
    CLD_FORCES, /* from the host; stale unless the world has_forces */
    CLD_LOADS,  /* those and what the user's kernels add */
    CLD_JOINTS,
    CLD_NEXT_JOINTS,
    CLD_JOINT_ORDER,
    CLD_JOINT_STARTS,
    CLD_FILTERS,
    CLD_ENTRIES,
    CLD_TRANSFERS,
    CLD_BODY_LIST,
    CLD_SHELF_KEYS,
    CLD_SHELF_NODES,
    CLD_SHELF_POSES,
    CLD_MARKS,
    CLD_BOUNDS,
    CLD_KEYS,
    CLD_ORDER,
    CLD_PYRAMID,
    CLD_NODES,
    CLD_PARTNERS,
    CLD_PAIR_ENDS,
    CLD_SOLVER_BODIES,
    CLD_VELOCITY_SUMS,
    CLD_FREE_MOTIONS,
    CLD_CELLS,
    CLD_SHAPE_CELLS, /* where each shape starts */
    CLD_BODY_PAIRS,
    CLD_PART_ENDS,
    CLD_PAIRS,
    CLD_PAIR_ORDER,
    CLD_MANIFOLDS, /* this step's contacts, by pair */
    CLD_CONTACTS,  /* by bin */
    CLD_NEXT_CONTACTS,
    CLD_CONTACT_TABLE,
    CLD_IS_KEPT,
    CLD_PAIR_COLOURS,
    CLD_PAIR_RANKS,
    CLD_BIN_ENDS,
    CLD_EVENT_CANDIDATES,
    CLD_IS_EVENT,
    CLD_EVENTS,
    CLD_NEXT_EVENTS,
    CLD_EVENT_COUNT,
    CLD_NEXT_EVENT_COUNT,
    CLD_TOUCHES,
    CLD_NEXT_TOUCHES,
    CLD_TOUCHING,
    CLD_NEXT_TOUCHING,
    CLD_SUMMARY,
    CLD_STORE_END,
} cld_store;

/* What a store's size follows. */
typedef enum cld_unit_of_store {
    CLD_PER_WORLD,
    CLD_PER_BODY,
    CLD_PER_SHELF_PLACE, /* as many as bodies, once any are reserved */
    CLD_PER_TRANSFER,
    CLD_PER_JOINT,
    CLD_PER_CELL,
    CLD_PER_PAIR,
    CLD_PER_CONTACT,
    CLD_PER_EVENT, /* two for each contact, if the world reports them */
    CLD_UNITS_OF_STORES,
} cld_unit_of_store;

typedef struct cld_storage {
    clade_buffer *buffers[CLD_STORE_END];
    uint32_t capacities[CLD_UNITS_OF_STORES];
} cld_storage;

clade_status cld_storage_create(clade_world *world);

/* Makes room for at least `count`, or fails and changes nothing. */
clade_status cld_reserve(clade_world *world, cld_unit_of_store unit, uint64_t count);

/* Exchanges each CLD_NEXT_ store with its twin. */
void cld_commit_stores(clade_world *world);

void cld_storage_release(cld_storage *storage);

#endif
