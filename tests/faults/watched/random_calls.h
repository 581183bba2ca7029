/* The two halves of a random sequence of public calls. Each keeps a model of what the calls should do. */
#ifndef CLADE_FAULTS_RANDOM_CALLS_H
#define CLADE_FAULTS_RANDOM_CALLS_H

#include "support/harness.h"

/* Both last until the test ends. */
typedef struct random_buffers random_buffers;
typedef struct random_world random_world;

random_buffers *begin_random_buffers();
void call_on_buffers(random_buffers *self);

random_world *begin_random_world();
void call_on_world(random_world *self);

/* Gives `is_valid`. Ends the test unless a valid call succeeded, or another was refused with a message. */
#define JUDGE(call, is_valid)                                                                                \
    judge_call((clade_set_error("%s", ""), call), is_valid, #call, __FILE__, __LINE__)
bool judge_call(clade_status status, bool is_valid, const char *call, const char *file, unsigned line);

static inline bool one_in(size_t chances) {
    return random_below(chances) == 0;
}

#endif
