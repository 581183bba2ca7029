/* Finds the islands among the contacts, and which of them are awake. */
#include "physics/sleep.cl"

kernel void link_islands(global const cld_summary *summary, global const cld_pair *pairs,
                         global const uchar *colours, global const cld_body *bodies,
                         global const cld_motion *motions, global cld_marks *marks, cld_step_params params) {
    FOR_EACH_ITEM (i, summary->pair_count)
        if (colours[i] < CLD_BIN_SENSED)
            link_bodies(bodies, motions, marks, pairs[i].a, pairs[i].b, params);
}

kernel void wake_islands(global const uint *list, global const cld_body *bodies,
                         global const cld_motion *motions, global cld_marks *marks, cld_step_params params) {
    FOR_EACH_ITEM (place, params.body_count) {
        uint i = body_at(list, place, params);
        if (!is_tired(&bodies[i], motions[i], params))
            continue;
        uint root = find_root(marks, i), own = atomic_or(&marks[i].wakefulness, 0);
        marks[i].root = root + 1;
        uint shared = (own & (DISTURBED | NUDGED) ? ISLAND_IS_AWAKE : 0) | (own & RESTLESS);
        if (shared)
            atomic_or(&marks[root].wakefulness, shared);
    }
}
