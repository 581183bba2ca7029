/* Shapes where they lie, and how far they reach. Takes HAS_ANY_SHAPE, which is 0 if all are spheres, boxes or
 * planes. */
#ifndef CLADE_KERNELS_PHYSICS_SHAPES_CL
#define CLADE_KERNELS_PHYSICS_SHAPES_CL

#include "physics/common.cl"

#define CELL(type, cells, index) ((global const type *)((cells) + (index)))

/* A shape in the world's axes. A plane is a box's top face without edges. A triangle has its corners for
 * axes, and the bends of its edges for a size. */
typedef struct placed_shape {
    float3 centre;
    frame axes;
    float3 size;
    uint type, geometry;
} placed_shape;

static inline placed_shape place_body(global const cld_body *body, float3 origin, float4 rotation) {
    return (placed_shape){origin, frame_of(rotation), body->size.xyz, body->shape, body->geometry};
}

static inline placed_shape sphere_at(float3 centre, float radius) {
    return (placed_shape){centre, frame_of((float4)(0, 0, 0, 1)), (float3)(radius), CLD_SPHERE, 0};
}

/* For the kinds that a world may be compiled without. */
static inline bool is_of_kind(uint type, uint kind) {
    return HAS_ANY_SHAPE && type == kind;
}

static inline bool has_parts(uint type) {
    return is_of_kind(type, CLD_COMPOUND) || is_of_kind(type, CLD_MESH);
}

static inline global const cld_geometry *geometry_of(global const float4 *cells, placed_shape shape) {
    return CELL(cld_geometry, cells, shape.geometry);
}

static inline float3 point_of(placed_shape shape, float3 own) {
    return shape.centre + out_of_frame(shape.axes, own);
}

/* A shape without parts is its own. */
static inline placed_shape place_part(global const float4 *cells, placed_shape whole, uint index) {
    if (is_of_kind(whole.type, CLD_MESH)) {
        global const float4 *corners =
            CELL(cld_triangle, cells, geometry_of(cells, whole)->items)[index].corners;
        frame placed = {point_of(whole, corners[0].xyz), point_of(whole, corners[1].xyz),
                        point_of(whole, corners[2].xyz)};
        return (placed_shape){(placed.x + placed.y + placed.z) / 3, placed,
                              (float3)(corners[0].w, corners[1].w, corners[2].w), CLD_TRIANGLE, 0};
    }
    if (!is_of_kind(whole.type, CLD_COMPOUND))
        return whole;
    global const cld_part *part = CELL(cld_part, cells, geometry_of(cells, whole)->items) + index;
    frame own = frame_of(part->rotation);
    frame axes = {out_of_frame(whole.axes, own.x), out_of_frame(whole.axes, own.y),
                  out_of_frame(whole.axes, own.z)};
    return (placed_shape){point_of(whole, part->position.xyz), axes, part->size.xyz, part->shape,
                          part->geometry};
}

static inline bool has_geometry(uint type) {
    return is_of_kind(type, CLD_HULL) || has_parts(type);
}

/* The middle of the box that `size` gives. */
static inline float3 middle_of(global const float4 *cells, placed_shape shape) {
    return has_geometry(shape.type) ? point_of(shape, geometry_of(cells, shape)->middle.xyz) : shape.centre;
}

/* A point well inside. */
static inline float3 core_of(global const float4 *cells, placed_shape shape) {
    return has_geometry(shape.type) ? point_of(shape, geometry_of(cells, shape)->core.xyz) : shape.centre;
}

/* The half extents, along the axes that the shape is given in, of a box around it. */
static inline float3 extents_of(placed_shape shape) {
    float3 axis = fabs(shape.axes.y);
    if (shape.type == CLD_SPHERE)
        return shape.size;
    if (is_of_kind(shape.type, CLD_CAPSULE))
        return axis * (shape.size.y - shape.size.x) + shape.size.x;
    return out_of_frame((frame){fabs(shape.axes.x), axis, fabs(shape.axes.z)}, shape.size);
}

/* The same shape as seen from `viewer`. */
static inline placed_shape seen_from(placed_shape viewer, placed_shape given_shape) {
    placed_shape shape = given_shape;
    shape.centre = into_frame(viewer.axes, shape.centre - viewer.centre);
    shape.axes = (frame){into_frame(viewer.axes, shape.axes.x), into_frame(viewer.axes, shape.axes.y),
                         into_frame(viewer.axes, shape.axes.z)};
    return shape;
}

/* Spheres and capsules are a point and a segment, with this much around them. */
static inline float rounding_of(placed_shape shape) {
    return shape.type == CLD_SPHERE || is_of_kind(shape.type, CLD_CAPSULE) ? shape.size.x : 0;
}

static inline float thickness_of(placed_shape shape) {
    return is_of_kind(shape.type, CLD_TRIANGLE) || shape.type == CLD_PLANE
               ? FLT_MAX
               : min(shape.size.x, min(shape.size.y, shape.size.z));
}

static inline float3 furthest_vertex(global const float4 *cells, placed_shape hull, float3 along) {
    global const cld_geometry *geometry = geometry_of(cells, hull);
    global const float4 *vertices = cells + geometry->vertices;
    float3 start = vertices[0].xyz;
    uint best = 0, count = geometry->vertex_count;
    float furthest = 0;
    for (uint i = 1; i < count; i++) {
        float reach = dot(vertices[i].xyz - start, along);
        best = reach > furthest ? i : best;
        furthest = fmax(reach, furthest);
    }
    return vertices[best].xyz;
}

/* The point of a convex shape, less its rounding, that lies furthest along `direction`. */
static inline float3 support(global const float4 *cells, placed_shape shape, float3 direction) {
    if (is_of_kind(shape.type, CLD_TRIANGLE)) {
        float3 best = dot(shape.axes.y - shape.axes.x, direction) > 0 ? shape.axes.y : shape.axes.x;
        return dot(shape.axes.z - best, direction) > 0 ? shape.axes.z : best;
    }
    float3 along = into_frame(shape.axes, direction), own = copysign(shape.size - rounding_of(shape), along);
    if (is_of_kind(shape.type, CLD_CYLINDER))
        own.xz = unit_or_zero((float3)(along.x, 0, along.z)).xz * shape.size.x;
    if (is_of_kind(shape.type, CLD_HULL))
        own = furthest_vertex(cells, shape, along);
    return point_of(shape, own);
}

static inline float3 triangle_normal(placed_shape triangle) {
    return unit_or_zero(cross(triangle.axes.y - triangle.axes.x, triangle.axes.z - triangle.axes.x));
}

/* The gap between two shapes along the unit vector `normal`, from a to b. */
static inline float gap_along(global const float4 *cells, placed_shape a, placed_shape b, float3 normal) {
    float3 on_a = a.type == CLD_PLANE ? a.centre : support(cells, a, normal);
    return dot(support(cells, b, -normal) - on_a, normal) - rounding_of(a) - rounding_of(b);
}

/* The flat faces of a convex shape, with one normal for each pair of opposite ones. */
static inline uint count_flat_faces(global const float4 *cells, placed_shape shape) {
    return is_of_kind(shape.type, CLD_HULL) ? geometry_of(cells, shape)->item_count
           : shape.type == CLD_BOX
               ? 3
               : is_of_kind(shape.type, CLD_CYLINDER) || is_of_kind(shape.type, CLD_TRIANGLE);
}

/* Of two opposite faces, that which looks to `viewer`. */
static inline float3 flat_face_normal(global const float4 *cells, placed_shape shape, uint face,
                                      float3 viewer) {
    if (is_of_kind(shape.type, CLD_HULL))
        return out_of_frame(shape.axes,
                            CELL(cld_face, cells, geometry_of(cells, shape)->items)[face].plane.xyz);
    float3 normal = is_of_kind(shape.type, CLD_TRIANGLE) ? triangle_normal(shape)
                    : face == 0                          ? shape.axes.y
                    : face == 1                          ? shape.axes.x
                                                         : shape.axes.z;
    return dot(viewer - shape.centre, normal) < 0 ? -normal : normal;
}

#endif
