/* The impulses of one contact: a soft constraint at each point, and friction and twist at their centre. */
#ifndef CLADE_KERNELS_PHYSICS_CONTACT_SOLVER_CL
#define CLADE_KERNELS_PHYSICS_CONTACT_SOLVER_CL

#include "physics/rows.cl"

INLINE void warm_start(contact_side *a, contact_side *b, const cld_contact *contact) {
    float3 normal = contact->normal.xyz;
    float4 friction = contact->friction_impulse;
    float3 force = friction.xyz, torque = cross(contact->centre.xyz, friction.xyz) + normal * friction.w;
    const float *impulses = contact->impulses;
    /* Unused points are zeros. */
    float3 moment = contact->points[0].xyz * impulses[0] + contact->points[1].xyz * impulses[1] +
                    contact->points[2].xyz * impulses[2] + contact->points[3].xyz * impulses[3];
    force += normal * (impulses[0] + impulses[1] + impulses[2] + impulses[3]);
    torque += cross(moment, normal);
    apply_impulse(a, b, row_from(a, b, force, torque + cross(contact->offset.xyz, force), torque), 1);
}

INLINE void solve_friction(contact_side *a, contact_side *b, cld_contact *contact, float load,
                           float twist_load) {
    float3 normal = contact->normal.xyz, offset = contact->offset.xyz;
    float4 centre = contact->centre, old = contact->friction_impulse;

    constraint_row twist = row_from(a, b, (float3)(0), normal, normal);
    float twist_limit = centre.w * twist_load;
    float twist_impulse =
        clamp(old.w - opening_speed(a, b, twist) / response(a, b, twist, twist), -twist_limit, twist_limit);
    apply_impulse(a, b, twist, twist_impulse - old.w);

    float3 tangent = tangent_of(normal);
    constraint_row u = row_at(a, b, offset, centre.xyz, tangent),
                   v = row_at(a, b, offset, centre.xyz, cross(normal, tangent));
    /* One mass for both directions, at most the smaller of the two. The change then opposes the slip
     * exactly, so a body that slides is not steered by its shape. */
    float mass = 1 / (max(response(a, b, u, u), response(a, b, v, v)) + fabs(response(a, b, u, v)));
    float3 slip = u.direction * opening_speed(a, b, u) + v.direction * opening_speed(a, b, v);
    float3 impulse = limit_magnitude(old.xyz - slip * mass, centre.w * load);
    apply_impulse(a, b, u, dot(impulse - old.xyz, u.direction));
    apply_impulse(a, b, v, dot(impulse - old.xyz, v.direction));
    contact->friction_impulse = (float4)(impulse, twist_impulse);
}

/* How the bodies have moved since the contact was found. */
typedef struct contact_drift {
    float3 moved, turned_a, turned_b;
} contact_drift;

/* With `pushes_out`, overlap acts as a spring; without, the speed that the spring gave is taken back. */
INLINE void solve_contact(contact_side *a, contact_side *b, cld_contact *contact, contact_drift drift,
                          bool pushes_out, cld_step_params params) {
    float3 normal = contact->normal.xyz, offset = contact->offset.xyz, centre = contact->centre.xyz;
    cld_softness soft = a->inverse_mass > 0 && b->inverse_mass > 0 ? params.softness : params.fixed_softness;
    if (!pushes_out)
        soft = (cld_softness){0, 1, 0};
    float *impulses = contact->impulses, load = 0, twist_load = 0, substep_rate = 1 / params.substep_seconds;

    UNROLL
    for (uint i = 0; i < CLD_MAX_POINTS; i++) {
        if (i >= contact->point_count)
            continue;
        float4 point = contact->points[i];
        constraint_row row = row_at(a, b, offset, point.xyz, normal);
        /* Linear in the turns, so the point of a rolling sphere stays where it is. */
        float separation = point.w + dot(drift.moved, normal) + dot(drift.turned_b, row.lever_b) -
                           dot(drift.turned_a, row.lever_a);
        float speed = opening_speed(a, b, row), mass = 1 / response(a, b, row, row);
        float push = max(soft.mass_scale * soft.bias_rate * separation, -params.push_out_speed);
        float change = separation > 0
                           ? -mass * (speed + separation * substep_rate)
                           : -mass * (soft.mass_scale * speed + push) - soft.impulse_scale * impulses[i];
        float impulse = max(impulses[i] + change, 0.0f);
        apply_impulse(a, b, row, impulse - impulses[i]);
        impulses[i] = impulse;
        load += impulse;
        twist_load += impulse * magnitude(point.xyz - centre);
        contact->pushed |= (uint)(impulse > 0) << i;
    }
    contact->offset.w += pushes_out ? 0 : load;
    solve_friction(a, b, contact, load, twist_load);
}

/* Gives the points that were hit their rebound. Several sweeps let a face leave without a spin. */
INLINE void rebound(contact_side *a, contact_side *b, cld_contact *contact) {
    float *impulses = contact->rebound_impulses;
    for (uint sweep = 0; sweep < (contact->point_count > 1 ? 4 : 1); sweep++) {
        UNROLL
        for (uint i = 0; i < CLD_MAX_POINTS; i++) {
            if (!(contact->pushed >> i & 1) || contact->rebounds[i] == 0)
                continue;
            constraint_row row =
                row_at(a, b, contact->offset.xyz, contact->points[i].xyz, contact->normal.xyz);
            float impulse = max(impulses[i] + (contact->rebounds[i] - opening_speed(a, b, row)) /
                                                  response(a, b, row, row),
                                0.0f);
            apply_impulse(a, b, row, impulse - impulses[i]);
            contact->offset.w += impulse - impulses[i];
            impulses[i] = impulse;
        }
    }
}

#endif
