/* The inputs and outputs of each work. */
#ifndef CLADE_BENCH_TASK_H
#define CLADE_BENCH_TASK_H

#include "contender.h"

/* Ends with NULL. */
extern const char *const bench_work_names[];

/* NULL unless the work is physics. */
const scene_recipe *bench_recipe(bench_work work);

size_t bench_untimed_runs(const bench_task *task);

/* `repeats`, unless the work fixes the number. */
size_t bench_timed_runs(const bench_task *task, size_t repeats);

/* The default of the work's parameter; 0 if it has none. */
size_t bench_usual_parameter(bench_work work);

/* Turns the task's raw keys into the work's input. */
clade_status bench_prepare_task(bench_task *task);
void bench_free_task(bench_task *task);

/* The bytes that any method must read and write, if it keeps `kept` elements. */
double bench_least_bytes(const bench_task *task, size_t kept);

bool bench_is_below_threshold(const bench_task *task, size_t index);

/* Copies an array of a contender, wherever it lies. */
bool bench_read_array(clade_array array, void *data);

#endif
