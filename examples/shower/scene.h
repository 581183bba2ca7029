/* What falls, and what it falls on. */
#ifndef SHOWER_SCENE_H
#define SHOWER_SCENE_H

#include "../common/model.h"

enum {
    MODEL_METRES = 6, /* along its longest side */
};

/* The indices of the first two bodies. */
enum {
    GROUND,
    MODEL,
};

/* Stands the model on the ground, with `side` cubed shapes and a few chains above it. */
clade_status build_scene(clade_world *world, const model *shape, int side);

#endif
