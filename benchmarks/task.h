/* The input of each work, and the check of its output. */
#ifndef CLADE_BENCH_TASK_H
#define CLADE_BENCH_TASK_H

#include "contender.h"

/* Turns the task's raw keys into the work's input. */
clade_status bench_prepare_task(bench_task *task);

/* The bytes that the work must read and write at the least; 0 if that says nothing about it. */
double bench_least_bytes(const bench_task *task);

bool bench_output_is_right(const bench_task *task, const bench_output *output);

#endif
