/* What the host knows of each shape. */
#ifndef CLADE_PHYSICS_SHAPE_H
#define CLADE_PHYSICS_SHAPE_H

#include "physics/mass.h"
#include "physics/types.h"

#define CLD_MIN_SIZE 1e-6f
#define CLD_MAX_SIZE 1e6f

clade_status cld_check_shape(const clade_world *world, clade_shape shape);
clade_status cld_check_convex(const clade_world *world, clade_shape shape);

/* Whether it has a volume, so that a dynamic body can have it. These take a shape that has been checked. */
bool cld_is_solid(clade_shape shape);

/* Its bounds, core, number and cell, whether or not a world made it. */
cld_geometry cld_outline(const clade_world *world, clade_shape shape);

/* The same for a shape that no world made, from the half extents of its bounds. */
cld_geometry cld_plain_outline(clade_shape_type type, clade_vec3 size);

/* At a density of 1. */
cld_mass cld_shape_mass(const clade_world *world, clade_shape shape);

/* Sets the fields that describe the shape, given the body's centre of mass. */
void cld_give_outline(cld_geometry outline, cld_body *body);

#endif
