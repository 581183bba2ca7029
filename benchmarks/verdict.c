#include "verdict.h"

void bench_note(bench_verdict *verdict, const char *name, double value) {
    if (verdict->figure_count < BENCH_MAX_FIGURES)
        verdict->figures[verdict->figure_count++] = (bench_figure){name, value};
}

void bench_expect(bench_verdict *verdict, const char *name, double value, double least, double most) {
    verdict->is_wrong |= !(value >= least && value <= most);
    bench_note(verdict, name, value);
}

void bench_expect_none(bench_verdict *verdict, const char *name, size_t count) {
    if (count > 0)
        bench_expect(verdict, name, (double)count, 0, 0);
}
