/* Gives a task its keys or its scene, and picks the part of clade that runs it. */
#ifndef CLADE_BENCH_INPUT_H
#define CLADE_BENCH_INPUT_H

#include "contender.h"
#include "support/keys.h"

/* Physics builds `scene`. Other works take the keys of `file`, or without one draw them. */
clade_status bench_load_input(bench_task *task, bench_scene *scene, const char *file,
                              key_distribution distribution);

/* Also after a failure. */
void bench_free_input(bench_task *task, bench_scene *scene);

const bench_contender *bench_own_contender(const bench_task *task);

#endif
