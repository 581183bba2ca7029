#include "physics/shape.h"

#include "physics/checks.h"
#include "physics/geometry.h"
#include "physics/query_types.h"

#include <math.h>

static const double pi = 3.14159265358979323846;

clade_shape clade_sphere(float radius) {
    return (clade_shape){.type = CLADE_SHAPE_SPHERE, .radius = radius};
}

clade_shape clade_box(float half_x, float half_y, float half_z) {
    return (clade_shape){.type = CLADE_SHAPE_BOX, .half_extents = {half_x, half_y, half_z}};
}

clade_shape clade_plane() {
    return (clade_shape){.type = CLADE_SHAPE_PLANE};
}

clade_shape clade_capsule(float radius, float half_height) {
    return (clade_shape){.type = CLADE_SHAPE_CAPSULE, .radius = radius, .half_extents.y = half_height};
}

clade_shape clade_cylinder(float radius, float half_height) {
    return (clade_shape){.type = CLADE_SHAPE_CYLINDER, .radius = radius, .half_extents.y = half_height};
}

clade_status cld_check_shape(const clade_world *world, clade_shape shape) {
    switch (shape.type) {
    case CLADE_SHAPE_CAPSULE:
    case CLADE_SHAPE_CYLINDER:
        CLADE_TRY(cld_check_number("half_height", shape.half_extents.y, CLD_MIN_SIZE, CLD_MAX_SIZE));
        [[fallthrough]];
    case CLADE_SHAPE_SPHERE:
        return cld_check_number("radius", shape.radius, CLD_MIN_SIZE, CLD_MAX_SIZE);
    case CLADE_SHAPE_BOX:
        return cld_check_vector("half_extents", shape.half_extents, CLD_MIN_SIZE, CLD_MAX_SIZE);
    case CLADE_SHAPE_PLANE:
        return CLADE_OK;
    case CLADE_SHAPE_HULL:
    case CLADE_SHAPE_MESH:
    case CLADE_SHAPE_COMPOUND:
        return cld_find_made_shape(world, shape) ? CLADE_OK
                                                 : CLD_BAD_ARGUMENT("its shape was not made by this world");
    default:
        return CLD_BAD_ARGUMENT("it has no shape; start from clade_body_defaults()");
    }
}

clade_status cld_check_convex(const clade_world *world, clade_shape shape) {
    if (cld_shape_of_type(shape.type) > CLD_HULL)
        return CLD_BAD_ARGUMENT("its shape must be a sphere, box, capsule, cylinder or hull");
    return cld_check_shape(world, shape);
}

bool cld_is_solid(clade_shape shape) {
    return shape.type != CLADE_SHAPE_PLANE && shape.type != CLADE_SHAPE_MESH;
}

cld_geometry cld_plain_outline(clade_shape_type type, clade_vec3 size) {
    return (cld_geometry){.size = cld_widened(size, 0),
                          .core.w = fminf(size.x, fminf(size.y, size.z)),
                          .shape = cld_shape_of_type(type)};
}

cld_geometry cld_outline(const clade_world *world, clade_shape shape) {
    if (shape.type >= CLADE_SHAPE_HULL)
        return cld_find_made_shape(world, shape)->geometry;
    float r = shape.radius, h = shape.half_extents.y;
    const clade_vec3 sizes[] = {[CLADE_SHAPE_SPHERE] = {r, r, r},
                                [CLADE_SHAPE_BOX] = shape.half_extents,
                                [CLADE_SHAPE_CAPSULE] = {r, h + r, r},
                                [CLADE_SHAPE_CYLINDER] = {r, h, r}};
    return cld_plain_outline(shape.type, sizes[shape.type]);
}

static cld_mass centred(double mass, double x, double y, double z) {
    return (cld_mass){mass, .inertia = {{mass * x, 0, 0}, {0, mass * y, 0}, {0, 0, mass * z}}};
}

cld_mass cld_shape_mass(const clade_world *world, clade_shape shape) {
    double r = shape.radius, x = shape.half_extents.x, y = shape.half_extents.y, z = shape.half_extents.z;
    double ball = 0.4 * r * r, ends = ball + y * y + 0.75 * y * r, across = r * r / 4 + y * y / 3;
    cld_mass cylinder = centred(2 * pi * r * r * y, across, r * r / 2, across);
    switch (shape.type) {
    case CLADE_SHAPE_SPHERE:
        return centred(4 * pi / 3 * r * r * r, ball, ball, ball);
    case CLADE_SHAPE_BOX:
        return centred(8 * x * y * z, (y * y + z * z) / 3, (x * x + z * z) / 3, (x * x + y * y) / 3);
    case CLADE_SHAPE_CYLINDER:
        return cylinder;
    case CLADE_SHAPE_CAPSULE:
        return cld_add_masses(cylinder, centred(4 * pi / 3 * r * r * r, ends, ball, ends));
    default:
        return cld_find_made_shape(world, shape)->mass;
    }
}

void cld_give_outline(cld_geometry outline, cld_body *body) {
    bool is_round = outline.shape == CLD_SPHERE || outline.shape == CLD_CAPSULE;
    double reach = is_round ? outline.size.y : cld_length(cld_xyz(outline.size));
    body->shape = (uint8_t)outline.shape;
    body->geometry = outline.own_cell;
    body->core_radius = outline.core.w;
    body->size = cld_cell_of(cld_xyz(outline.size),
                             reach + cld_length(cld_add(cld_xyz(outline.middle), -1, cld_xyz(body->centre))));
}

static clade_status get_mass(const clade_world *world, clade_shape shape, float density, clade_mass *mass) {
    if (!mass)
        return CLD_BAD_ARGUMENT("mass is NULL");
    CLADE_TRY(cld_check_shape(world, shape));
    CLADE_TRY(cld_check_number("density", density, 1 / CLD_MAX_MAGNITUDE, CLD_MAX_MAGNITUDE));
    if (!cld_is_solid(shape))
        return CLD_BAD_ARGUMENT("the shape has no volume");
    cld_mass exact = cld_scale_mass(cld_shape_mass(world, shape), density);
    *mass = (clade_mass){(float)exact.mass, .centre = cld_narrowed(cld_cell_of(exact.centre, 0))};
    for (int i = 0; i < 9; i++)
        mass->inertia[i / 3][i % 3] = (float)exact.inertia[i / 3][i % 3];
    return CLADE_OK;
}

clade_status clade_shape_get_mass(const clade_world *world, clade_shape shape, float density,
                                  clade_mass *mass) {
    return cld_name_failure(__func__, get_mass(world, shape, density, mass));
}
