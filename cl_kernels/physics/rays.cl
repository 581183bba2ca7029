/* Rays, each by one work-item. Every convex shape has a closed form for them, which is many times faster than
 * the general cast. */
#include "physics/queries.cl"

/* The stretch of a ray that lies within a shape, in fractions of its motion. */
typedef struct stretch {
    float enters, leaves;
    float3 normal; /* where it enters, of any length */
} stretch;

/* In the shape's own axes. */
typedef struct own_ray {
    float3 from, motion;
} own_ray;

#define EVERYWHERE ((stretch){-FLT_MAX, FLT_MAX, (float3)(0)})
#define NOWHERE ((stretch){FLT_MAX, -FLT_MAX, (float3)(0)})

static stretch within_both(stretch a, stretch b) {
    return (stretch){max(a.enters, b.enters), min(a.leaves, b.leaves),
                     b.enters > a.enters ? b.normal : a.normal};
}

/* For two whose union is convex. */
static stretch within_either(stretch first, stretch second) {
    stretch a = first.enters <= first.leaves ? first : NOWHERE;
    stretch b = second.enters <= second.leaves ? second : NOWHERE;
    return (stretch){min(a.enters, b.enters), max(a.leaves, b.leaves),
                     b.enters < a.enters ? b.normal : a.normal};
}

/* Where lower <= dot(point, normal) <= upper. */
static stretch within_slab(own_ray ray, float3 normal, float lower, float upper) {
    float height = dot(ray.from, normal), rise = dot(ray.motion, normal);
    if (fabs(rise) < 1e-30f)
        return height >= lower && height <= upper ? EVERYWHERE : NOWHERE;
    float to_lower = (lower - height) / rise, to_upper = (upper - height) / rise;
    return (stretch){min(to_lower, to_upper), max(to_lower, to_upper), rise > 0 ? -normal : normal};
}

/* Measured from the point nearest to the centre, so a far origin costs no precision. */
static stretch within_ball(own_ray ray, float radius) {
    float squared = dot(ray.motion, ray.motion),
          middle = squared > 1e-30f ? -dot(ray.from, ray.motion) / squared : 0;
    float3 nearest = ray.from + ray.motion * middle;
    float room = radius * radius - dot(nearest, nearest);
    if (room < 0 || squared <= 1e-30f)
        return room < 0 ? NOWHERE : EVERYWHERE;
    float reach = sqrt(room / squared);
    return (stretch){middle - reach, middle + reach, nearest - ray.motion * reach};
}

static stretch within_cylinder(own_ray ray, float radius, float half_height) {
    const float3 across = (float3)(1, 0, 1);
    return within_both(within_ball((own_ray){ray.from * across, ray.motion * across}, radius),
                       within_slab(ray, (float3)(0, 1, 0), -half_height, half_height));
}

static stretch within_capsule(own_ray ray, float radius, float half_height) {
    float3 end = (float3)(0, half_height, 0);
    return within_either(within_either(within_ball((own_ray){ray.from - end, ray.motion}, radius),
                                       within_ball((own_ray){ray.from + end, ray.motion}, radius)),
                         within_cylinder(ray, radius, half_height));
}

static stretch within_hull(own_ray ray, global const cld_face *faces, uint count) {
    stretch within = EVERYWHERE;
    for (uint i = 0; i < count && within.enters <= within.leaves; i++)
        within = within_both(within, within_slab(ray, faces[i].plane.xyz, -INFINITY, faces[i].plane.w));
    return within;
}

/* The edges give a little, so that no ray slips between two triangles. */
static stretch within_triangle(placed_shape triangle, float3 motion) {
    frame corners = triangle.axes;
    float3 normal = triangle_normal(triangle);
    float height = dot(corners.x, normal);
    stretch within = within_slab((own_ray){(float3)(0), motion}, normal, height, height);
    float slack = 1e-6f * (magnitude(corners.x) + magnitude(corners.y) + magnitude(corners.z));
    for (uint edge = 0; edge < 3; edge++, corners = cycled(corners)) {
        float3 outward = unit_or_zero(cross(corners.y - corners.x, normal));
        within = within_both(within, within_slab((own_ray){-corners.x, motion}, outward, -INFINITY, slack));
    }
    return within;
}

/* For a ray from the origin of the axes that `shape` is given in. */
static stretch within_shape(global const float4 *cells, placed_shape shape, float3 motion) {
    if (is_of_kind(shape.type, CLD_TRIANGLE))
        return within_triangle(shape, motion);
    own_ray ray = {into_frame(shape.axes, -shape.centre), into_frame(shape.axes, motion)};
    float3 size = shape.size;
    stretch within;
    if (shape.type == CLD_SPHERE)
        within = within_ball(ray, size.x);
    else if (is_of_kind(shape.type, CLD_CAPSULE))
        within = within_capsule(ray, size.x, size.y - size.x);
    else if (is_of_kind(shape.type, CLD_CYLINDER))
        within = within_cylinder(ray, size.x, size.y);
    else if (is_of_kind(shape.type, CLD_HULL))
        within = within_hull(ray, CELL(cld_face, cells, geometry_of(cells, shape)->items),
                             geometry_of(cells, shape)->item_count);
    else if (shape.type == CLD_PLANE)
        within = within_slab(ray, (float3)(0, 1, 0), -INFINITY, 0);
    else
        within = within_both(within_both(within_slab(ray, (float3)(1, 0, 0), -size.x, size.x),
                                         within_slab(ray, (float3)(0, 1, 0), -size.y, size.y)),
                             within_slab(ray, (float3)(0, 0, 1), -size.z, size.z));
    within.normal = out_of_frame(shape.axes, within.normal);
    return within;
}

kernel void cast_rays(WORLD_PARAMETERS, global const cld_ray *rays, global cld_hit *hits,
                      cld_query_params params) {
    FOR_EACH_ITEM (i, params.step.count) {
        global const cld_ray *ray = rays + params.firsts[0] + i;
        float3 origin = vload3(0, ray->origin), motion = vload3(0, ray->motion), normal = 0;
        float fraction = 2;
        uint body, part, first_body = 0, first_part = 0, body_stack[BODY_STACK], part_stack[PART_STACK];
        for (walk path = walk_query(WORLD, ray, sphere_at(origin, 0), motion, params.step);
             next_near_leaf(&path, body_stack, min(fraction, 1.0f), &body);) {
            if (!is_seen_by(ray, &bodies[body]))
                continue;
            placed_shape whole =
                place_body(&bodies[body], poses[body].position.xyz - origin, poses[body].rotation);
            for (walk parts = walk_parts(cells, whole, sphere_at((float3)(0), 0), motion, 0);
                 next_near_leaf(&parts, part_stack, min(fraction, 1.0f), &part);) {
                stretch within = within_shape(cells, place_part(cells, whole, part), motion);
                float enters = max(within.enters, 0.0f);
                if (enters > min(within.leaves, 1.0f) || enters >= fraction)
                    continue;
                fraction = enters;
                normal = enters > 0 ? within.normal : -motion;
                first_body = body;
                first_part = part;
            }
        }
        report_hit(WORLD, first_body, first_part, fraction, origin + motion * fraction, unit_or_zero(normal),
                   hits + params.firsts[1] + i);
    }
}
