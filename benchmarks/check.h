/* Checks results on the host, the peers' too. */
#ifndef CLADE_BENCH_CHECK_H
#define CLADE_BENCH_CHECK_H

#include "contender.h"

bench_verdict bench_check(const bench_task *task, const bench_output *output);

#endif
