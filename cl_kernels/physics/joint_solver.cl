/* The impulses of one joint. Its locked rows are solved as one block. Spring, motor and limits then act along
 * the one motion that those leave free, so they feel the whole inertia about the joint. */
#include "physics/joint_rows.cl"
#include "physics/solver_order.h"

#define FOR_EACH_ROW(i, from, to)                                                                            \
    UNROLL                                                                                                   \
    for (int i = (from); i < (to); i++)

/* The matrix of responses as L D L^T. */
typedef struct factors {
    float lower[CLD_JOINT_ROWS][CLD_JOINT_ROWS];
    float masses[CLD_JOINT_ROWS]; /* the inverse of D; 0 for an absent row */
} factors;

INLINE void factorize(factors *out, const joint_rows *own, const contact_side *a, const contact_side *b) {
    FOR_EACH_ROW (i, 0, CLD_JOINT_ROWS) {
        float scaled[CLD_JOINT_ROWS], whole = response(a, b, own->rows[i], own->rows[i]), rest = whole;
        FOR_EACH_ROW (j, 0, i) {
            scaled[j] = response(a, b, own->rows[i], own->rows[j]);
            FOR_EACH_ROW (k, 0, j)
                scaled[j] -= scaled[k] * out->lower[j][k];
            out->lower[i][j] = scaled[j] * out->masses[j];
            rest -= scaled[j] * out->lower[i][j];
        }
        /* Below this, what is left is rounding. */
        out->masses[i] = whole > 0 ? 1 / max(rest, 1e-6f * whole) : 0;
    }
}

INLINE void substitute_back(const factors *factored, float impulses[CLD_JOINT_ROWS]) {
    UNROLL
    for (int i = COORDINATE; i > 0; i--)
        FOR_EACH_ROW (j, 0, i)
            impulses[j] -= factored->lower[i][j] * impulses[i];
}

INLINE void solve_locks(cld_joint *joint, const joint_rows *own, const factors *factored, contact_side *a,
                        contact_side *b, cld_softness soft) {
    float changes[CLD_JOINT_ROWS];
    FOR_EACH_ROW (i, 0, CLD_JOINT_ROWS) {
        changes[i] = -soft.mass_scale * (opening_speed(a, b, own->rows[i]) + soft.bias_rate * own->errors[i]);
        FOR_EACH_ROW (j, 0, i)
            changes[i] -= factored->lower[i][j] * changes[j];
    }
    FOR_EACH_ROW (i, 0, CLD_JOINT_ROWS)
        changes[i] *= i < COORDINATE || own->locks_coordinate ? factored->masses[i] : 0;
    substitute_back(factored, changes);
    FOR_EACH_ROW (i, 0, CLD_JOINT_ROWS) {
        float change = changes[i] - soft.impulse_scale * joint->impulses[i];
        apply_impulse(a, b, own->rows[i], change);
        joint->impulses[i] += change;
    }
}

static float soft_change(cld_softness soft, float mass, float speed, float error, float impulse) {
    return -mass * soft.mass_scale * (speed + soft.bias_rate * error) - soft.impulse_scale * impulse;
}

/* `room` is what is left before the limit, and `speed` how fast that grows. */
static float limit_impulse(float impulse, float room, float speed, float mass, cld_softness soft,
                           float seconds) {
    if (isinf(room))
        return 0;
    return max(impulse + soft_change(room > 0 ? (cld_softness){1 / seconds, 1, 0} : soft, mass, speed, room,
                                     impulse),
               0.0f);
}

static float net_impulse(float4 controls) {
    return controls.x + controls.y + controls.z - controls.w;
}

/* Each control sees the speed that those before it leave. */
INLINE float4 control_impulses(const cld_joint_controls *controls, float4 old, float coordinate, float speed,
                               float mass, cld_softness soft, float seconds) {
    float4 now = (float4)(controls->spring_hertz > 0 ? old.x : 0, old.yzw);
    /* Solving a spring again after the move would damp it twice as much. */
    if (controls->spring_hertz > 0 && soft.bias_rate > 0) {
        cld_softness spring =
            cld_softness_of(controls->spring_hertz, controls->spring_damping_ratio, seconds);
        now.x = old.x + soft_change(spring, mass, speed, coordinate - controls->spring_target, old.x);
    }
    float strongest = controls->max_motor_force * seconds;
    now.y =
        clamp(old.y + mass * (controls->motor_speed - speed) - net_impulse(now - old), -strongest, strongest);
    now.z = limit_impulse(old.z, coordinate - controls->lower, speed + net_impulse(now - old) / mass, mass,
                          soft, seconds);
    now.w = limit_impulse(old.w, controls->upper - coordinate, -speed - net_impulse(now - old) / mass, mass,
                          soft, seconds);
    return now;
}

INLINE void solve_controls(cld_joint *joint, const joint_rows *own, const factors *factored, contact_side *a,
                           contact_side *b, cld_softness soft, float seconds) {
    float4 old = joint->control_impulses, now = (float4)(0);
    float mass = factored->masses[COORDINATE], changes[CLD_JOINT_ROWS] = {0};
    if (mass > 0 && !own->locks_coordinate)
        now = control_impulses(&joint->controls, old, own->coordinate,
                               opening_speed(a, b, own->rows[COORDINATE]), mass, soft, seconds);
    joint->control_impulses = now;
    changes[COORDINATE] = net_impulse(now - old);
    substitute_back(factored, changes);
    FOR_EACH_ROW (i, 0, CLD_JOINT_ROWS) {
        apply_impulse(a, b, own->rows[i], changes[i]);
        joint->impulses[i] += i < COORDINATE ? changes[i] : 0;
    }
}

INLINE float impulse_along(const cld_joint *joint, int row) {
    return joint->impulses[row] + (row == COORDINATE ? net_impulse(joint->control_impulses) : 0);
}

INLINE void note_reaction(global cld_joint *stored, const cld_joint *joint, const joint_rows *own,
                          float seconds) {
    float3 force = 0, torque = 0;
    FOR_EACH_ROW (i, 0, CLD_JOINT_ROWS) {
        force += own->rows[i].direction * (impulse_along(joint, i) / seconds);
        torque += own->rows[i].lever_b * (impulse_along(joint, i) / seconds);
    }
    torque -= cross(own->arm_b, force);
    stored->force = (float4)(force, 0);
    stored->torque = (float4)(torque, 0);
    stored->anchor_b.w = own->coordinate;
    stored->is_broken = !(magnitude(force) <= joint->controls.breaking_force &&
                          magnitude(torque) <= joint->controls.breaking_torque);
}

/* All loads come before any store, so that they are on their way together. */
static void run_joint_phase(global cld_solver_body *solved, global cld_joint *stored,
                            cld_step_params params) {
    cld_joint copy = *stored, *joint = &copy;
    cld_solver_body body_a = solved[joint->a], body_b = solved[joint->b];
    contact_side a = side_of(body_a, 1), b = side_of(body_b, 1);
    float3 offset = body_b.centre.xyz - body_a.centre.xyz + (body_b.moved.xyz - body_a.moved.xyz);
    if (joint->is_broken | (a.inverse_mass + b.inverse_mass == 0) | isnan(offset.x))
        return;
    joint_rows own;
    find_rows(&own, joint, &a, &b, end_of(body_a.rotation, joint->anchor_a, joint->frame_a),
              end_of(body_b.rotation, joint->anchor_b, joint->frame_b), offset);
    if (params.phase == CLD_PHASE_WARM_START) {
        joint->control_impulses *= params.warm_start_scale;
        FOR_EACH_ROW (i, 0, CLD_JOINT_ROWS) {
            joint->impulses[i] *= i < COORDINATE || own.locks_coordinate ? params.warm_start_scale : 0;
            apply_impulse(&a, &b, own.rows[i], impulse_along(joint, i));
        }
    } else {
        cld_softness soft = params.phase == CLD_PHASE_PUSH ? params.joint_softness : (cld_softness){0, 1, 0};
        factors factored;
        factorize(&factored, &own, &a, &b);
        solve_locks(joint, &own, &factored, &a, &b, soft);
        solve_controls(joint, &own, &factored, &a, &b, soft, params.substep_seconds);
    }
    if (params.phase == CLD_PHASE_RELAX)
        note_reaction(stored, joint, &own, params.substep_seconds);
    stored->control_impulses = joint->control_impulses;
    FOR_EACH_ROW (i, 0, CLD_JOINT_ROWS)
        stored->impulses[i] = joint->impulses[i];
    store_velocity(&solved[joint->a], &a);
    store_velocity(&solved[joint->b], &b);
}

/* A launch takes the joints of one colour, or one work-item takes all that have none. */
kernel void solve_joints(global cld_solver_body *solved, global const uint *order, global cld_joint *joints,
                         cld_step_params params) {
    uint each = params.serial_stride ? params.count : ITEMS, first = (uint)get_global_id(0) * each;
    for (uint i = first; i < min(first + each, params.count); i++) {
        uint place = params.first + (params.serial_stride < 0 ? params.count - 1 - i : i);
        run_joint_phase(solved, &joints[order[place]], params);
    }
}
