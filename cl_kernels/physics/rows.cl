/* The rows of a constraint between two bodies, for contacts and joints alike. */
#ifndef CLADE_KERNELS_PHYSICS_ROWS_CL
#define CLADE_KERNELS_PHYSICS_ROWS_CL

#include "physics/common.cl"

/* One body, as a constraint sees it. */
typedef struct contact_side {
    float3 linear, angular;
    float inverse_mass;
    float3 inertia_diagonal, inertia_products;
} contact_side;

static float3 spin_from(const contact_side *side, float3 torque) {
    float3 p = side->inertia_products;
    return side->inertia_diagonal * torque + p.xxy * torque.yxx + p.yzz * torque.zzy;
}

/* One direction in which b can move relative to a. */
typedef struct constraint_row {
    float3 direction, lever_a, lever_b;
    float3 spin_a, spin_b; /* from a unit impulse */
} constraint_row;

static constraint_row row_from(const contact_side *a, const contact_side *b, float3 direction, float3 lever_a,
                               float3 lever_b) {
    return (constraint_row){direction, lever_a, lever_b, spin_from(a, lever_a), spin_from(b, lever_b)};
}

static constraint_row row_at(const contact_side *a, const contact_side *b, float3 offset, float3 point,
                             float3 direction) {
    return row_from(a, b, direction, cross(point + offset, direction), cross(point, direction));
}

/* How fast `row` opens after a unit impulse along `other`. */
static float response(const contact_side *a, const contact_side *b, constraint_row row,
                      constraint_row other) {
    return (a->inverse_mass + b->inverse_mass) * dot(row.direction, other.direction) +
           dot(row.lever_a, other.spin_a) + dot(row.lever_b, other.spin_b);
}

static float opening_speed(const contact_side *a, const contact_side *b, constraint_row row) {
    return dot(b->linear - a->linear, row.direction) + dot(b->angular, row.lever_b) -
           dot(a->angular, row.lever_a);
}

static void apply_impulse(contact_side *a, contact_side *b, constraint_row row, float impulse) {
    a->linear -= row.direction * (impulse * a->inverse_mass);
    b->linear += row.direction * (impulse * b->inverse_mass);
    a->angular -= row.spin_a * impulse;
    b->angular += row.spin_b * impulse;
}

INLINE contact_side side_of(cld_solver_body body, float shares) {
    return (contact_side){body.linear.xyz, body.angular.xyz, body.linear.w * shares,
                          body.inertia_diagonal.xyz * shares, body.inertia_products.xyz * shares};
}

/* A constraint that has overflowed is left out, so that it spoils no body. */
static bool has_result(const contact_side *side) {
    return side->inverse_mass > 0 && isfinite(dot(side->linear + side->angular, (float3)(1)));
}

static void store_velocity(global cld_solver_body *body, const contact_side *side) {
    if (!has_result(side))
        return;
    body->linear = (float4)(side->linear, side->inverse_mass);
    body->angular = (float4)(side->angular, 0);
}

#endif
