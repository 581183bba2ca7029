#include "physics/query_types.h"
#include "physics/shape.h"
#include "physics/world.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_CELLS = 1 << 30
};

static int by_cell(const void *cell, const void *shape) {
    uint32_t wanted = *(const uint32_t *)cell, own = ((const cld_made_shape *)shape)->geometry.own_cell;
    return (wanted > own) - (wanted < own);
}

uint32_t cld_number_of_shape(const clade_world *world, uint32_t cell) {
    const cld_made_shape *made =
        bsearch(&cell, world->shapes.made, world->shapes.count, sizeof *made, by_cell);
    return (uint32_t)(made - world->shapes.made);
}

const cld_made_shape *cld_find_made_shape(const clade_world *world, clade_shape shape) {
    if (!world || shape.geometry >= world->shapes.count)
        return nullptr;
    const cld_made_shape *made = &world->shapes.made[shape.geometry];
    /* The size tells apart most shapes of different worlds. */
    cld_float4 size = made->geometry.size;
    return made->recipe.type == shape.type && size.x == shape.half_extents.x &&
                   size.y == shape.half_extents.y && size.z == shape.half_extents.z
               ? made
               : nullptr;
}

void cld_shapes_release(cld_shapes *shapes) {
    for (size_t i = 0; i < shapes->count; i++)
        cld_recipe_release(&shapes->made[i].recipe);
    free(shapes->made);
}

cld_draft cld_begin_draft(const clade_world *world, clade_shape_type type, const void *items, size_t size) {
    cld_draft draft = {.shape = {{.shape = cld_shape_of_type(type), .own_cell = world->shapes.cell_count},
                                 .recipe.type = type},
                       .bounds = CLD_EMPTY_BOX};
    draft.status = cld_recipe_keep(&draft.shape.recipe, 0, items, size);
    cld_draft_add(&draft, &(cld_geometry){}, sizeof(cld_geometry));
    return draft;
}

uint32_t cld_draft_add(cld_draft *draft, const void *items, size_t size) {
    size_t first = draft->count, end = first + size / sizeof *draft->cells,
           base = draft->shape.geometry.own_cell;
    if (draft->status == CLADE_OK && base + end > MOST_CELLS)
        draft->status = CLADE_FAIL(CLADE_ERROR_LIMIT, "the shapes of a world hold up to 16 GiB");
    if (draft->status == CLADE_OK)
        draft->status = cld_grow(&draft->cells, &draft->capacity, end, sizeof *draft->cells);
    if (draft->status == CLADE_OK) {
        memcpy(draft->cells + first, items, size);
        draft->count = end;
    }
    return (uint32_t)(base + first);
}

static clade_status upload(clade_world *world, cld_draft *draft) {
    cld_geometry *geometry = &draft->shape.geometry;
    cld_vector size = cld_add((cld_vector){}, 0.5, cld_add(draft->bounds.upper, -1, draft->bounds.lower));
    CLADE_TRY(cld_check_number("its size", (float)cld_length(size), CLD_MIN_SIZE, CLD_MAX_SIZE));
    geometry->middle = cld_cell_of(cld_add(draft->bounds.lower, 1, size), 0);
    geometry->size = cld_cell_of(size, 0);
    memcpy(draft->cells, geometry, sizeof *geometry);
    cld_shapes *shapes = &world->shapes;
    CLADE_TRY(cld_grow(&shapes->made, &shapes->capacity, shapes->count + 1, sizeof *shapes->made));
    CLADE_TRY(cld_reserve(world, CLD_PER_CELL, shapes->cell_count + draft->count));
    CLADE_TRY(clade_buffer_write(world->storage.buffers[CLD_CELLS], shapes->cell_count * sizeof *draft->cells,
                                 draft->cells, draft->count * sizeof *draft->cells));
    CLADE_TRY(clade_buffer_write(world->storage.buffers[CLD_SHAPE_CELLS],
                                 shapes->count * sizeof geometry->own_cell, &geometry->own_cell,
                                 sizeof geometry->own_cell));
    shapes->made[shapes->count++] = draft->shape;
    shapes->cell_count += (uint32_t)draft->count;
    return CLADE_OK;
}

clade_status cld_finish_draft(clade_world *world, cld_draft *draft, clade_shape *shape) {
    clade_status status = draft->status == CLADE_OK ? upload(world, draft) : draft->status;
    free(draft->cells);
    if (status == CLADE_OK)
        *shape = (clade_shape){draft->shape.recipe.type, 0, cld_narrowed(draft->shape.geometry.size),
                               (uint32_t)world->shapes.count - 1};
    else
        cld_recipe_release(&draft->shape.recipe);
    return status;
}
