/* Times and checks one contender on one task. */
#ifndef CLADE_BENCH_MEASURE_H
#define CLADE_BENCH_MEASURE_H

#include "contender.h"

enum {
    BENCH_MAX_REPEATS = 1001
};

typedef struct bench_result {
    const char *name;
    double seconds; /* the median */
    bench_verdict verdict;
    bench_output output; /* without its arrays */
} bench_result;

/* With `repeats` 0, as many as fit in about half a second. */
bool bench_measure(const bench_contender *contender, const bench_task *task, size_t repeats,
                   bench_result *result);

/* Bytes read plus bytes written in a second, by a copy that outgrows the caches. */
clade_status bench_measure_copy_rate(clade_device *device, double *rate);

#endif
