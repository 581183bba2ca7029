/* Moves bodies between the host's batches and their slots. */
#include "physics/common.cl"

kernel void apply_edits(global const uint *slots, global const cld_transfer *transfers,
                        global cld_pose *poses, global cld_motion *motions, global cld_body *bodies,
                        cld_step_params params) {
    FOR_EACH_ITEM (i, params.count) {
        poses[slots[i]] = transfers[i].pose;
        motions[slots[i]] = transfers[i].motion;
        bodies[slots[i]] = transfers[i].body;
    }
}

kernel void gather_states(global const uint *slots, global const cld_pose *poses,
                          global const cld_motion *motions, global cld_transfer *transfers,
                          cld_step_params params) {
    FOR_EACH_ITEM (i, params.count) {
        transfers[i].pose = poses[slots[i]];
        transfers[i].motion = motions[slots[i]];
    }
}
