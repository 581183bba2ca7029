/* The solver for small scenes. A work-group takes `count` scenes through all phases but the first and the
 * last, with barriers in place of launches. Every contact and joint must have a colour. Takes HAS_JOINTS. */
#include "lib/search.cl"
#include "physics/joint_types.h"
#include "physics/phases.cl"

#define FOR_EACH_IN_GROUP(i, first, end)                                                                     \
    for (uint i = (first) + (uint)get_local_id(0); i < (end); i += (uint)get_local_size(0))

/* Each is a stretch of leaves, contacts or joints, all of which are in the order of their scenes. */
enum {
    BODY_RANGE,
    CONTACT_RANGES,
    JOINT_RANGES = CONTACT_RANGES + CLD_COLOURS,
    RANGES = JOINT_RANGES + (HAS_JOINTS ? CLD_JOINT_COLOURS : 0),
};

typedef struct scene_lists {
    global const ulong *keys;
    global const uint *contact_starts, *joint_starts, *joint_order;
    global const cld_body *bodies;
    global const cld_contact *contacts;
    global const cld_joint *joints;
} scene_lists;

static uint start_of_scene(scene_lists lists, uint range, uint scene, cld_step_params params) {
    uint before;
    if (range == BODY_RANGE) {
        COUNT_BEFORE(before, i, params.body_count,
                     lists.keys[i] >> (63 - params.scene_bits) < min(scene, 1U << params.scene_bits));
        return before;
    }
    global const uint *starts = range < JOINT_RANGES ? lists.contact_starts + range - CONTACT_RANGES
                                                     : lists.joint_starts + range - JOINT_RANGES;
    COUNT_BEFORE(before, i, scene > 0 ? starts[1] - starts[0] : 0,
                 lists.bodies[range < JOINT_RANGES ? lists.contacts[starts[0] + i].b
                                                   : lists.joints[lists.joint_order[starts[0] + i]].b]
                         .scene < scene);
    return starts[0] + before;
}

kernel void solve_scenes(global const cld_summary *summary, global const ulong *keys,
                         global const uint *order, global cld_solver_body *solved,
                         global cld_motion *free_motions, global const cld_body *bodies,
                         global const cld_load *loads, global cld_contact *contacts,
                         global const uint *joint_starts, global const uint *joint_order,
                         global cld_joint *joints, cld_step_params params) {
    local uint ranges[RANGES][2];
    scene_lists lists = {keys, summary->bin_starts, joint_starts, joint_order, bodies, contacts, joints};
    FOR_EACH_IN_GROUP (i, 0, 2 * RANGES)
        ranges[i / 2][i % 2] =
            start_of_scene(lists, i / 2, ((uint)get_group_id(0) + i % 2) * params.count, params);
    local_barrier();

    solver_state state = {.bodies = solved, .free_motions = free_motions};
    uint has_rebounds = summary->has_rebounds, turn_number = 1, pass = 0;
    params.phase = ranges[BODY_RANGE][0] < ranges[BODY_RANGE][1] ? cld_solver_phase(1, params, has_rebounds)
                                                                 : CLD_PHASE_END;
    while (params.phase != CLD_PHASE_END) {
        uint joint_passes = HAS_JOINTS ? cld_joint_passes(params) : 0;
        if (params.phase < CLD_PHASE_WARM_START) {
            FOR_EACH_IN_GROUP (leaf, ranges[BODY_RANGE][0], ranges[BODY_RANGE][1])
                advance_body(params.phase, state, order[leaf], bodies, loads, params);
        } else if (pass < joint_passes) {
#if HAS_JOINTS
            local const uint *range = ranges[JOINT_RANGES + cld_joint_colour_in(pass, params)];
            FOR_EACH_IN_GROUP (i, range[0], range[1])
                run_joint_phase(solved, &joints[joint_order[i]], params);
#endif
        } else {
            local const uint *range = ranges[CONTACT_RANGES + pass - joint_passes];
            FOR_EACH_IN_GROUP (i, range[0], range[1])
                run_contact_phase(params.phase, state, &contacts[i], false, params);
        }
        global_barrier();
        pass =
            params.phase >= CLD_PHASE_WARM_START && pass + 1 < joint_passes + params.colours ? pass + 1 : 0;
        turn_number += pass == 0;
        params.warm_start_scale = turn_number > 1 ? 1 : params.warm_start_scale;
        params.phase = cld_solver_phase(turn_number, params, has_rebounds);
    }
}
