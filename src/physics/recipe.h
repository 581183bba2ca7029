/* What a hull, mesh or compound was made from. A snapshot holds this, and not the cells that came of it. */
#ifndef CLADE_PHYSICS_RECIPE_H
#define CLADE_PHYSICS_RECIPE_H

#include <clade/physics.h>

enum {
    CLD_RECIPE_LISTS = 2
};

typedef struct cld_recipe {
    clade_shape_type type;
    void *lists[CLD_RECIPE_LISTS];  /* points, vertices or parts; and a mesh's indices */
    size_t sizes[CLD_RECIPE_LISTS]; /* in words */
} cld_recipe;

/* Copies `size` bytes into one of the lists. */
clade_status cld_recipe_keep(cld_recipe *recipe, size_t list, const void *items, size_t size);
void cld_recipe_release(cld_recipe *recipe);

/* Makes the world's next shape. */
clade_status cld_follow_recipe(clade_world *world, const cld_recipe *recipe);

#endif
