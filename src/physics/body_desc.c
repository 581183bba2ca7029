#include "physics/body_desc.h"

#include "physics/checks.h"
#include "physics/shape.h"

#include <float.h>

static const double min_inertia = 1e-24, max_inertia = 1e30;

clade_body_desc clade_body_defaults() {
    return (clade_body_desc){.shape = clade_box(0.5f, 0.5f, 0.5f),
                             .rotation = {0, 0, 0, 1},
                             .density = 1000,
                             .friction = 0.5f,
                             .gravity_scale = 1,
                             .group = 1,
                             .mask = UINT32_MAX};
}

static bool is_zero(clade_vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static bool has_own_inertia(const clade_mass *mass) {
    bool has = false;
    for (int i = 0; i < 9; i++)
        has |= mass->inertia[i / 3][i % 3] != 0;
    return has;
}

static cld_mass mass_of(const clade_world *world, const clade_body_desc *desc) {
    const clade_mass *given = &desc->mass;
    if (!has_own_inertia(given)) {
        cld_mass unit = cld_shape_mass(world, desc->shape);
        return cld_scale_mass(unit, given->mass > 0 ? given->mass / unit.mass : desc->density);
    }
    cld_mass own = {given->mass, .centre = cld_vector_of(given->centre)};
    for (int i = 0; i < 9; i++)
        own.inertia[i / 3][i % 3] = ((double)given->inertia[i / 3][i % 3] + given->inertia[i % 3][i / 3]) / 2;
    return own;
}

static clade_status check_mass(const clade_world *world, const clade_body_desc *desc) {
    const clade_mass *given = &desc->mass;
    bool has_inertia = has_own_inertia(given);
    if (given->mass != 0 || has_inertia)
        CLADE_TRY(cld_check_number("mass.mass", given->mass, (float)min_inertia, (float)max_inertia));
    else
        CLADE_TRY(cld_check_number("density", desc->density, 1 / CLD_MAX_MAGNITUDE, CLD_MAX_MAGNITUDE));
    CLADE_TRY(cld_check_finite("mass.centre", given->centre));
    if (!has_inertia && !is_zero(given->centre))
        return CLD_BAD_ARGUMENT("mass.centre needs mass.inertia; start from clade_shape_get_mass()");
    cld_mass mass = mass_of(world, desc);
    double moments[3];
    cld_principal_axes(&mass, moments);
    for (int axis = 0; axis < 3; axis++)
        if (!(moments[axis] >= min_inertia && moments[axis] <= max_inertia))
            return CLD_BAD_ARGUMENT(
                "it has a principal inertia of %g, outside %g to %g; check its mass, or choose other units",
                moments[axis], min_inertia, max_inertia);
    return CLADE_OK;
}

clade_status cld_check_velocity(clade_velocity velocity, bool is_static) {
    CLADE_TRY(cld_check_finite("linear_velocity", velocity.linear));
    CLADE_TRY(cld_check_finite("angular_velocity", velocity.angular));
    if (is_static && !(is_zero(velocity.linear) && is_zero(velocity.angular)))
        return CLD_BAD_ARGUMENT("a static body cannot have a velocity; make it CLADE_BODY_KINEMATIC");
    return CLADE_OK;
}

clade_status cld_check_body(const clade_world *world, const clade_body_desc *desc) {
    const float most = CLD_MAX_MAGNITUDE;
    if ((unsigned)desc->type > CLADE_BODY_KINEMATIC)
        return CLD_BAD_ARGUMENT("%d is not a clade_body_type", (int)desc->type);
    CLADE_TRY(cld_check_shape(world, desc->shape));
    if (desc->shape.type == CLADE_SHAPE_PLANE && desc->type != CLADE_BODY_STATIC)
        return CLD_BAD_ARGUMENT("a plane must be CLADE_BODY_STATIC");
    if (!cld_is_solid(desc->shape) && desc->type == CLADE_BODY_DYNAMIC)
        return CLD_BAD_ARGUMENT("a mesh cannot be dynamic; use a hull or a compound");
    CLADE_TRY(cld_check_pose((clade_pose){desc->position, desc->rotation}));
    CLADE_TRY(cld_check_velocity((clade_velocity){desc->linear_velocity, desc->angular_velocity},
                                 desc->type == CLADE_BODY_STATIC));
    CLADE_TRY(cld_check_number("friction", desc->friction, 0, most));
    CLADE_TRY(cld_check_number("restitution", desc->restitution, 0, 1));
    CLADE_TRY(cld_check_number("gravity_scale", desc->gravity_scale, -1e3f, 1e3f));
    CLADE_TRY(cld_check_number("linear_damping", desc->linear_damping, 0, most));
    CLADE_TRY(cld_check_number("angular_damping", desc->angular_damping, 0, most));
    CLADE_TRY(cld_check_number("max_speed", desc->max_speed, 0, most));
    CLADE_TRY(cld_check_number("max_angular_speed", desc->max_angular_speed, 0, most));
    if (desc->scene >= CLADE_MAX_SCENES)
        return CLD_BAD_ARGUMENT("scene is %u, but must be below %d", desc->scene, CLADE_MAX_SCENES);
    return desc->type == CLADE_BODY_DYNAMIC ? check_mass(world, desc) : CLADE_OK;
}

static void give_mass(cld_mass mass, cld_body *body) {
    double moments[3];
    body->principal = cld_principal_axes(&mass, moments);
    body->inverse_inertia = (cld_float4){(float)(1 / moments[0]), (float)(1 / moments[1]),
                                         (float)(1 / moments[2]), (float)(1 / mass.mass)};
    body->centre = cld_cell_of(mass.centre, 0);
}

cld_transfer cld_make_body(const clade_world *world, const clade_body_desc *desc) {
    static const uint8_t types[] = {[CLADE_BODY_DYNAMIC] = CLD_DYNAMIC,
                                    [CLADE_BODY_STATIC] = CLD_STATIC,
                                    [CLADE_BODY_KINEMATIC] = CLD_KINEMATIC};
    bool is_dynamic = desc->type == CLADE_BODY_DYNAMIC;
    cld_transfer made = {
        .pose = {cld_widened(desc->position, 0), cld_unit_rotation(desc->rotation)},
        .motion = {cld_widened(desc->linear_velocity, 0), cld_widened(desc->angular_velocity, 0)},
        .body = {.friction = desc->friction,
                 .restitution = desc->restitution,
                 .type = types[desc->type],
                 .group = desc->group,
                 .mask = desc->mask,
                 .is_sensor = desc->is_sensor,
                 .is_bullet = desc->is_bullet,
                 .principal = {0, 0, 0, 1},
                 .gravity_scale = is_dynamic ? desc->gravity_scale : 0,
                 .linear_damping = desc->linear_damping,
                 .angular_damping = desc->angular_damping,
                 .max_speed = desc->max_speed > 0 ? desc->max_speed : FLT_MAX,
                 .max_angular_speed = desc->max_angular_speed > 0 ? desc->max_angular_speed : FLT_MAX,
                 .scene = desc->scene,
                 .user_data = desc->user_data},
    };
    if (is_dynamic)
        give_mass(mass_of(world, desc), &made.body);
    cld_give_outline(cld_outline(world, desc->shape), &made.body);
    return made;
}
