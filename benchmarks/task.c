#include "task.h"

#include "support/keys.h"
#include "support/pile.h"

#include <stdlib.h>

static clade_scalar key_of(const bench_task *task, const void *keys, size_t index) {
    return load_key(task->type, keys, index);
}

static bool is_below_threshold(const bench_task *task, size_t index) {
    return key_satisfies(task->type, key_of(task, task->keys, index), CLADE_LESS, task->threshold,
                         task->threshold);
}

static clade_scalar sampled_median(const bench_task *task) {
    enum {
        SAMPLES = 1001
    };
    clade_scalar samples[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        clade_scalar key = key_of(task, task->keys, i * task->count / SAMPLES);
        size_t place = i;
        for (; place > 0 && compare_keys(task->type, key, samples[place - 1]) < 0; place--)
            samples[place] = samples[place - 1];
        samples[place] = key;
    }
    return samples[SAMPLES / 2];
}

static clade_status sort_part(const bench_task *task, size_t first, size_t count) {
    clade_array keys = clade_host_array(task->type, (char *)task->keys + first * key_size(task->type), count);
    return clade_sort(clade_immediate(task->device), &(clade_sort_desc){.keys = keys});
}

/* Each offset moves by up to a quarter of the length, so segments differ by up to a half. */
static clade_status cut_segments(bench_task *task) {
    size_t length = task->segment_length;
    task->segment_count = task->count / length + (task->count < length);
    task->segments = calloc(task->segment_count + 1, sizeof *task->segments);
    if (!task->segments)
        return CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "out of host memory");
    for (size_t i = 1; i < task->segment_count; i++)
        task->segments[i] = (uint32_t)(i * length - length / 4 + mix_bits(i) % (length / 2 + 1));
    task->segments[task->segment_count] = (uint32_t)task->count;
    return CLADE_OK;
}

clade_status bench_prepare_task(bench_task *task) {
    if (task->work == WORK_SORT_SEGMENTS)
        return cut_segments(task);
    task->threshold = sampled_median(task);
    if (task->work == WORK_MERGE) {
        CLADE_TRY(sort_part(task, 0, task->count / 2));
        return sort_part(task, task->count / 2, task->count - task->count / 2);
    }
    if (task->work != WORK_SORT_PAIRS && task->work != WORK_COMPACT)
        return CLADE_OK;
    task->words = malloc(task->count * sizeof *task->words);
    if (!task->words)
        return CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "out of host memory");
    for (size_t i = 0; i < task->count; i++)
        task->words[i] = task->work == WORK_COMPACT ? is_below_threshold(task, i) : (uint32_t)i;
    return CLADE_OK;
}

double bench_least_bytes(const bench_task *task) {
    double count = (double)task->count, key = (double)key_size(task->type), word = sizeof(uint32_t), kept = 0;
    switch (task->work) {
    case WORK_PILE:
        return 0;
    case WORK_SORT_PAIRS:
        return 2 * count * (key + word);
    case WORK_MASK:
        return count * (key + word);
    case WORK_COMPACT:
        for (size_t i = 0; i < task->count; i++)
            kept += task->words[i];
        return count * word + 2 * kept * key;
    default:
        return 2 * count * key;
    }
}

/* In order, and the same keys by a sum of their hashes. */
static bool is_sorted_permutation(const bench_task *task, const bench_output *output, size_t start,
                                  size_t end) {
    uint64_t difference = 0, faults = 0;
#pragma omp parallel for reduction(+ : difference, faults) if (end - start > 1000000)
    for (size_t i = start; i < end; i++) {
        clade_scalar key = key_of(task, output->keys, i);
        faults += i > start && compare_keys(task->type, key_of(task, output->keys, i - 1), key) > 0;
        difference += mix_bits(key.u64) - mix_bits(key_of(task, task->keys, i).u64);
    }
    return difference == 0 && faults == 0;
}

static bool are_segments_sorted(const bench_task *task, const bench_output *output) {
    size_t faults = 0;
#pragma omp parallel for reduction(+ : faults)
    for (size_t i = 0; i < task->segment_count; i++)
        faults += !is_sorted_permutation(task, output, task->segments[i], task->segments[i + 1]);
    return faults == 0;
}

static bool values_followed_stably(const bench_task *task, const bench_output *output) {
    size_t faults = 0;
#pragma omp parallel for reduction(+ : faults)
    for (size_t i = 0; i < task->count; i++) {
        clade_scalar key = key_of(task, output->keys, i);
        faults +=
            output->words[i] >= task->count || key_of(task, task->keys, output->words[i]).u64 != key.u64;
        faults += i > 0 && compare_keys(task->type, key_of(task, output->keys, i - 1), key) == 0 &&
                  output->words[i - 1] >= output->words[i];
    }
    return faults == 0;
}

static bool is_mask(const bench_task *task, const bench_output *output) {
    size_t i = 0;
    while (i < task->count && output->words[i] == is_below_threshold(task, i))
        i++;
    return i == task->count;
}

static bool is_scan(const bench_task *task, const bench_output *output) {
    uint64_t sum = 0, used_bits = key_size(task->type) == 4 ? UINT32_MAX : UINT64_MAX;
    size_t i = 0;
    for (; i < task->count && key_of(task, output->keys, i).u64 == (sum & used_bits); i++)
        sum += key_of(task, task->keys, i).u64;
    return i == task->count;
}

static bool is_compaction(const bench_task *task, const bench_output *output) {
    size_t kept = 0;
    for (size_t i = 0; i < task->count; i++)
        if (task->words[i] && key_of(task, output->keys, kept++).u64 != key_of(task, task->keys, i).u64)
            return false;
    return kept == output->kept;
}

bool bench_output_is_right(const bench_task *task, const bench_output *output) {
    switch (task->work) {
    case WORK_PILE:
        return pile_is_at_height(output->top);
    case WORK_MASK:
        return is_mask(task, output);
    case WORK_SCAN:
        return is_scan(task, output);
    case WORK_COMPACT:
        return is_compaction(task, output);
    case WORK_SORT_SEGMENTS:
        return are_segments_sorted(task, output);
    default:
        return is_sorted_permutation(task, output, 0, task->count) &&
               (!task->words || values_followed_stably(task, output));
    }
}
