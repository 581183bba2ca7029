/* The triangles of a model. */
#ifndef EXAMPLES_MODEL_H
#define EXAMPLES_MODEL_H

#include <clade/physics.h>

typedef struct model {
    clade_vec3 *corners; /* three for each triangle; the caller frees them, after a failure too */
    size_t triangle_count;
} model;

/* Reads any format that Assimp knows, or makes a knot if `path` is NULL. The result touches the planes x = 0,
 * y = 0 and z = 0, and its longest side is `size`. */
clade_status load_model(const char *path, float size, model *shape);

#endif
