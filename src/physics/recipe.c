#include "physics/recipe.h"

#include "physics/checks.h"

#include <stdlib.h>
#include <string.h>

enum {
    PART_WORDS = 13
};

static_assert(sizeof(clade_part) == PART_WORDS * sizeof(uint32_t), "snapshots hold parts as they are");

clade_status cld_recipe_keep(cld_recipe *recipe, size_t list, const void *items, size_t size) {
    recipe->lists[list] = malloc(size);
    if (!recipe->lists[list])
        return CLD_OUT_OF_MEMORY();
    memcpy(recipe->lists[list], items, size);
    recipe->sizes[list] = size / sizeof(uint32_t);
    return CLADE_OK;
}

void cld_recipe_release(cld_recipe *recipe) {
    for (size_t list = 0; list < CLD_RECIPE_LISTS; list++)
        free(recipe->lists[list]);
}

clade_status cld_follow_recipe(clade_world *world, const cld_recipe *recipe) {
    clade_shape shape;
    switch (recipe->type) {
    case CLADE_SHAPE_HULL:
        return clade_world_create_hull(world, recipe->lists[0], recipe->sizes[0] / 3, &shape);
    case CLADE_SHAPE_MESH:
        return clade_world_create_mesh(world, recipe->lists[0], recipe->sizes[0] / 3, recipe->lists[1],
                                       recipe->sizes[1] / 3, &shape);
    case CLADE_SHAPE_COMPOUND:
        return clade_world_create_compound(world, recipe->lists[0], recipe->sizes[0] / PART_WORDS, &shape);
    default:
        return CLD_BAD_ARGUMENT("%d is not the type of a hull, mesh or compound", (int)recipe->type);
    }
}
