#include "physics/body_desc.h"

#include <math.h>

#define REFUSE(...) CLADE_FAIL(CLADE_ERROR_INVALID, __VA_ARGS__)

/* Within these, no product that the kernels form leaves the range of a float. */
static const float min_size = 1e-6f, max_size = 1e6f, max_magnitude = 1e9f;
static const double min_inertia = 1e-24, max_inertia = 1e30;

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

clade_body_desc clade_body_defaults(void) {
    return (clade_body_desc){
        .shape = clade_box(0.5f, 0.5f, 0.5f), .rotation = {0, 0, 0, 1}, .density = 1000, .friction = 0.5f};
}

typedef struct mass_properties {
    double mass, inertia[3];
} mass_properties;

static mass_properties mass_of(const clade_body_desc *desc) {
    if (desc->shape.type == CLADE_SHAPE_SPHERE) {
        double radius = desc->shape.radius, mass = 4 * pi / 3 * radius * radius * radius * desc->density;
        double inertia = 0.4 * mass * radius * radius;
        return (mass_properties){mass, {inertia, inertia, inertia}};
    }
    double x = desc->shape.half_extents.x, y = desc->shape.half_extents.y, z = desc->shape.half_extents.z;
    double mass = 8 * x * y * z * desc->density;
    return (mass_properties){
        mass, {mass * (y * y + z * z) / 3, mass * (x * x + z * z) / 3, mass * (x * x + y * y) / 3}};
}

static double length_of(clade_quat q) {
    return sqrt((double)q.x * q.x + (double)q.y * q.y + (double)q.z * q.z + (double)q.w * q.w);
}

static clade_status check_number(const char *name, float value, float least, float most) {
    if (value >= least && value <= most)
        return CLADE_OK;
    return REFUSE("%s is %g, but must be from %g to %g", name, value, least, most);
}

static clade_status check_vector(const char *name, clade_vec3 v, float least, float most) {
    if (v.x >= least && v.x <= most && v.y >= least && v.y <= most && v.z >= least && v.z <= most)
        return CLADE_OK;
    return REFUSE("%s is (%g, %g, %g), but each must be from %g to %g", name, v.x, v.y, v.z, least, most);
}

static clade_status check_shape(const clade_body_desc *desc) {
    switch (desc->shape.type) {
    case CLADE_SHAPE_SPHERE:
        return check_number("radius", desc->shape.radius, min_size, max_size);
    case CLADE_SHAPE_BOX:
        return check_vector("half_extents", desc->shape.half_extents, min_size, max_size);
    case CLADE_SHAPE_PLANE:
        return desc->type == CLADE_BODY_STATIC ? CLADE_OK : REFUSE("a plane must be CLADE_BODY_STATIC");
    default:
        return REFUSE("it has no shape; start from clade_body_defaults()");
    }
}

static clade_status check_mass(const clade_body_desc *desc) {
    CLADE_TRY(check_number("density", desc->density, 1 / max_magnitude, max_magnitude));
    mass_properties properties = mass_of(desc);
    for (int axis = 0; axis < 3; axis++)
        if (properties.inertia[axis] < min_inertia || properties.inertia[axis] > max_inertia)
            return REFUSE("its size and density give an inertia of %g, outside %g to %g; choose other units",
                          properties.inertia[axis], min_inertia, max_inertia);
    return CLADE_OK;
}

clade_status cld_check_body(const clade_body_desc *desc) {
    if ((unsigned)desc->type > CLADE_BODY_KINEMATIC)
        return REFUSE("%d is not a clade_body_type", (int)desc->type);
    CLADE_TRY(check_shape(desc));
    CLADE_TRY(check_vector("position", desc->position, -max_magnitude, max_magnitude));
    if (!isnormal(length_of(desc->rotation)))
        return REFUSE("rotation is zero or not finite; no rotation is {0, 0, 0, 1}");
    bool is_static = desc->type == CLADE_BODY_STATIC;
    float speed = is_static ? 0 : max_magnitude;
    CLADE_TRY(check_vector(is_static ? "a static body's linear_velocity" : "linear_velocity",
                           desc->linear_velocity, 0 - speed, speed));
    CLADE_TRY(check_vector(is_static ? "a static body's angular_velocity" : "angular_velocity",
                           desc->angular_velocity, 0 - speed, speed));
    CLADE_TRY(check_number("friction", desc->friction, 0, max_magnitude));
    CLADE_TRY(check_number("restitution", desc->restitution, 0, 1));
    return desc->type == CLADE_BODY_DYNAMIC ? check_mass(desc) : CLADE_OK;
}

static cld_float4 widened(clade_vec3 v, float w) {
    return (cld_float4){v.x, v.y, v.z, w};
}

static cld_float4 size_of(clade_shape shape) {
    clade_vec3 half = shape.half_extents;
    if (shape.type == CLADE_SHAPE_BOX)
        return widened(half, sqrtf(half.x * half.x + half.y * half.y + half.z * half.z));
    float radius = shape.type == CLADE_SHAPE_SPHERE ? shape.radius : 0;
    return (cld_float4){radius, radius, radius, radius};
}

cld_transfer cld_make_body(const clade_body_desc *desc) {
    static const uint32_t types[] = {[CLADE_BODY_DYNAMIC] = CLD_DYNAMIC,
                                     [CLADE_BODY_STATIC] = CLD_STATIC,
                                     [CLADE_BODY_KINEMATIC] = CLD_KINEMATIC};
    static const uint32_t shapes[] = {
        [CLADE_SHAPE_SPHERE] = CLD_SPHERE, [CLADE_SHAPE_BOX] = CLD_BOX, [CLADE_SHAPE_PLANE] = CLD_PLANE};
    clade_quat q = desc->rotation;
    double length = length_of(q);
    cld_transfer made = {
        .pose = {widened(desc->position, 0),
                 {(float)(q.x / length), (float)(q.y / length), (float)(q.z / length),
                  (float)(q.w / length)}},
        .motion = {widened(desc->linear_velocity, 0), widened(desc->angular_velocity, 0)},
        .body = {.size = size_of(desc->shape),
                 .friction = desc->friction,
                 .restitution = desc->restitution,
                 .type = types[desc->type],
                 .shape = shapes[desc->shape.type]},
    };
    if (desc->type == CLADE_BODY_DYNAMIC) {
        mass_properties p = mass_of(desc);
        made.body.inverse_inertia = (cld_float4){(float)(1 / p.inertia[0]), (float)(1 / p.inertia[1]),
                                                 (float)(1 / p.inertia[2]), (float)(1 / p.mass)};
    }
    return made;
}
