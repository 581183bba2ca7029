#include "physics/shape.h"

#include "physics/checks.h"

#include <math.h>

static const float min_size = 1e-6f, max_size = 1e6f;
static const double pi = 3.14159265358979323846;

clade_shape clade_sphere(float radius) {
    return (clade_shape){.type = CLADE_SHAPE_SPHERE, .radius = radius};
}

clade_shape clade_box(float half_x, float half_y, float half_z) {
    return (clade_shape){.type = CLADE_SHAPE_BOX, .half_extents = {half_x, half_y, half_z}};
}

clade_shape clade_plane(void) {
    return (clade_shape){.type = CLADE_SHAPE_PLANE};
}

clade_status cld_check_shape(const clade_world *world, clade_shape shape) {
    (void)world;
    switch (shape.type) {
    case CLADE_SHAPE_SPHERE:
        return cld_check_number("radius", shape.radius, min_size, max_size);
    case CLADE_SHAPE_BOX:
        return cld_check_vector("half_extents", shape.half_extents, min_size, max_size);
    case CLADE_SHAPE_PLANE:
        return CLADE_OK;
    default:
        return CLD_BAD_ARGUMENT("it has no shape; start from clade_body_defaults()");
    }
}

bool cld_is_solid(clade_shape shape) {
    return shape.type != CLADE_SHAPE_PLANE;
}

static cld_mass centred(double mass, double x, double y, double z) {
    return (cld_mass){mass, .inertia = {{mass * x, 0, 0}, {0, mass * y, 0}, {0, 0, mass * z}}};
}

cld_mass cld_shape_mass(const clade_world *world, clade_shape shape) {
    (void)world;
    double r = shape.radius, x = shape.half_extents.x, y = shape.half_extents.y, z = shape.half_extents.z;
    if (shape.type == CLADE_SHAPE_SPHERE)
        return centred(4 * pi / 3 * r * r * r, 0.4 * r * r, 0.4 * r * r, 0.4 * r * r);
    return centred(8 * x * y * z, (y * y + z * z) / 3, (x * x + z * z) / 3, (x * x + y * y) / 3);
}

static float length_of(cld_float4 v) {
    return sqrtf(v.x * v.x + v.y * v.y + v.z * v.z);
}

void cld_give_shape(const clade_world *world, clade_shape shape, cld_body *body) {
    (void)world;
    static const uint32_t shapes[] = {
        [CLADE_SHAPE_SPHERE] = CLD_SPHERE, [CLADE_SHAPE_BOX] = CLD_BOX, [CLADE_SHAPE_PLANE] = CLD_PLANE};
    float radius = shape.type == CLADE_SHAPE_SPHERE ? shape.radius : 0;
    body->shape = shapes[shape.type];
    body->size = shape.type == CLADE_SHAPE_BOX ? cld_widened(shape.half_extents, 0)
                                               : (cld_float4){radius, radius, radius, 0};
    body->size.w = (shape.type == CLADE_SHAPE_BOX ? length_of(body->size) : radius) + length_of(body->centre);
}

static clade_status get_mass(const clade_world *world, clade_shape shape, float density, clade_mass *mass) {
    if (!mass)
        return CLD_BAD_ARGUMENT("mass is NULL");
    CLADE_TRY(cld_check_shape(world, shape));
    CLADE_TRY(cld_check_number("density", density, 1 / CLD_MAX_MAGNITUDE, CLD_MAX_MAGNITUDE));
    if (!cld_is_solid(shape))
        return CLD_BAD_ARGUMENT("the shape has no volume");
    cld_mass exact = cld_scale_mass(cld_shape_mass(world, shape), density);
    *mass = (clade_mass){(float)exact.mass,
                         .centre = {(float)exact.centre[0], (float)exact.centre[1], (float)exact.centre[2]}};
    for (int i = 0; i < 9; i++)
        mass->inertia[i / 3][i % 3] = (float)exact.inertia[i / 3][i % 3];
    return CLADE_OK;
}

clade_status clade_shape_get_mass(const clade_world *world, clade_shape shape, float density,
                                  clade_mass *mass) {
    return cld_name_failure(__func__, get_mass(world, shape, density, mass));
}
