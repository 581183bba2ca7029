/* The hulls, meshes and compounds that a world has made. */
#ifndef CLADE_PHYSICS_GEOMETRY_H
#define CLADE_PHYSICS_GEOMETRY_H

#include "physics/geometry_types.h"
#include "physics/mass.h"
#include "physics/recipe.h"

typedef struct cld_made_shape {
    cld_geometry geometry;
    cld_mass mass; /* at a density of 1 */
    cld_recipe recipe;
} cld_made_shape;

typedef struct cld_shapes {
    cld_made_shape *made; /* by number, which is also the order of their cells */
    size_t count, capacity;
    uint32_t cell_count;
} cld_shapes;

void cld_shapes_release(cld_shapes *shapes);

/* Of the shape whose cells start there. */
uint32_t cld_number_of_shape(const clade_world *world, uint32_t cell);

/* NULL if the world did not make it. */
const cld_made_shape *cld_find_made_shape(const clade_world *world, clade_shape shape);

/* A shape that is being built. Its cells will follow the world's, and start with its cld_geometry. */
typedef struct cld_draft {
    cld_made_shape shape;
    cld_box bounds;
    cld_float4 *cells;
    size_t count, capacity;
    clade_status status; /* the first failure sticks */
} cld_draft;

/* `items`, of `size` bytes, are the first list of its recipe. */
cld_draft cld_begin_draft(const clade_world *world, clade_shape_type type, const void *items, size_t size);

/* Gives the cell where they start. */
uint32_t cld_draft_add(cld_draft *draft, const void *items, size_t size);

/* Adds the items with a tree over their `boxes`. */
void cld_draft_add_parts(cld_draft *draft, const void *items, size_t item_size, const cld_box *boxes,
                         size_t count);

/* Sends the shape to the device unless the draft has failed, and frees the draft. */
clade_status cld_finish_draft(clade_world *world, cld_draft *draft, clade_shape *shape);

#endif
