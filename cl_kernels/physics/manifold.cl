/* Contact points between two shapes, and the clipping that finds them where faces meet. */
#ifndef CLADE_KERNELS_PHYSICS_MANIFOLD_CL
#define CLADE_KERNELS_PHYSICS_MANIFOLD_CL

#include "physics/shapes.cl"

typedef struct manifold {
    float3 normal;                 /* from shape a to shape b */
    float4 points[CLD_MAX_POINTS]; /* w: separation */
    uint count;
} manifold;

static manifold single_point(float3 normal, float3 point, float separation, float margin) {
    return (manifold){normal, {(float4)(point, separation)}, separation <= margin};
}

enum {
    MAX_POLYGON = 14
};

typedef struct polygon {
    float3 vertices[MAX_POLYGON];
    uint count;
} polygon;

/* Keeps the part where dot(vertex, side) <= limit. */
static void clip_polygon(const polygon *input, float3 side, float limit, polygon *output) {
    uint count = 0;
    float3 from = input->count > 0 ? input->vertices[input->count - 1] : (float3)(0);
    float from_excess = dot(from, side) - limit;
    for (uint i = 0; i < input->count; i++) {
        float3 to = input->vertices[i];
        float to_excess = dot(to, side) - limit;
        if (((from_excess < 0 && to_excess > 0) || (from_excess > 0 && to_excess < 0)) && count < MAX_POLYGON)
            output->vertices[count++] = from + (to - from) * (from_excess / (from_excess - to_excess));
        if (to_excess <= 0 && count < MAX_POLYGON)
            output->vertices[count++] = to;
        from = to;
        from_excess = to_excess;
    }
    output->count = count;
}

static void drop_above(polygon *face, float height) {
    uint kept = 0;
    for (uint i = 0; i < face->count; i++)
        if (face->vertices[i].z <= height)
            face->vertices[kept++] = face->vertices[i];
    face->count = kept;
}

static float3 furthest_along(const polygon *face, float3 direction) {
    float3 best = face->vertices[0];
    for (uint i = 1; i < face->count; i++)
        best = dot(face->vertices[i] - best, direction) > 0 ? face->vertices[i] : best;
    return best;
}

/* Keeps the deepest vertex and the three that span the most with it. Of a level face, a slight tilt in the
 * search picks a corner and not whichever vertex rounding makes deepest. */
static void keep_four(polygon *face) {
    float3 deepest = furthest_along(face, (float3)(0.004f, 0.003f, -1)), opposite = deepest;
    for (uint i = 0; i < face->count; i++) {
        float2 candidate = face->vertices[i].xy - deepest.xy, best = opposite.xy - deepest.xy;
        opposite = dot(candidate, candidate) > dot(best, best) ? face->vertices[i] : opposite;
    }
    float3 across = (float3)(deepest.y - opposite.y, opposite.x - deepest.x, 0);
    float3 left = furthest_along(face, across), right = furthest_along(face, -across);
    face->vertices[0] = deepest;
    face->vertices[1] = opposite;
    face->vertices[2] = left;
    face->vertices[3] = right;
    face->count = CLD_MAX_POINTS;
}

/* From points in `axes` at `origin`, over a surface at the height `surface`. */
static manifold manifold_of(polygon *face, float3 origin, frame axes, float surface) {
    if (face->count > CLD_MAX_POINTS)
        keep_four(face);
    manifold result = {.normal = axes.z, .count = face->count};
    UNROLL
    for (uint i = 0; i < CLD_MAX_POINTS; i++)
        if (i < face->count)
            result.points[i] =
                (float4)(origin + out_of_frame(axes, face->vertices[i]), face->vertices[i].z - surface);
    return result;
}

/* The same box, with the axes renamed so that its +z face is the one that looks most along `direction`. */
static placed_shape facing(placed_shape given_box, float3 direction) {
    placed_shape box = given_box;
    float3 along = fabs(into_frame(box.axes, direction));
    if (along.x > along.y && along.x > along.z)
        box = (placed_shape){box.centre, {box.axes.y, box.axes.z, box.axes.x}, box.size.yzx, CLD_BOX, 0};
    else if (along.y > along.z)
        box = (placed_shape){box.centre, {box.axes.z, box.axes.x, box.axes.y}, box.size.zxy, CLD_BOX, 0};
    box.axes.z = dot(box.axes.z, direction) < 0 ? -box.axes.z : box.axes.z;
    return box;
}

/* Where the box `incident` meets the face of `reference` that looks along `direction`. */
static manifold face_manifold(placed_shape given_reference, bool has_edges, placed_shape given_incident,
                              float3 direction, float margin) {
    placed_shape reference = facing(given_reference, direction);
    placed_shape incident = facing(given_incident, -reference.axes.z);
    /* In the reference's axes, but from the incident box's centre: a floor's own may be far away. */
    float3 shift = into_frame(reference.axes, incident.centre - reference.centre);
    float3 u = into_frame(reference.axes, incident.axes.x) * incident.size.x;
    float3 v = into_frame(reference.axes, incident.axes.y) * incident.size.y;
    float3 middle = into_frame(reference.axes, incident.axes.z) * incident.size.z;
    polygon face;
    face.count = 4;
    UNROLL
    for (uint i = 0; i < 4; i++)
        face.vertices[i] = middle + (i == 0 || i == 3 ? u : -u) + (i < 2 ? v : -v);
    float3 upper = reference.size - shift, lower = reference.size + shift;
    if (has_edges) {
        polygon spare;
        clip_polygon(&face, (float3)(1, 0, 0), upper.x, &spare);
        clip_polygon(&spare, (float3)(-1, 0, 0), lower.x, &face);
        clip_polygon(&face, (float3)(0, 1, 0), upper.y, &spare);
        clip_polygon(&spare, (float3)(0, -1, 0), lower.y, &face);
    }
    drop_above(&face, upper.z + margin);
    return manifold_of(&face, incident.centre, reference.axes, upper.z);
}

#endif
