/* Which bodies a step passes over, and when that changes. cl_kernels/physics/shelf.cl has the method. */
#ifndef CLADE_PHYSICS_SHELF_H
#define CLADE_PHYSICS_SHELF_H

#include <clade/physics.h>

/* Zeros are an empty shelf, which is right at any time. */
typedef struct cld_shelf {
    uint32_t bodies, contacts;
    uint32_t sensings;     /* among the contacts */
    uint32_t listed_count; /* bodies added since then follow the list */
    uint32_t leaves;       /* of its tree, which keeps those that have left */
    int64_t waste;         /* the steps of single bodies that it could have saved */
} cld_shelf;

/* Acts on the verdict of a detection, which must then be run again. */
clade_status cld_unshelve(clade_world *world);

/* After a step, once that pays. A failure only leaves the shelf empty. */
void cld_shelve_idle_bodies(clade_world *world);

#endif
