/* The order of the solver's work, which the host follows with launches and a work-group with barriers. */
#ifndef CLADE_KERNELS_PHYSICS_SOLVER_ORDER_H
#define CLADE_KERNELS_PHYSICS_SOLVER_ORDER_H

#include "physics/types.h"

enum {
    /* over bodies */
    CLD_PHASE_BEGIN,
    CLD_PHASE_ACCELERATE, /* also ends CLD_PHASE_BEGIN */
    CLD_PHASE_MOVE,
    CLD_PHASE_AVERAGE, /* follows each phase over contacts that have no colour */
    CLD_PHASE_END,
    /* over contacts */
    CLD_PHASE_WARM_START,
    CLD_PHASE_PUSH,
    CLD_PHASE_RELAX,
    CLD_PHASE_REBOUND,
};

/* A contact's rows stay fixed through a step. So its warm start repeats what it did to its bodies in the
 * substep before, and after the first, each body can do that for itself. The rows of joints turn. */
static inline int cld_bodies_warm_start(cld_step_params params) {
    return params.joint_count == 0;
}

/* The solver's order of work, for turn 0, 1, ... until CLD_PHASE_END. */
static inline cld_u32 cld_solver_phase(cld_u32 turn, cld_step_params params, cld_u32 has_rebounds) {
    const cld_u32 phases[] = {CLD_PHASE_ACCELERATE, CLD_PHASE_WARM_START, CLD_PHASE_PUSH, CLD_PHASE_MOVE,
                              CLD_PHASE_RELAX};
    cld_u32 length = cld_bodies_warm_start(params) ? 4 : 5, total = 5 + length * (params.substeps - 1);
    if (turn >= total)
        return has_rebounds && turn < total + CLD_REBOUND_PASSES ? CLD_PHASE_REBOUND : CLD_PHASE_END;
    if (turn < 5)
        return turn == 0 ? CLD_PHASE_BEGIN : phases[turn];
    cld_u32 place = (turn - 5) % length;
    return phases[place == 0 ? 0 : place + 5 - length];
}

/* The joints' colours take turns before the contacts'. Sweeps that all went the same way would make long
 * chains and heavy hubs unstable, so they go to and fro, and the colour at each end is solved once. */
static inline cld_u32 cld_joint_passes(cld_step_params params) {
    if (params.joint_colours == 0 || params.phase < CLD_PHASE_WARM_START || params.phase == CLD_PHASE_REBOUND)
        return 0;
    return (params.phase == CLD_PHASE_PUSH ? params.joint_sweeps : 1) * (params.joint_colours - 1) + 1;
}

static inline cld_u32 cld_joint_colour_in(cld_u32 pass, cld_step_params params) {
    cld_u32 last = params.joint_colours - 1;
    if (last == 0)
        return 0;
    cld_u32 place =
        (params.phase == CLD_PHASE_RELAX ? pass : cld_joint_passes(params) - 1 - pass) % (2 * last);
    return place <= last ? last - place : place - last;
}

#endif
