/* The signed distance between two convex shapes, from their support points alone (Gilbert, Johnson and
 * Keerthi). */
#ifndef CLADE_KERNELS_PHYSICS_DISTANCE_CL
#define CLADE_KERNELS_PHYSICS_DISTANCE_CL

#include "physics/shapes.cl"

/* The point of a simplex that is nearest to the origin, and its weights. */
typedef struct nearest {
    float3 point, weights;
} nearest;

/* Cross products keep the direction exact where the corners are far away. */
static nearest nearest_on_edge(float3 from, float3 to) {
    float3 edge = to - from;
    float along = -dot(from, edge), squared = dot(edge, edge);
    if (along <= 0)
        return (nearest){from, (float3)(1, 0, 0)};
    if (along >= squared)
        return (nearest){to, (float3)(0, 1, 0)};
    float inverse = 1 / squared;
    return (nearest){cross(edge, cross(from, edge * inverse)),
                     (float3)(1 - along * inverse, along * inverse, 0)};
}

/* Of the triangle's inside and its first edge. The nearest point of a simplex always involves its newest
 * corner, so the three triangles around that one cover all cases. */
static nearest nearest_on_triangle(frame corners) {
    float3 a = corners.x, b = corners.y, c = corners.z, normal = cross(b - a, c - a);
    if (dot(normal, normal) > 1e-11f * dot(b - a, b - a) * dot(c - a, c - a)) {
        normal = unit_or_zero(normal);
        float3 areas = (float3)(dot(normal, cross(b, c - b)), dot(normal, cross(c, a - c)),
                                dot(normal, cross(a, b - a)));
        if (all(areas >= 0) && any(areas > 0))
            return (nearest){normal * dot(normal, a), areas * (1 / (areas.x + areas.y + areas.z))};
    }
    return nearest_on_edge(a, b);
}

/* Whether the tetrahedron is not flat, and holds the origin. If so, the base has these weights there. */
static bool encloses_origin(frame base, float3 tip, float3 *base_weights) {
    float3 a = base.x - tip, b = base.y - tip, c = base.z - tip;
    float volume = dot(a, cross(b, c));
    float3 weights =
        -(float3)(dot(tip, cross(b, c)), dot(tip, cross(c, a)), dot(tip, cross(a, b))) * (1 / volume);
    *base_weights = weights;
    return volume * volume > 1e-11f * dot(a, a) * dot(b, b) * dot(c, c) && all(weights > 0) &&
           weights.x + weights.y + weights.z < 1;
}

typedef struct approach {
    float3 normal; /* from a to b */
    float3 point;  /* on b */
    float separation;
} approach;

/* Between the shapes less their rounding, with b moved by `shift`. The separation is 0 if they overlap, and
 * the normal then stays `guess`. Once it is surely more than `reach`, it is only an estimate. */
static approach find_closest(global const float4 *cells, placed_shape a, placed_shape b, float3 shift,
                             float3 guess, float reach) {
    float3 on_b = support(cells, b, -guess), corner = on_b + shift - support(cells, a, guess);
    frame corners = {corner, corner, corner}, points = {on_b, on_b, on_b};
    nearest best = {corner, (float3)(1, 0, 0)};
    for (uint round = 0; round < 48; round++) {
        float squared = dot(best.point, best.point);
        on_b = support(cells, b, -best.point);
        corner = on_b + shift - support(cells, a, best.point);
        float lowest = dot(corner, best.point);
        if (squared - lowest <= 1e-6f * squared || lowest > reach * sqrt(squared))
            break;
        float3 inside;
        if (lowest <= 0 && encloses_origin(corners, corner, &inside))
            return (approach){guess,
                              out_of_frame(points, inside) + on_b * (1 - inside.x - inside.y - inside.z), 0};
        frame old_corners = corners, old_points = points;
        for (uint face = 0; face < 3;
             face++, old_corners = cycled(old_corners), old_points = cycled(old_points)) {
            frame tried = {corner, old_corners.x, old_corners.y};
            nearest found = nearest_on_triangle(tried);
            if (dot(found.point, found.point) < dot(best.point, best.point)) {
                best = found;
                corners = tried;
                points = (frame){on_b, old_points.x, old_points.y};
            }
        }
        if (dot(best.point, best.point) >= squared)
            break;
    }
    float apart = magnitude(best.point);
    return (approach){apart > 1e-15f ? best.point / apart : guess, out_of_frame(points, best.weights), apart};
}

static void try_normal(approach *best, global const float4 *cells, placed_shape a, placed_shape b,
                       float3 normal) {
    float gap = gap_along(cells, a, b, normal);
    if (gap > best->separation) {
        best->normal = normal;
        best->separation = gap;
    }
}

/* The normals of `owner`, which is a if `side` is 1 and b if it is -1. `witness` is a point of the other
 * shape, so no face of a hull has a wider gap than it has from that. The most promising goes first, and rules
 * out most others. */
static void try_faces(approach *best, global const float4 *cells, placed_shape a, placed_shape b, float side,
                      float3 witness) {
    placed_shape owner = side > 0 ? a : b;
    uint count = count_flat_faces(cells, owner), first = 0;
    bool is_hull = is_of_kind(owner.type, CLD_HULL);
    global const cld_face *faces = is_hull ? CELL(cld_face, cells, geometry_of(cells, owner)->items) : 0;
    float4 own = (float4)(into_frame(owner.axes, witness - owner.centre), -1);
    float highest = -FLT_MAX, rounding = rounding_of(a) + rounding_of(b);
    for (uint face = 0; is_hull && face < count; face++) {
        first = dot(faces[face].plane, own) > highest ? face : first;
        highest = max(highest, dot(faces[face].plane, own));
    }
    float3 viewer = core_of(cells, side > 0 ? b : a);
    for (uint turn_number = 0; turn_number < count; turn_number++) {
        uint face = turn_number == 0 ? first : turn_number == first ? 0 : turn_number;
        if (!is_hull || dot(faces[face].plane, own) - rounding > best->separation)
            try_normal(best, cells, a, b, side * flat_face_normal(cells, owner, face, viewer));
    }
}

static approach approach_plane(global const float4 *cells, placed_shape plane, placed_shape b) {
    float3 normal = plane.axes.y;
    return (approach){normal, support(cells, b, -normal) - normal * rounding_of(b),
                      gap_along(cells, plane, b, normal)};
}

static float3 first_guess(global const float4 *cells, placed_shape a, placed_shape b) {
    float3 between = unit_or_zero(core_of(cells, b) - core_of(cells, a));
    return any(between != 0) ? between : (float3)(0, 1, 0);
}

/* Where shapes touch or overlap, the closest points say nothing of the normal. So b is lifted clear along the
 * best normal so far; the closest points there give one that is at least as good, until it stops changing. */
static inline approach find_approach(global const float4 *cells, placed_shape a, placed_shape b,
                                     float margin) {
    if (a.type == CLD_PLANE)
        return approach_plane(cells, a, b);
    float clearance = 0.1f * min(thickness_of(a), thickness_of(b)),
          rounding = rounding_of(a) + rounding_of(b);
    approach best = {first_guess(cells, a, b)};
    float3 lift = 0;
    for (uint round = 0; round <= 12; round++) {
        approach found =
            find_closest(cells, a, b, lift, best.normal, round == 0 ? margin + rounding : FLT_MAX);
        float before = best.separation;
        best.point = found.point;
        if (round == 0 && found.separation > min(clearance / 16, margin + rounding)) {
            best = (approach){found.normal, found.point, found.separation - rounding};
            break;
        }
        best.separation = round == 0 ? -FLT_MAX : before;
        try_normal(&best, cells, a, b, found.normal);
        for (int side = 1; round == 0 && side >= -1; side -= 2)
            try_faces(&best, cells, a, b, (float)side,
                      found.point - found.normal * (side < 0 ? found.separation : 0));
        if (round > 0 && best.separation <= before + 1e-4f * clearance)
            break;
        lift = best.normal * (clearance - rounding - best.separation);
    }
    best.point -= best.normal * rounding_of(b);
    return best;
}

typedef struct impact {
    float fraction;       /* of the motion; above 1 if there is none */
    float3 point, normal; /* on a, and out of it */
} impact;

/* Close to an edge, the last clear direction is the edge's. A face of a that b arrived at takes its place. */
static float3 prefer_face(global const float4 *cells, placed_shape a, placed_shape b, float3 shift,
                          float3 normal, float tolerance) {
    float widest = -tolerance;
    for (uint face = 0; face < count_flat_faces(cells, a); face++) {
        float3 own = flat_face_normal(cells, a, face, core_of(cells, b));
        float gap = gap_along(cells, a, b, own) + dot(shift, own);
        if (gap > widest && dot(shift, own) < 0) {
            widest = gap;
            normal = own;
        }
    }
    return normal;
}

/* Moves b up to the plane that separates it from a, until none is left between them. */
static impact find_impact(global const float4 *cells, placed_shape a, placed_shape b, float3 motion,
                          float limit) {
    float rounding = rounding_of(a) + rounding_of(b),
          scale = min(thickness_of(a), magnitude(a.centre - b.centre));
    impact hit = {0, b.centre, -unit_or_zero(motion)};
    float3 guess = first_guess(cells, a, b);
    for (uint round = 0; round < 64; round++) {
        float3 shift = motion * hit.fraction;
        float tolerance = 4e-6f * (scale + rounding + magnitude(b.size) + magnitude(shift));
        approach near = a.type == CLD_PLANE
                            ? (approach){a.axes.y, support(cells, b, -a.axes.y),
                                         gap_along(cells, a, b, a.axes.y) + dot(shift, a.axes.y) + rounding}
                            : find_closest(cells, a, b, shift, guess, FLT_MAX);
        /* Over a tiny distance the direction is noise, and the one before it is right. */
        if (near.separation > 16 * tolerance || round == 0)
            guess = near.normal;
        hit.point = near.point + shift - guess * rounding_of(b);
        float gap = near.separation - rounding, closing = -dot(motion, near.normal);
        hit.normal = round > 0 ? guess : hit.normal;
        if (gap <= tolerance) {
            if (round > 0)
                hit.normal = prefer_face(cells, a, b, shift, hit.normal, tolerance);
            return hit;
        }
        if (gap > closing * (limit - hit.fraction))
            break;
        hit.fraction += gap / closing;
    }
    return (impact){.fraction = 2};
}

#endif
