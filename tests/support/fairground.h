/* A world with some of everything, for tests that two ways of running it agree. */
#ifndef CLADE_SUPPORT_FAIRGROUND_H
#define CLADE_SUPPORT_FAIRGROUND_H

#include "support/scenes.h"

typedef struct fairground {
    clade_world *world;
    clade_shape shapes[6];
    clade_body_id *bodies; /* ids of zeros where they were removed */
    size_t body_count, body_capacity;
    clade_joint_id hinge;
} fairground;

typedef struct snapshot {
    uint8_t *data;
    size_t size;
} snapshot;

/* Towers of three on a plane and on a mesh, a sensor, a moving platform, and a chain. */
fairground build_fairground(clade_world_desc settings, size_t towers);

/* Another with the same ids, for another world. */
fairground twin_of(fairground original, clade_world *world);

/* Adds, removes, moves or pushes something, as `choice` says. */
void meddle(fairground *scene, uint64_t choice);

snapshot snapshot_of(clade_world *world);

/* The same snapshots, events and contacts. */
void expect_same_worlds(clade_world *a, clade_world *b);

#endif
