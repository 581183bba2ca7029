/* Lists of items on their way to or from the slots of bodies or joints. One that changes them takes
 * a single launch, so it applies whole or not at all. */
#ifndef CLADE_PHYSICS_BATCHES_H
#define CLADE_PHYSICS_BATCHES_H

#include "physics/world.h"

/* The kernel's first two stores are CLD_ENTRIES and CLD_TRANSFERS. */
typedef struct cld_batch {
    const cld_stage_kernel *kernel;
    uint32_t phase;
    size_t count, item_size;
    const void *ids; /* of bodies or joints */
    cld_pool *pool;  /* optional: of ids that may repeat */
    /* The kernel either takes items that are packed from `source`, or gives `results`, or neither. */
    void (*pack)(const void *source, size_t index, void *item);
    const void *source;
    void *results;
    bool can_run_again; /* so it may go in parts */
} cld_batch;

clade_status cld_run_batch(clade_world *world, cld_batch batch);

#endif
