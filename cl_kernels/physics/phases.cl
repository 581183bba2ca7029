/* The phases of cld_solver_phase, for one contact or one body. Contacts of one colour update their bodies in
 * place. Those without a colour each work on a share of their bodies' mass, and the results are averaged
 * (mass splitting). */
#ifndef CLADE_KERNELS_PHYSICS_PHASES_CL
#define CLADE_KERNELS_PHYSICS_PHASES_CL

#include "physics/contact_solver.cl"
#include "physics/integration.cl"
#include "physics/sleep.cl"
#include "physics/solver_order.h"

#define FIXED_POINT_ONE 0x1p32f

/* Integer sums are the same in any order, unlike those of floats. */
static void add_to_sum(global uint *words, float term) {
    ulong fixed = as_ulong(convert_long_sat_rte(term * FIXED_POINT_ONE));
    uint low = (uint)fixed, carry = atomic_add(&words[0], low) + low < low;
    atomic_add(&words[1], (uint)(fixed >> 32) + carry);
}

static void add_vector_to_sum(global uint (*words)[2], float3 term) {
    add_to_sum(words[0], term.x);
    add_to_sum(words[1], term.y);
    add_to_sum(words[2], term.z);
}

static inline float3 take_sum(global uint (*words)[2]) {
    float sums[3];
    for (uint i = 0; i < 3; i++) {
        sums[i] = (float)as_long(upsample(words[i][1], words[i][0])) / FIXED_POINT_ONE;
        words[i][0] = words[i][1] = 0;
    }
    return (float3)(sums[0], sums[1], sums[2]);
}

typedef struct solver_state {
    global cld_solver_body *bodies;
    global const cld_marks *marks;
    global cld_velocity_sum *sums;
    global cld_motion *free_motions; /* what the bodies would have without this substep's contacts */
} solver_state;

static contact_side load_side(solver_state state, uint index, bool is_split) {
    return side_of(state.bodies[index], is_split ? (float)state.marks[index].either.split_count : 1);
}

static void store_side(solver_state state, uint index, bool is_split, const contact_side *side) {
    global cld_solver_body *body = &state.bodies[index];
    if (!is_split) {
        store_velocity(body, side);
    } else if (has_result(side)) {
        add_vector_to_sum(state.sums[index].words, side->linear - body->linear.xyz);
        add_vector_to_sum(state.sums[index].words + 3, side->angular - body->angular.xyz);
    }
}

static void store_impulses(global float *stored, const float *impulses) {
    ((global four_floats *)stored)->whole = (float4)(impulses[0], impulses[1], impulses[2], impulses[3]);
}

/* All loads come before any store, so that they are on their way together. */
INLINE void run_contact_phase(uint phase, solver_state state, global cld_contact *stored, bool is_split,
                              cld_step_params params) {
    uint index_a = stored->a, index_b = stored->b;
    contact_side a = load_side(state, index_a, is_split), b = load_side(state, index_b, is_split);
    contact_words own;
    if (phase == CLD_PHASE_WARM_START) {
        own = load_contact(stored);
        warm_start(&a, &b, &own.contact);
    } else if (phase == CLD_PHASE_REBOUND) {
        own = load_contact(stored);
        rebound(&a, &b, &own.contact);
        store_impulses(stored->rebound_impulses, own.contact.rebound_impulses);
        stored->offset = own.contact.offset;
    } else {
        own = load_contact(stored);
        uint pushed = own.contact.pushed;
        global const cld_solver_body *body_a = &state.bodies[index_a], *body_b = &state.bodies[index_b];
        contact_drift drift = {body_b->moved.xyz - body_a->moved.xyz, body_a->turned.xyz, body_b->turned.xyz};
        solve_contact(&a, &b, &own.contact, drift, phase == CLD_PHASE_PUSH, params);
        store_impulses(stored->impulses, own.contact.impulses);
        stored->friction_impulse = own.contact.friction_impulse;
        if (own.contact.pushed != pushed)
            stored->pushed = own.contact.pushed;
        if (params.has_events && phase == CLD_PHASE_RELAX)
            stored->offset = own.contact.offset;
    }
    store_side(state, index_a, is_split, &a);
    store_side(state, index_b, is_split, &b);
}

/* CLD_PHASE_ACCELERATE or CLD_PHASE_MOVE. */
static void advance_body(uint phase, solver_state state, uint i, global const cld_body *bodies,
                         global const cld_load *loads, cld_step_params params) {
    global cld_solver_body *solved = &state.bodies[i];
    global cld_motion *free_motion = cld_bodies_warm_start(params) ? &state.free_motions[i] : 0;
    if (phase == CLD_PHASE_MOVE) {
        move_body(solved, &bodies[i], free_motion, params.substep_seconds);
        return;
    }
    cld_solver_body own = *solved;
    if (own.linear.w == 0)
        return;
    cld_motion kick = {(float4)(0), (float4)(0)};
    if (free_motion)
        kick = (cld_motion){own.linear - free_motion->linear, own.angular - free_motion->angular};
    accelerate_body(&own, &bodies[i], &loads[i], params);
    if (free_motion)
        *free_motion = (cld_motion){own.linear, own.angular};
    solved->linear = own.linear + kick.linear;
    solved->angular = own.angular + kick.angular;
}

#endif
