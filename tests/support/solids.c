#include "support/solids.h"

#include <math.h>

solid random_solid(clade_world *world, size_t kind, clade_vec3 position) {
    float a = random_between(0.2f, 0.6f), b = random_between(0.2f, 0.6f), c = random_between(0.2f, 0.6f);
    const clade_shape shapes[SOLID_KINDS] = {clade_sphere(a), clade_box(a, b, c), clade_capsule(a, b),
                                             clade_cylinder(a, b)};
    solid made = {body_at(shapes[kind], position.x, position.y, position.z)};
    made.body.rotation = random_rotation();
    for (size_t i = 0; i < SOLID_POINTS; i++)
        made.points[i] = random_vector(0.6f);
    if (!made.body.shape.type)
        MUST(clade_world_create_hull(world, made.points, SOLID_POINTS, &made.body.shape));
    return made;
}

static double along(clade_vec3 v, clade_vec3 direction) {
    return (double)v.x * direction.x + (double)v.y * direction.y + (double)v.z * direction.z;
}

static double reach_along(const solid *own, clade_vec3 direction) {
    clade_quat q = own->body.rotation;
    clade_shape shape = own->body.shape;
    clade_vec3 d = rotated((clade_quat){-q.x, -q.y, -q.z, q.w}, direction);
    double reach = along(shape.half_extents, (clade_vec3){fabsf(d.x), fabsf(d.y), fabsf(d.z)});
    reach += shape.radius * (shape.type == CLADE_SHAPE_CYLINDER ? hypotf(d.x, d.z) : 1);
    for (size_t i = 0; i < SOLID_POINTS && shape.type == CLADE_SHAPE_HULL; i++)
        reach = fmax(i == 0 ? -INFINITY : reach, along(own->points[i], d));
    return along(own->body.position, direction) + reach;
}

double gap_along(const solid *a, const solid *b, clade_vec3 normal) {
    return -reach_along(a, normal) - reach_along(b, (clade_vec3){-normal.x, -normal.y, -normal.z});
}

double separation_of(const solid *a, const solid *b) {
    clade_vec3 best = {0, 1, 0};
    double widest = gap_along(a, b, best);
    for (int round = 0; round < 6000; round++) {
        clade_vec3 tried =
            difference(best, random_vector(round < 1500 ? 9 : powf(0.998f, (float)(round - 1500))));
        float size = length(tried);
        tried = (clade_vec3){tried.x / size, tried.y / size, tried.z / size};
        double gap = gap_along(a, b, tried);
        best = gap > widest ? tried : best;
        widest = fmax(gap, widest);
    }
    return widest;
}

clade_body_desc flat_mesh(clade_world *world, uint32_t cells, float cell_size) {
    float corner = -cell_size * (float)cells / 2,
          *heights = test_memory(sizeof(float) * (cells + 1) * (cells + 1));
    clade_body_desc floor = fixed(cube_at(corner, 0, corner));
    MUST(clade_world_create_heightfield(world, heights, cells + 1, cells + 1,
                                        (clade_vec3){cell_size, 1, cell_size}, &floor.shape));
    return floor;
}
