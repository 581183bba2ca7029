/* Hulls, meshes and compounds, as both host and kernels see them. They lie in one array of cells, each a
 * float4, and refer to each other by cell. */
#ifndef CLADE_KERNELS_PHYSICS_GEOMETRY_TYPES_H
#define CLADE_KERNELS_PHYSICS_GEOMETRY_TYPES_H

#include "lib/shared.h"

/* Body a of a pair never has an earlier shape than body b. */
enum {
    CLD_SPHERE,
    CLD_BOX,
    CLD_CAPSULE,
    CLD_CYLINDER,
    CLD_HULL,
    CLD_TRIANGLE, /* the last that is convex */
    CLD_COMPOUND,
    CLD_MESH,
    CLD_PLANE,
    CLD_NO_SHAPE,
};

/* Sets of those, as bits. */
#define CLD_SIMPLE_KINDS (1U << CLD_SPHERE | 1U << CLD_BOX | 1U << CLD_PLANE)
#define CLD_KINDS_WITH_PARTS (1U << CLD_COMPOUND | 1U << CLD_MESH)

#define CLD_TREE_END 0xffffffffU

/* The leaves of a tree come first, then its inner nodes. */
typedef struct cld_node {
    CLD_ALIGNED(16) float lower[3];
    cld_u32 content; /* an inner node's left child, or a leaf's body or part */
    float upper[3];
    cld_u32 next; /* the node to go to once this one is done with, so a walk needs no stack */
} cld_node;

typedef struct cld_geometry {
    cld_float4 middle; /* of its bounds */
    cld_float4 size;   /* their half extents */
    cld_float4 core;   /* a sphere within it; w: the radius */
    cld_u32 shape, own_cell;
    cld_u32 vertices, vertex_count; /* of a hull */
    cld_u32 items, item_count;      /* faces, triangles or parts */
    cld_u32 nodes, root;
} cld_geometry;

typedef struct cld_face {
    cld_float4 plane;              /* w: the distance from the origin */
    cld_u32 corners, corner_count; /* in order around it */
    cld_u32 padding[2];
} cld_face;

#define CLD_OPEN_EDGE 2.0f

typedef struct cld_triangle {
    /* w: the sine of the angle by which the surface falls away past the edge to the next corner, up to a
     * right angle; or CLD_OPEN_EDGE. */
    cld_float4 corners[3];
    cld_u32 number; /* as the caller counts */
    cld_u32 padding[3];
} cld_triangle;

typedef struct cld_part {
    cld_float4 position, rotation, size;
    cld_u32 shape, geometry;
    cld_u32 padding[2];
} cld_part;

#endif
