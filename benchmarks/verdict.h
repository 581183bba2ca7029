/* Whether a result is right, and the measured figures that say so. */
#ifndef CLADE_BENCH_VERDICT_H
#define CLADE_BENCH_VERDICT_H

#include <clade/base.h>

CLADE_BEGIN_DECLARATIONS

enum {
    BENCH_MAX_FIGURES = 8
};

typedef struct bench_figure {
    const char *name;
    double value;
} bench_figure;

typedef struct bench_verdict {
    bool is_wrong;
    bench_figure figures[BENCH_MAX_FIGURES];
    size_t figure_count;
} bench_verdict;

/* Keeps a figure for the report. */
void bench_note(bench_verdict *verdict, const char *name, double value);

/* Notes the figure. The result is wrong unless it lies within the bounds. */
void bench_expect(bench_verdict *verdict, const char *name, double value, double least, double most);

/* For a count that must be 0, and is noted only if it is not. */
void bench_expect_none(bench_verdict *verdict, const char *name, size_t count);

CLADE_END_DECLARATIONS

#endif
