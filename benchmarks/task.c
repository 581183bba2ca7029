#include "task.h"

#include "support/keys.h"

#include <stdlib.h>
#include <string.h>

const char *const bench_work_names[] = {"sort",          "sort-pairs",
                                        "sort-segments", "merge-sort",
                                        "merge",         "top-k",
                                        "lower-bound",   "mask",
                                        "compact",       "select",
                                        "partition",     "unique",
                                        "scan",          "scan-by-key",
                                        "sum",           "min",
                                        "max",           "argmin",
                                        "sum-by-key",    "run-length",
                                        "histogram",     "histogram-edges",
                                        "gather",        "scatter",
                                        "dispatches",    "upload",
                                        "first-sort",    "pile",
                                        "bin",           "pyramid",
                                        "mixed",         "joints",
                                        "worlds",        "asleep",
                                        "first-step",    "set-bodies",
                                        "get-bodies",    "snapshot",
                                        "rays",          "sweeps",
                                        "overlaps",      nullptr};

typedef enum extent {
    NONE,
    ONE,
    PARAMETER,
    KEPT,
    ALL
} extent;

static const struct {
    extent keys, words; /* of the output */
    size_t parameter;
} works[WORK_COUNT] = {
    [WORK_SORT] = {ALL, NONE, 0},
    [WORK_SORT_PAIRS] = {ALL, ALL, 0},
    [WORK_SORT_SEGMENTS] = {ALL, NONE, 1000},
    [WORK_MERGE_SORT] = {ALL, NONE, 0},
    [WORK_MERGE] = {ALL, NONE, 0},
    [WORK_TOP_K] = {PARAMETER, NONE, 100},
    [WORK_LOWER_BOUND] = {NONE, ALL, 0},
    [WORK_MASK] = {NONE, ALL, 0},
    [WORK_COMPACT] = {KEPT, NONE, 0},
    [WORK_SELECT] = {KEPT, NONE, 0},
    [WORK_PARTITION] = {ALL, NONE, 0},
    [WORK_UNIQUE] = {KEPT, NONE, 0},
    [WORK_SCAN] = {ALL, NONE, 0},
    [WORK_SCAN_BY_KEY] = {ALL, NONE, 100},
    [WORK_SUM] = {ONE, NONE, 0},
    [WORK_MIN] = {ONE, NONE, 0},
    [WORK_MAX] = {ONE, NONE, 0},
    [WORK_ARGMIN] = {NONE, ONE, 0},
    [WORK_SUM_BY_KEY] = {KEPT, KEPT, 100},
    [WORK_RUN_LENGTH] = {KEPT, KEPT, 0},
    [WORK_HISTOGRAM] = {NONE, PARAMETER, 256},
    [WORK_HISTOGRAM_EDGES] = {NONE, PARAMETER, 256},
    [WORK_GATHER] = {ALL, NONE, 0},
    [WORK_SCATTER] = {ALL, NONE, 0},
    [WORK_DISPATCHES] = {ALL, NONE, 200},
    [WORK_UPLOAD] = {ALL, NONE, 0},
    [WORK_FIRST_SORT] = {ALL, NONE, 0},
};

const scene_recipe *bench_recipe(bench_work work) {
    static const scene_recipe *const recipes[WORK_COUNT] = {
        [WORK_PILE] = &scene_pile,          [WORK_BIN] = &scene_bin,
        [WORK_PYRAMID] = &scene_pyramid,    [WORK_MIXED] = &scene_mixed,
        [WORK_JOINTS] = &scene_joints,      [WORK_WORLDS] = &scene_worlds,
        [WORK_ASLEEP] = &scene_asleep,      [WORK_FIRST_STEP] = &scene_first_step,
        [WORK_SET_BODIES] = &scene_falling, [WORK_GET_BODIES] = &scene_falling,
        [WORK_SNAPSHOT] = &scene_falling,   [WORK_RAYS] = &scene_rays,
        [WORK_SWEEPS] = &scene_sweeps,      [WORK_OVERLAPS] = &scene_overlaps,
    };
    return recipes[work];
}

size_t bench_untimed_runs(const bench_task *task) {
    return task->scene ? task->scene->recipe->untimed_runs : task->work != WORK_FIRST_SORT;
}

size_t bench_timed_runs(const bench_task *task, size_t repeats) {
    size_t fixed = task->scene ? task->scene->recipe->timed_runs : task->work == WORK_FIRST_SORT;
    return fixed ? fixed : repeats;
}

size_t bench_usual_parameter(bench_work work) {
    return works[work].parameter;
}

static size_t elements_in(const bench_task *task, extent kind, size_t kept) {
    return (size_t[]){0, 1, task->parameter, kept, task->count}[kind];
}

double bench_least_bytes(const bench_task *task, size_t kept) {
    if (!bench_is_primitive(task->work))
        return 0;
    size_t keys = task->count + task->table_count + elements_in(task, works[task->work].keys, kept);
    size_t words = task->word_count + elements_in(task, works[task->work].words, kept);
    return (double)(keys * key_size(task->type) + words * sizeof(uint32_t));
}

bool bench_is_below_threshold(const bench_task *task, size_t index) {
    return key_satisfies(task->type, load_key(task->type, task->keys, index), CLADE_LESS, task->threshold,
                         task->threshold);
}

static clade_status sort_keys(const bench_task *task, void *keys, size_t first, size_t count) {
    clade_array array = clade_host_array(task->type, (char *)keys + first * key_size(task->type), count);
    return clade_sort(clade_immediate(task->device), &(clade_sort_desc){.keys = array});
}

/* Evenly spaced keys of the input, sorted. */
static clade_status sample_table(bench_task *task, size_t count) {
    size_t size = key_size(task->type);
    free(task->table);
    task->table = malloc(count * size);
    task->table_count = count;
    if (!task->table)
        return CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "out of host memory");
    for (size_t i = 0; i < count; i++)
        memcpy((char *)task->table + i * size, (char *)task->keys + i * task->count / count * size, size);
    return sort_keys(task, task->table, 0, count);
}

/* From the lowest to the highest of a sample, or around its only value. */
static void keep_ends_of_table(bench_task *task) {
    size_t size = key_size(task->type);
    clade_scalar ends[] = {load_key(task->type, task->table, 0),
                           load_key(task->type, task->table, task->table_count - 1)};
    if (ends[0].u64 == ends[1].u64) {
        bool falls = key_is_float(task->type) && compare_keys(task->type, ends[0], (clade_scalar){}) < 0;
        ends[1].u64 += falls ? 0 - task->parameter : task->parameter;
    }
    memcpy(task->table, &ends[0], size);
    memcpy((char *)task->table + size, &ends[1], size);
    task->table_count = 2;
}

/* Shuffles the numbers below a power of two, over and over until one is below the count. */
static uint32_t shuffled(uint64_t index, size_t count) {
    int bits = 2;
    while ((count - 1) >> bits > 0)
        bits++;
    do {
        for (int round = 0; round < 3; round++)
            index = ((index ^ index >> bits / 2) * 0xd6e8feb86659fd93 + 1) & ((1ULL << bits) - 1);
    } while (index >= count);
    return (uint32_t)index;
}

static uint32_t word_at(const bench_task *task, size_t index) {
    size_t length = task->parameter;
    switch (task->work) {
    case WORK_SORT_SEGMENTS: /* Each offset moves by up to a quarter of the length. */
        return (uint32_t)(index == 0 ? 0
                          : index + 1 == task->word_count
                              ? task->count
                              : index * length - length / 4 + mix_bits(index) % (length / 2 + 1));
    case WORK_COMPACT:
        return bench_is_below_threshold(task, index);
    case WORK_GATHER:
    case WORK_SCATTER:
        return shuffled(index, task->count);
    default:
        return (uint32_t)(length ? index / length : index);
    }
}

static clade_status make_words(bench_task *task, size_t count) {
    task->words = malloc(count * sizeof *task->words);
    task->word_count = count;
    if (!task->words)
        return CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "out of host memory");
#pragma omp parallel for if (count > 1000000)
    for (size_t i = 0; i < count; i++)
        task->words[i] = word_at(task, i);
    return CLADE_OK;
}

clade_status bench_prepare_task(bench_task *task) {
    size_t count = task->count;
    if (task->work == WORK_TOP_K && task->parameter > count)
        task->parameter = count;
    task->output_count = elements_in(task, works[task->work].keys, count);
    task->output_word_count = elements_in(task, works[task->work].words, count);
    if (!bench_is_primitive(task->work))
        return CLADE_OK;
    CLADE_TRY(sample_table(task, 10001));
    task->threshold = load_key(task->type, task->table, task->table_count / 2);
    if (task->work == WORK_HISTOGRAM)
        keep_ends_of_table(task);
    else
        task->table_count = 0;
    switch (task->work) {
    case WORK_MERGE:
        CLADE_TRY(sort_keys(task, task->keys, 0, count / 2));
        return sort_keys(task, task->keys, count / 2, count - count / 2);
    case WORK_LOWER_BOUND:
        return sample_table(task, count);
    case WORK_HISTOGRAM_EDGES:
        return sample_table(task, task->parameter + 1);
    case WORK_SORT_SEGMENTS:
        return make_words(task, count / task->parameter + (count < task->parameter) + 1);
    case WORK_SORT_PAIRS:
    case WORK_COMPACT:
    case WORK_SCAN_BY_KEY:
    case WORK_SUM_BY_KEY:
    case WORK_GATHER:
    case WORK_SCATTER:
        return make_words(task, count);
    default:
        return CLADE_OK;
    }
}

void bench_free_task(bench_task *task) {
    free(task->keys);
    free(task->table);
    free(task->words);
}

bool bench_read_array(clade_array array, void *data) {
    size_t size = clade_element_size(array);
    if (array.host)
        memcpy(data, array.host, array.count * size);
    return !array.buffer ||
           clade_buffer_read(array.buffer, array.first * size, data, array.count * size) == CLADE_OK;
}
