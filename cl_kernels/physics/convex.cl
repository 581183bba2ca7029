/* The manifold of any two convex shapes: the normal from their distance, and the points from their facing
 * faces. */
#ifndef CLADE_KERNELS_PHYSICS_CONVEX_CL
#define CLADE_KERNELS_PHYSICS_CONVEX_CL

#include "physics/distance.cl"
#include "physics/manifold.cl"

enum {
    MOST_INCIDENT_CORNERS = 6,
    RIM_CORNERS = 16, /* of a cylinder's end, when others are clipped to it */
};

/* The side of a shape that looks along a direction: a point, a segment or a polygon. */
typedef struct face {
    float3 normal; /* zeros unless it is a polygon */
    float3 middle, u, v;
    uint corner_count, corners; /* the second for a hull */
} face;

static face hull_face(global const float4 *cells, placed_shape hull, float3 direction) {
    global const cld_geometry *geometry = geometry_of(cells, hull);
    global const cld_face *faces = CELL(cld_face, cells, geometry->items), *best = faces;
    float3 along = into_frame(hull.axes, direction);
    for (uint i = 1; i < geometry->item_count; i++)
        best = dot(faces[i].plane.xyz - best->plane.xyz, along) > 0 ? faces + i : best;
    return (face){out_of_frame(hull.axes, best->plane.xyz), .corner_count = best->corner_count,
                  best->corners};
}

static face cylinder_face(placed_shape cylinder, float3 direction) {
    float3 axis = cylinder.axes.y, outward = direction - axis * dot(axis, direction);
    bool is_level = dot(outward, outward) < 1e-6f;
    float3 rim = (is_level ? cylinder.axes.x : unit_or_zero(outward)) * cylinder.size.x;
    if (dot(outward, outward) > 0.5f)
        return (face){(float3)(0), cylinder.centre + rim, axis * cylinder.size.y, .corner_count = 2};
    axis = dot(axis, direction) < 0 ? -axis : axis;
    return (face){axis, cylinder.centre + axis * cylinder.size.y, rim, cross(axis, rim), RIM_CORNERS, 0};
}

static face face_of(global const float4 *cells, placed_shape shape, float3 direction) {
    if (shape.type == CLD_HULL)
        return hull_face(cells, shape, direction);
    if (shape.type == CLD_CYLINDER)
        return cylinder_face(shape, direction);
    if (shape.type == CLD_TRIANGLE)
        return (face){flat_face_normal(cells, shape, 0,
                                       shape.centre + direction * magnitude(shape.centre - shape.axes.x)),
                      .corner_count = 3};
    if (shape.type == CLD_PLANE)
        return (face){shape.axes.y, .middle = shape.centre};
    if (shape.type == CLD_BOX) {
        placed_shape box = facing(shape, direction);
        return (face){box.axes.z,
                      box.centre + box.axes.z * box.size.z,
                      box.axes.x * box.size.x,
                      box.axes.y * box.size.y,
                      4,
                      0};
    }
    return (face){(float3)(0), shape.centre, shape.axes.y * (shape.size.y - shape.size.x),
                  .corner_count = shape.type == CLD_CAPSULE ? 2 : 1};
}

/* Corner `index` of `count` that are spread around the face. */
static float3 corner_of(global const float4 *cells, placed_shape shape, face side, uint index, uint count) {
    if (shape.type == CLD_HULL)
        return point_of(shape, cells[side.corners + index * side.corner_count / count].xyz);
    if (shape.type == CLD_TRIANGLE)
        return index == 0 ? shape.axes.x : index == 1 ? shape.axes.y : shape.axes.z;
    if (side.corner_count == RIM_CORNERS)
        return side.middle + side.u * cospi(2.0f * index / count) + side.v * sinpi(2.0f * index / count);
    return side.middle + (index == 0 || index == 3 ? side.u : -side.u) + (index < 2 ? side.v : -side.v);
}

static void drop_repeats(polygon *points, float tolerance) {
    uint kept = 0;
    for (uint i = 0; i < points->count; i++) {
        bool is_new = true;
        for (uint k = 0; k < kept; k++)
            is_new &= magnitude(points->vertices[i] - points->vertices[k]) > tolerance;
        if (is_new)
            points->vertices[kept++] = points->vertices[i];
    }
    points->count = kept;
}

/* Keeps what lies over the reference face, or beside the reference segment. `points` are in `view`. */
static void clip_to_face(polygon *points, global const float4 *cells, placed_shape reference, face side,
                         placed_shape view) {
    uint count = side.corner_count;
    float3 from = 0, inside = 0;
    for (uint i = 0; i < count; i++) {
        from = into_frame(view.axes, corner_of(cells, reference, side, i, count) - view.centre);
        inside += from / count;
    }
    polygon spare, *input = points, *output = &spare;
    for (uint i = 0; i < count; i++) {
        float3 to = into_frame(view.axes, corner_of(cells, reference, side, i, count) - view.centre);
        float3 outward = count == 2 ? to - from : (float3)(to.y - from.y, from.x - to.x, 0);
        outward = dot(outward, to - inside) < 0 ? -outward : outward;
        clip_polygon(input, outward, dot(outward, to), output);
        input = output;
        output = input == points ? &spare : points;
        from = to;
    }
    points->count = input->count;
    for (uint i = 0; input != points && i < input->count; i++)
        points->vertices[i] = input->vertices[i];
}

/* Where the facing side of `incident` lies over `side` of `reference`. `deepest` joins the points if they
 * miss it. */
static manifold clip_faces(global const float4 *cells, placed_shape reference, face side,
                           placed_shape incident, approach deepest, float margin) {
    float3 normal = deepest.normal, tangent = tangent_of(normal);
    placed_shape view = {core_of(cells, incident), {tangent, cross(normal, tangent), normal}};
    face other = face_of(cells, incident, -normal);
    polygon points;
    points.count = min(other.corner_count, (uint)MOST_INCIDENT_CORNERS);
    for (uint i = 0; i < points.count; i++)
        points.vertices[i] = into_frame(view.axes, corner_of(cells, incident, other, i, points.count) -
                                                       view.centre - normal * rounding_of(incident));
    clip_to_face(&points, cells, reference, side, view);
    float surface =
        dot(corner_of(cells, reference, side, 0, 1) - view.centre, normal) + rounding_of(reference);
    float tolerance = 0.002f * min(thickness_of(reference), thickness_of(incident));
    drop_above(&points, surface + margin);
    drop_repeats(&points, tolerance);
    bool misses_deepest = deepest.separation <= margin;
    for (uint i = 0; i < points.count; i++)
        misses_deepest &= points.vertices[i].z - surface > deepest.separation + tolerance;
    if (misses_deepest) {
        points.count = min(points.count + 1, (uint)MAX_POLYGON);
        points.vertices[points.count - 1] =
            (float3)(into_frame(view.axes, deepest.point - view.centre).xy, surface + deepest.separation);
    }
    return manifold_of(&points, view.centre, view.axes, surface);
}

/* Whether `normal` leans out over an edge of the triangle further than the surface bends away there. The
 * triangle beyond that edge then has the true contact. */
static bool leans_past_edge(placed_shape triangle, float3 up, float3 normal) {
    float3 own_up = triangle_normal(triangle), bends = triangle.size;
    frame corners = triangle.axes;
    float lean = 0, bend = 0;
    for (uint edge = 0; edge < 3; edge++, corners = cycled(corners), bends = bends.yzx) {
        float own = dot(normal, unit_or_zero(cross(corners.y - corners.x, own_up)));
        bend = own > lean ? bends.x : bend;
        lean = max(lean, own);
    }
    float allowed = bend == CLD_OPEN_EDGE ? 1 : max(bend * dot(up, own_up), 0.0f);
    return allowed < 0.999f && (lean > allowed + 0.002f || dot(normal, up) < 0);
}

static manifold collide_convex(global const float4 *cells, placed_shape a, placed_shape b, float margin) {
    const float aligned = 0.995f;
    approach near = find_approach(cells, a, b, margin);
    if (near.separation > margin)
        return (manifold){.count = 0};
    bool is_forced = false;
    if (a.type == CLD_TRIANGLE) {
        float3 up = flat_face_normal(cells, a, 0, core_of(cells, b));
        is_forced = leans_past_edge(a, up, near.normal);
        if (is_forced)
            near = (approach){up, near.point, FLT_MAX};
    }
    face side_a = face_of(cells, a, near.normal), side_b = face_of(cells, b, -near.normal);
    if (side_a.corner_count == 2 && side_b.corner_count == 2 && fabs(dot(a.axes.y, b.axes.y)) > aligned) {
        /* Side by side, each segment is a face that looks across its axis. End to end, neither fits. */
        side_a.normal = unit_or_zero(near.normal - a.axes.y * dot(near.normal, a.axes.y));
        side_b.normal = unit_or_zero(b.axes.y * dot(near.normal, b.axes.y) - near.normal);
    }
    float fit_a = dot(side_a.normal, near.normal), fit_b = -dot(side_b.normal, near.normal);
    if (max(fit_a, fit_b) < aligned || (!is_forced && (a.type == CLD_SPHERE || b.type == CLD_SPHERE)))
        return single_point(near.normal, near.point, near.separation, margin);
    bool b_is_reference = fit_b > fit_a + 1e-4f;
    if (b_is_reference)
        near.point -= near.normal * near.separation;
    near.normal = b_is_reference ? side_b.normal : side_a.normal;
    manifold result = clip_faces(cells, b_is_reference ? b : a, b_is_reference ? side_b : side_a,
                                 b_is_reference ? a : b, near, margin);
    result.normal = b_is_reference ? -result.normal : result.normal;
    return result;
}

#endif
