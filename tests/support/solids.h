/* Random convex bodies, with a plain reference for their distance in double precision. */
#ifndef CLADE_SUPPORT_SOLIDS_H
#define CLADE_SUPPORT_SOLIDS_H

#include "support/scenes.h"

enum {
    SOLID_KINDS = 5,
    SOLID_POINTS = 12
};

typedef struct solid {
    clade_body_desc body;
    clade_vec3 points[SOLID_POINTS]; /* of a hull */
} solid;

/* A sphere, box, capsule, cylinder or hull, of about a metre. */
solid random_solid(clade_world *world, size_t kind, clade_vec3 position);

/* The gap along a unit vector from a to b. */
double gap_along(const solid *a, const solid *b, clade_vec3 normal);

/* The widest gap along any direction, by search: negative if they overlap. */
double separation_of(const solid *a, const solid *b);

/* A square of 2 * cells * cells triangles about the origin, at y = 0. */
clade_body_desc flat_mesh(clade_world *world, uint32_t cells, float cell_size);

#endif
