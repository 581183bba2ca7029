/* A body is tired once it has been nearly at rest for long enough. Tired bodies in contact form islands, and
 * an island sleeps unless something that moves touches it. Islands are found anew before each solve, so a
 * whole island wakes in the step in which it is hit. */
#ifndef CLADE_KERNELS_PHYSICS_SLEEP_CL
#define CLADE_KERNELS_PHYSICS_SLEEP_CL

#include "physics/common.cl"

static inline void disturb(global const cld_body *bodies, global cld_marks *marks, uint a, uint b) {
    if (bodies[a].type == CLD_DYNAMIC)
        atomic_or(&marks[a].wakefulness, DISTURBED);
    if (bodies[b].type == CLD_DYNAMIC)
        atomic_or(&marks[b].wakefulness, DISTURBED);
}

/* That of its island plus 1, or 0 if the body is not tired. */
static inline uint root_of(global const cld_marks *marks, uint body) {
    return marks[body].root & ~CLD_IS_SHELVED;
}

static inline bool is_asleep(global const cld_marks *marks, uint body) {
    uint root = root_of(marks, body);
    return root != 0 && !(marks[root - 1].wakefulness & ISLAND_IS_AWAKE);
}

static inline bool is_tired(global const cld_body *body, cld_motion motion, cld_step_params params) {
    return body->type == CLD_DYNAMIC && motion.linear.w >= params.sleep_time;
}

/* Only atomics are coherent between work-groups, so even the reads are. Parents only ever get smaller. */
static inline uint find_root(global cld_marks *marks, uint body) {
    for (uint child = body, parent; (parent = atomic_or(&marks[body].parent, 0)) != 0;
         child = body, body = parent - 1)
        if (child != body)
            atomic_min(&marks[child].parent, parent);
    return body;
}

static inline void unite(global cld_marks *marks, uint a, uint b) {
    do {
        a = find_root(marks, a);
        b = find_root(marks, b);
    } while (a != b && atomic_cmpxchg(&marks[max(a, b)].parent, 0, min(a, b) + 1) != 0);
}

/* For a contact or a joint. */
static inline void link_bodies(global const cld_body *bodies, global const cld_motion *motions,
                               global cld_marks *marks, uint a, uint b, cld_step_params params) {
    bool a_is_tired = is_tired(&bodies[a], motions[a], params),
         b_is_tired = is_tired(&bodies[b], motions[b], params);
    if (!a_is_tired && !b_is_tired)
        return;
    uint tired = a_is_tired && !(b_is_tired && is_shelved(marks, b)) ? a : b, other = a + b - tired;
    if (is_shelved(marks, tired) && is_shelved(marks, other))
        return;
    if (a_is_tired && b_is_tired && !is_shelved(marks, tired))
        unite(marks, a, b);
    else if (is_shelved(marks, tired) || bodies[other].type == CLD_DYNAMIC || !is_still(motions[other]))
        atomic_or(&marks[tired].wakefulness, NUDGED);
}

#endif
