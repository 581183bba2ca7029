/* Checks results on the host, the peers' too. */
#ifndef CLADE_BENCH_CHECK_H
#define CLADE_BENCH_CHECK_H

#include "contender.h"

bool bench_output_is_right(const bench_task *task, const bench_output *output);

#endif
