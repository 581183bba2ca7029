/* The solver, with a launch for each phase and colour. */
#include "physics/phases.cl"

static void run_body_phase(uint phase, solver_state state, uint i, global const cld_body *bodies,
                           global cld_pose *poses, global cld_motion *motions, global const cld_load *loads,
                           cld_step_params params) {
    global cld_solver_body *solved = &state.bodies[i];

    if (phase == CLD_PHASE_BEGIN) {
        cld_solver_body begun = begin_body(&bodies[i], poses[i], motions[i]);
        bool is_faulty = state.marks[i].wakefulness & IS_NOT_FINITE;
        if (is_faulty || is_asleep(state.marks, i))
            begun = (cld_solver_body){.rotation = begun.rotation,
                                      .centre = is_faulty ? (float4)(NAN) : begun.centre};
        if (state.marks[i].either.split_count > 0)
            state.sums[i] = (cld_velocity_sum){0};
        accelerate_body(&begun, &bodies[i], &loads[i], params);
        *solved = begun;
        if (cld_bodies_warm_start(params))
            state.free_motions[i] = (cld_motion){begun.linear, begun.angular};
    } else if (phase == CLD_PHASE_ACCELERATE || phase == CLD_PHASE_MOVE) {
        advance_body(phase, state, i, bodies, loads, params);
    } else if (phase == CLD_PHASE_AVERAGE) {
        float shares = (float)state.marks[i].either.split_count;
        if (shares > 0) {
            solved->linear += (float4)(take_sum(state.sums[i].words) / shares, 0);
            solved->angular += (float4)(take_sum(state.sums[i].words + 3) / shares, 0);
        }
    } else if (state.marks[i].wakefulness & IS_NOT_FINITE) {
        motions[i] = (cld_motion){(float4)((float3)(NAN), 0), (float4)((float3)(NAN), 0)};
    } else if (is_asleep(state.marks, i)) {
        motions[i] = (cld_motion){(float4)(0, 0, 0, motions[i].linear.w), (float4)(0, 0, 0, 1)};
    } else {
        end_body(*solved, &bodies[i], state.marks[i].wakefulness & DISTURBED, &poses[i], &motions[i], params);
    }
}

kernel void solve_bodies(global const uint *list, global cld_solver_body *solved,
                         global const cld_marks *marks, global cld_velocity_sum *sums,
                         global cld_motion *free_motions, global const cld_body *bodies,
                         global cld_pose *poses, global cld_motion *motions, global const cld_load *loads,
                         cld_step_params params) {
    FOR_EACH_ITEM (i, params.body_count)
        run_body_phase(params.phase, (solver_state){solved, marks, sums, free_motions},
                       body_at(list, i, params), bodies, poses, motions, loads, params);
}

kernel void solve_colour(global cld_solver_body *solved, global cld_contact *contacts,
                         cld_step_params params) {
    FOR_EACH_ITEM (i, params.count)
        run_contact_phase(params.phase, (solver_state){.bodies = solved}, &contacts[params.first + i], false,
                          params);
}

kernel void solve_split(global cld_solver_body *solved, global const cld_marks *marks,
                        global cld_velocity_sum *sums, global cld_contact *contacts, cld_step_params params) {
    FOR_EACH_ITEM (i, params.count)
        run_contact_phase(params.phase, (solver_state){solved, marks, sums}, &contacts[params.first + i],
                          true, params);
}
