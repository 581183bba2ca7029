/* Steps within one launch, each of which sees all that the one before it wrote. That takes a fence across
 * work-groups, which OpenCL 1.2 does not promise.
 *
 * Work-groups draw the tasks of a step from a counter, so every task that is drawn is running. A group that
 * waits too long for the others leaves. The one that ends the last task never waits, so the work always ends.
 */
#ifndef CLADE_KERNELS_STEPS_CL
#define CLADE_KERNELS_STEPS_CL

#include "lib/atomics.cl"

/* What the first work-item has put in `word`. */
INLINE uint share_word(local uint *word) {
    global_barrier();
    uint shared = *word;
    local_barrier();
    return shared;
}

INLINE uint read_together(local uint *word, global uint *place) {
    if (get_local_id(0) == 0)
        *word = load_from_all_groups(place);
    return share_word(word);
}

INLINE uint draw_task(local uint *word, global uint *drawn) {
    if (get_local_id(0) == 0)
        *word = atomic_inc(drawn);
    return share_word(word);
}

/* Reports this group's tasks, and gives whether all have ended. */
INLINE bool await_tasks(local uint *word, global uint *ended, uint own, uint count, uint polls) {
    if (get_local_id(0) == 0) {
        fence_for_all_groups();
        uint seen = atomic_add(ended, own) + own;
        for (; seen < count && polls > 0; polls--)
            seen = load_from_all_groups(ended);
        fence_for_all_groups();
        *word = seen == count;
    }
    return share_word(word);
}

/* Counts this group in after its writes so far. Gives the first work-item the number of groups before it.
 * Without a counter, no group is the last. */
INLINE uint arrive(global uint *arrivals) {
    if ((get_local_id(0) > 0) | !arrivals)
        return UINT_MAX;
    fence_for_all_groups();
    return atomic_inc(arrivals);
}

/* The last of `count` groups sees what all wrote before they arrived, and sets the counter back to 0. */
INLINE bool is_last_to_arrive(local uint *word, global uint *arrivals, uint arrival, uint count) {
    if (get_local_id(0) == 0) {
        *word = arrival + 1 == count;
        if (arrival + 1 == count) {
            fence_for_all_groups();
            *arrivals = 0;
        }
    }
    return share_word(word);
}

/* Runs `statement` for each `task` below `count`. `counters` are two words of this step's own, at first 0.
 * Takes POLLS. */
#define RUN_STEP_OR_RETURN(word, counters, task, count, statement)                                           \
    do {                                                                                                     \
        uint own_tasks = 0;                                                                                  \
        for (uint task; (task = draw_task(word, counters)) < (count); own_tasks++) {                         \
            statement;                                                                                       \
        }                                                                                                    \
        if (!await_tasks(word, (counters) + 1, own_tasks, count, POLLS))                                     \
            return;                                                                                          \
    } while (0)

#endif
