/* The manifold of each pair of shapes. Points further apart than `margin` are left out. */
#ifndef CLADE_KERNELS_PHYSICS_COLLIDE_CL
#define CLADE_KERNELS_PHYSICS_COLLIDE_CL

#include "physics/distance.cl"
#include "physics/manifold.cl"
#if HAS_ANY_SHAPE
#include "physics/convex.cl"
#endif

static manifold on_sphere(placed_shape sphere, float3 normal, float distance_to_centre, float margin) {
    return single_point(normal, sphere.centre - normal * sphere.size.x, distance_to_centre - sphere.size.x,
                        margin);
}

static manifold collide_spheres(placed_shape a, placed_shape b, float margin) {
    float3 offset = b.centre - a.centre;
    float apart = magnitude(offset);
    return on_sphere(b, apart > 1e-6f * b.size.x ? offset / apart : (float3)(0, 1, 0), apart - a.size.x,
                     margin);
}

static manifold collide_box_sphere(placed_shape box, placed_shape sphere, float margin) {
    float3 centre = into_frame(box.axes, sphere.centre - box.centre);
    float3 excess = fabs(centre) - box.size, outward = max(excess, 0.0f);
    float apart = magnitude(outward);
    if (apart > 1e-6f * sphere.size.x) {
        outward /= apart;
    } else {
        /* The centre is inside, and leaves by the nearest face. */
        apart = max(excess.x, max(excess.y, excess.z));
        outward = excess.y == apart   ? (float3)(0, 1, 0)
                  : excess.x == apart ? (float3)(1, 0, 0)
                                      : (float3)(0, 0, 1);
    }
    return on_sphere(sphere, out_of_frame(box.axes, copysign(outward, centre)), apart, margin);
}

typedef struct separating_axis {
    float3 direction; /* from a to b */
    float separation;
    float3 edge_a, edge_b; /* if it is their cross product */
} separating_axis;

static float reach_along(placed_shape box, float3 direction) {
    return dot(fabs(into_frame(box.axes, direction)), box.size);
}

static bool try_axis(separating_axis *best, placed_shape a, placed_shape b, float3 direction) {
    float apart = dot(b.centre - a.centre, direction);
    float separation = fabs(apart) - reach_along(a, direction) - reach_along(b, direction);
    if (separation <= best->separation)
        return false;
    best->direction = apart < 0 ? -direction : direction;
    best->separation = separation;
    return true;
}

static separating_axis best_face(placed_shape a, placed_shape b, frame faces) {
    separating_axis best = {.separation = -FLT_MAX};
    try_axis(&best, a, b, faces.y);
    try_axis(&best, a, b, faces.x);
    try_axis(&best, a, b, faces.z);
    return best;
}

static separating_axis best_edges(placed_shape a, placed_shape b) {
    separating_axis best = {.separation = -FLT_MAX};
    frame of_a = a.axes, of_b = b.axes;
    for (uint i = 0; i < 3; i++, of_a = cycled(of_a)) {
        for (uint j = 0; j < 3; j++, of_b = cycled(of_b)) {
            float3 direction = cross(of_a.x, of_b.x);
            float squared = dot(direction, direction);
            /* Nearly parallel edges are covered by the faces beside them. */
            if (squared > 1e-4f && try_axis(&best, a, b, direction * rsqrt(squared))) {
                best.edge_a = of_a.x;
                best.edge_b = of_b.x;
            }
        }
    }
    return best;
}

/* The middle of the edge along `edge` that lies furthest along `direction`. */
static float3 edge_middle(placed_shape box, float3 edge, float3 direction) {
    float3 corner = out_of_frame(box.axes, copysign(box.size, into_frame(box.axes, direction)));
    return box.centre + corner - edge * dot(corner, edge);
}

static manifold edge_manifold(placed_shape a, placed_shape b, separating_axis axis, float margin) {
    float3 on_b = edge_middle(b, axis.edge_b, -axis.direction);
    float3 gap = edge_middle(a, axis.edge_a, axis.direction) - on_b;
    float cosine = dot(axis.edge_a, axis.edge_b), reach = reach_along(b, axis.edge_b);
    float along = (dot(gap, axis.edge_b) - cosine * dot(gap, axis.edge_a)) / (1 - cosine * cosine);
    return single_point(axis.direction, on_b + axis.edge_b * clamp(along, -reach, reach), axis.separation,
                        margin);
}

static manifold collide_boxes(placed_shape a, placed_shape b, float margin) {
    separating_axis face_a = best_face(a, b, a.axes), face_b = best_face(a, b, b.axes);
    if (max(face_a.separation, face_b.separation) > margin)
        return (manifold){.count = 0};
    separating_axis edges = best_edges(a, b);
    if (edges.separation > margin)
        return (manifold){.count = 0};

    /* Near ties go the same way at every step, and to a face, which gives a whole manifold. */
    float3 sizes = min(a.size, b.size);
    float tolerance = 0.002f * min(sizes.x, min(sizes.y, sizes.z));
    bool b_is_reference = face_b.separation > face_a.separation + tolerance;
    separating_axis face = b_is_reference ? face_b : face_a;
    bool edges_are_apart = edges.separation > face.separation + tolerance;
    if (edges_are_apart && dot(edges.direction, face.direction) < 0.995f)
        return edge_manifold(a, b, edges, margin);

    manifold result = face_manifold(b_is_reference ? b : a, true, b_is_reference ? a : b,
                                    b_is_reference ? -face.direction : face.direction, margin);
    result.normal = face.direction;
    return result.count == 0 && edges.separation > face.separation ? edge_manifold(a, b, edges, margin)
                                                                   : result;
}

/* Spheres, boxes and planes have faster forms, and a world with no others compiles no more. */
INLINE manifold collide(global const float4 *cells, placed_shape a, placed_shape b, float margin) {
#if HAS_ANY_SHAPE
    if (b.type > CLD_BOX || a.type < b.type || (a.type > CLD_BOX && a.type != CLD_PLANE))
        return collide_convex(cells, a, b, margin);
#endif
    if (b.type == CLD_BOX)
        return a.type == CLD_BOX ? collide_boxes(a, b, margin) : face_manifold(a, false, b, a.axes.y, margin);
    if (a.type == CLD_PLANE)
        return on_sphere(b, a.axes.y, dot(b.centre - a.centre, a.axes.y), margin);
    return a.type == CLD_BOX ? collide_box_sphere(a, b, margin) : collide_spheres(a, b, margin);
}

/* Whether `mover` only skims a flat face of `fixed` on its way to the edge or side that `normal` belongs to.
 * That is the seam between flush shapes, and must not catch it. */
static bool only_skims(global const float4 *cells, placed_shape fixed, placed_shape mover, float3 normal,
                       float3 motion, float slop) {
    slop = min(slop, thickness_of(mover) / 8);
    if (dot(motion, normal) > -slop / 50)
        return false;
    for (uint face = 0; face < count_flat_faces(cells, fixed); face++) {
        float3 up = flat_face_normal(cells, fixed, face, core_of(cells, mover));
        if (dot(up, normal) < 0.99999f &&
            gap_along(cells, fixed, mover, up) + min(dot(motion, up), 0.0f) > -slop &&
            dot(motion, up) > dot(motion, normal) / 2)
            return true;
    }
    return false;
}

#endif
