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
    CLD_TRANSFER_SLOTS,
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

enum {
    CLD_MAX_PAIRS = 1 << 30,
    CLD_TRANSFER_BATCH = 32768, /* bodies or joints */
};

/* One kind at a time. */
typedef struct cld_needs {
    uint64_t bodies, pairs, contacts, joints, cells;
    bool shelf;
} cld_needs;

typedef struct cld_storage {
    clade_buffer *buffers[CLD_STORE_END];
    uint32_t body_capacity, pair_capacity, contact_capacity, joint_capacity, cell_capacity;
    bool has_shelf;
} cld_storage;

/* Makes room for at least these counts, or fails and changes nothing. */
clade_status cld_reserve(clade_world *world, cld_needs needs);

/* Exchanges each CLD_NEXT_ store with its twin. */
void cld_commit_stores(clade_world *world);

void cld_storage_release(cld_storage *storage);

#endif
