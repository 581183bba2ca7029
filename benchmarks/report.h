/* The results, as a table or as JSON. */
#ifndef CLADE_BENCH_REPORT_H
#define CLADE_BENCH_REPORT_H

#include "measure.h"
#include "options.h"

#include <stdio.h>

typedef struct bench_row {
    const bench_task *task;
    const char *data; /* a distribution or a file */
    bench_result own, peers[BENCH_MAX_CHOICES];
    size_t peer_count;
} bench_row;

typedef struct bench_report {
    FILE *stream;
    double copy_rate;
    struct cJSON *json, *rows; /* NULL for a table */
} bench_report;

bench_report bench_begin_report(FILE *stream, bool json, const clade_device_info *device, double copy_rate);
void bench_report_row(const bench_report *report, const bench_row *row);
void bench_end_report(const bench_report *report);

#endif
