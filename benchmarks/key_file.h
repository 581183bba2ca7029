/* The user's own raw keys. */
#ifndef CLADE_BENCH_KEY_FILE_H
#define CLADE_BENCH_KEY_FILE_H

#include "contender.h"

/* Sets the task's keys, which the caller frees, and their count. */
clade_status bench_read_keys(const char *path, bench_task *task);

#endif
