/* Queries, as the public header lays them out. */
#ifndef CLADE_KERNELS_PHYSICS_QUERY_TYPES_H
#define CLADE_KERNELS_PHYSICS_QUERY_TYPES_H

#include "physics/types.h"

typedef struct cld_ray {
    float origin[3], motion[3];
    cld_u32 mask, scene;
} cld_ray;

typedef struct cld_probe {
    cld_u32 type; /* a clade_shape_type */
    float radius, half_extents[3];
    cld_u32 geometry;
    float rotation[4];
    cld_ray ray;
} cld_probe;

typedef struct cld_hit {
    cld_u32 body, generation, part;
    float fraction, point[3], normal[3];
} cld_hit;

typedef struct cld_query_params {
    cld_step_params step;
    cld_u64 firsts[3]; /* of the queries and of their two outputs, in elements */
    cld_u32 shape_count;
    cld_u32 bodies_each; /* of an overlap */
} cld_query_params;

static inline cld_u32 cld_shape_of_type(cld_u32 public_type) {
    const cld_u32 shapes[] = {CLD_NO_SHAPE, CLD_SPHERE, CLD_BOX,  CLD_PLANE,   CLD_CAPSULE,
                              CLD_CYLINDER, CLD_HULL,   CLD_MESH, CLD_COMPOUND};
    return shapes[public_type < sizeof shapes / sizeof *shapes ? public_type : 0];
}

#endif
