#include "check.h"

#include "scenes/quality.h"
#include "support/keys.h"
#include "task.h"

#include <math.h>
#include <stdlib.h>

/* What a check looks at. */
typedef struct result {
    const bench_task *task;
    const bench_output *output;
} result;

static clade_scalar given(result run, size_t index) {
    return load_key(run.task->type, run.task->keys, index);
}

static clade_scalar made(result run, size_t index) {
    return load_key(run.task->type, run.output->keys, index);
}

static clade_scalar listed(result run, size_t index) {
    return load_key(run.task->type, run.task->table, index);
}

static int compare(result run, clade_scalar a, clade_scalar b) {
    return compare_keys(run.task->type, a, b);
}

static long double as_number(result run, clade_scalar key) {
    switch (run.task->type) {
    case CLADE_I32:
        return key.i32;
    case CLADE_I64:
        return (long double)key.i64;
    case CLADE_F32:
        return key.f32;
    case CLADE_F64:
        return key.f64;
    default:
        return (long double)key.u64;
    }
}

static bool holds_for_all(result run, size_t count, bool (*holds)(result run, size_t index)) {
    size_t faults = 0;
#pragma omp parallel for reduction(+ : faults) if (run.task->count > 1000000)
    for (size_t i = 0; i < count; i++)
        faults += !holds(run, i);
    return faults == 0;
}

/* In order, and the same keys by a sum of their hashes. */
static bool is_sorted_permutation(result run, size_t start, size_t end) {
    uint64_t difference = 0, faults = 0;
#pragma omp parallel for reduction(+ : difference, faults) if (end - start > 1000000)
    for (size_t i = start; i < end; i++) {
        faults += i > start && compare(run, made(run, i - 1), made(run, i)) > 0;
        difference += mix_bits(made(run, i).u64) - mix_bits(given(run, i).u64);
    }
    return difference == 0 && faults == 0;
}

static bool is_segment_sorted(result run, size_t index) {
    return is_sorted_permutation(run, run.task->words[index], run.task->words[index + 1]);
}

static bool value_followed_stably(result run, size_t i) {
    const uint32_t *words = run.output->words;
    return words[i] < run.task->count && given(run, words[i]).u64 == made(run, i).u64 &&
           (i == 0 || compare(run, made(run, i - 1), made(run, i)) != 0 || words[i - 1] < words[i]);
}

/* In order, with all the keys that go before its last, and the last no more often than the input has it. */
static bool is_top_k(result run) {
    size_t k = run.task->parameter, at_most = 0;
    uint64_t difference = 0;
    for (size_t i = 0; i < run.task->count; i++) {
        int order = compare(run, given(run, i), made(run, k - 1));
        at_most += order <= 0;
        difference += order < 0 ? mix_bits(given(run, i).u64) : 0;
    }
    for (size_t i = 0; i + 1 < k; i++) {
        if (compare(run, made(run, i), made(run, i + 1)) > 0)
            return false;
        difference -= compare(run, made(run, i), made(run, k - 1)) < 0 ? mix_bits(made(run, i).u64) : 0;
    }
    return difference == 0 && at_most >= k;
}

static bool is_lower_bound(result run, size_t index) {
    size_t bound = run.output->words[index], count = run.task->table_count;
    return bound <= count && (bound == 0 || compare(run, listed(run, bound - 1), given(run, index)) < 0) &&
           (bound == count || compare(run, listed(run, bound), given(run, index)) >= 0);
}

static bool is_masked(result run, size_t index) {
    return run.output->words[index] == bench_is_below_threshold(run.task, index);
}

static bool is_gathered(result run, size_t index) {
    return made(run, index).u64 == given(run, run.task->words[index]).u64;
}

static bool is_scattered(result run, size_t index) {
    return made(run, run.task->words[index]).u64 == given(run, index).u64;
}

static bool is_selection(result run) {
    size_t kept = 0, rest = run.output->kept, faults = 0;
    for (size_t i = 0; i < run.task->count; i++) {
        if (bench_is_below_threshold(run.task, i))
            faults += made(run, kept++).u64 != given(run, i).u64;
        else if (run.task->work == WORK_PARTITION)
            faults += rest < run.task->count ? made(run, rest++).u64 != given(run, i).u64 : 1;
    }
    return faults == 0 && kept == run.output->kept;
}

static bool are_runs(result run) {
    size_t runs = 0, faults = 0;
    for (size_t start = 0, end; start < run.task->count; start = end, runs++) {
        for (end = start + 1; end < run.task->count && compare(run, given(run, start), given(run, end)) == 0;)
            end++;
        faults += compare(run, made(run, runs), given(run, start)) != 0;
        faults += run.task->work == WORK_RUN_LENGTH && run.output->words[runs] != end - start;
    }
    return faults == 0 && runs == run.output->kept;
}

typedef struct running_sum {
    uint64_t bits;
    long double real, size;
} running_sum;

static void add(result run, running_sum *sum, clade_scalar key) {
    sum->bits += key.u64;
    if (key_is_float(run.task->type)) {
        sum->real += as_number(run, key);
        sum->size += fabsl(as_number(run, key));
    }
}

/* A float may be off by about 50 roundings of the sum of its terms' sizes, unless that overflows. */
static bool is_sum(result run, running_sum sum, clade_scalar key) {
    clade_type type = run.task->type;
    if (!key_is_float(type))
        return key.u64 == (key_size(type) == 4 ? (uint32_t)sum.bits : sum.bits);
    return fabsl(as_number(run, key) - sum.real) <= sum.size * (type == CLADE_F32 ? 3e-6L : 6e-15L) ||
           !(sum.size < (type == CLADE_F32 ? 3e38L : 1e308L));
}

static bool are_sums(result run) {
    const bench_task *task = run.task;
    bool is_scan = task->work == WORK_SCAN || task->work == WORK_SCAN_BY_KEY;
    size_t faults = 0, runs = 0;
    running_sum sum = {};
    for (size_t i = 0; i < task->count; i++) {
        faults += is_scan && !is_sum(run, sum, made(run, i));
        add(run, &sum, given(run, i));
        if (i + 1 == task->count || (task->words && task->words[i] != task->words[i + 1])) {
            faults += !is_scan && !is_sum(run, sum, made(run, runs));
            faults +=
                task->work == WORK_SUM_BY_KEY && task->words && run.output->words[runs] != task->words[i];
            sum = (running_sum){};
            runs++;
        }
    }
    return faults == 0 && (task->work != WORK_SUM_BY_KEY || runs == run.output->kept);
}

static bool is_extreme(result run) {
    size_t best = 0;
    for (size_t i = 1; i < run.task->count && !key_is_nan(run.task->type, given(run, best)); i++)
        if (key_is_nan(run.task->type, given(run, i)) ||
            compare(run, given(run, i), given(run, best)) * (run.task->work == WORK_MAX ? -1 : 1) < 0)
            best = i;
    return run.task->work == WORK_ARGMIN ? run.output->words[0] == best
                                         : compare(run, made(run, 0), given(run, best)) == 0;
}

/* The bin of a key in range. `nudge` moves a float by a few roundings. */
static size_t bin_of(result run, clade_scalar key, int nudge) {
    size_t bins = run.task->parameter, bin = 0;
    if (run.task->work == WORK_HISTOGRAM_EDGES) {
        for (size_t step = CLADE_MAX_BINS; step > 0; step /= 2)
            bin += bin + step < bins &&
                           key_satisfies(run.task->type, listed(run, bin + step), CLADE_LESS_EQUAL, key, key)
                       ? step
                       : 0;
        return bin;
    }
    long double lower = as_number(run, listed(run, 0));
    double place = (double)((as_number(run, key) - lower) * (long double)bins /
                            (as_number(run, listed(run, 1)) - lower));
    bin = (size_t)(place * (1 + nudge * (run.task->type == CLADE_F32   ? 5e-7
                                         : run.task->type >= CLADE_U64 ? 1e-15
                                                                       : 0)));
    return bin < bins ? bin : bins - 1;
}

/* Up to each edge, the counts add up to no fewer keys than are surely below it, and no more than may be. */
static bool is_histogram(result run) {
    size_t bins = run.task->parameter, sums[3] = {};
    size_t (*counts)[2] = calloc(bins, sizeof *counts);
    bool is_right = counts != nullptr;
    clade_scalar lower = listed(run, 0), upper = listed(run, run.task->table_count - 1);
    for (size_t i = 0; i < run.task->count && is_right; i++) {
        clade_scalar key = given(run, i);
        if (key_satisfies(run.task->type, key, CLADE_BETWEEN, lower, upper) &&
            key_satisfies(run.task->type, key, CLADE_LESS, upper, upper)) {
            size_t bin = bin_of(run, key, 1);
            counts[bin][0]++;
            counts[run.task->work == WORK_HISTOGRAM && run.task->type >= CLADE_F32 ? bin_of(run, key, -1)
                                                                                   : bin][1]++;
        }
    }
    for (size_t bin = 0; bin < bins && is_right; bin++) {
        sums[0] += counts[bin][0];
        sums[1] += run.output->words[bin];
        sums[2] += counts[bin][1];
        is_right = sums[0] <= sums[1] && sums[1] <= sums[2];
    }
    free(counts);
    return is_right;
}

/* Every word has gained 1 + 2 + ... + the parameter. */
static bool is_added_to(result run) {
    const uint32_t *before = run.task->keys, *after = run.output->keys;
    uint32_t gain = (uint32_t)(run.task->parameter * (run.task->parameter + 1) / 2);
    size_t wrong = 0;
    for (size_t i = 0; i < run.task->count * key_size(run.task->type) / sizeof *before; i++)
        wrong += after[i] != before[i] + gain;
    return wrong == 0;
}

static bool are_keys_right(const bench_task *task, const bench_output *output) {
    result run = {task, output};
    switch (task->work) {
    case WORK_DISPATCHES:
    case WORK_UPLOAD:
        return is_added_to(run);
    case WORK_SORT_PAIRS:
        return is_sorted_permutation(run, 0, task->count) &&
               holds_for_all(run, task->count, value_followed_stably);
    case WORK_SORT_SEGMENTS:
        return holds_for_all(run, task->word_count - 1, is_segment_sorted);
    case WORK_TOP_K:
        return is_top_k(run);
    case WORK_LOWER_BOUND:
        return holds_for_all(run, task->count, is_lower_bound);
    case WORK_MASK:
        return holds_for_all(run, task->count, is_masked);
    case WORK_GATHER:
        return holds_for_all(run, task->count, is_gathered);
    case WORK_SCATTER:
        return holds_for_all(run, task->count, is_scattered);
    case WORK_COMPACT:
    case WORK_SELECT:
    case WORK_PARTITION:
        return is_selection(run);
    case WORK_UNIQUE:
    case WORK_RUN_LENGTH:
        return are_runs(run);
    case WORK_SCAN:
    case WORK_SCAN_BY_KEY:
    case WORK_SUM:
    case WORK_SUM_BY_KEY:
        return are_sums(run);
    case WORK_MIN:
    case WORK_MAX:
    case WORK_ARGMIN:
        return is_extreme(run);
    case WORK_HISTOGRAM:
    case WORK_HISTOGRAM_EDGES:
        return is_histogram(run);
    default:
        return is_sorted_permutation(run, 0, task->count);
    }
}

bench_verdict bench_check(const bench_task *task, const bench_output *output) {
    if (!task->scene)
        return (bench_verdict){.is_wrong = !are_keys_right(task, output)};
    bench_verdict verdict = {};
    if (!bench_is_query(task->work))
        bench_expect_none(&verdict, "non_finite", count_non_finite(task->scene, output->outcome.states));
    task->scene->recipe->judge(task->scene, &output->outcome, &verdict);
    return verdict;
}
