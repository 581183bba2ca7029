/* clade's primitives as a contender. */
#include "contender.h"
#include "support/keys.h"
#include "task.h"

#include <stdlib.h>
#include <string.h>

enum {
    KEYS_IN,
    WORDS_IN,
    KEYS_OUT,
    WORDS_OUT,
    KEPT,
    TABLE,
    ARRAYS
};

typedef struct state {
    const bench_task *task;
    clade_array arrays[ARRAYS];
    char *allocations[ARRAYS]; /* of host arrays */
    clade_recorder *recorder;
} state;

static size_t bytes_of(clade_array array) {
    return array.count * clade_element_size(array);
}

static clade_array part_of(clade_array array, size_t first, size_t count) {
    if (array.buffer)
        return clade_device_array(array.type, array.buffer, array.first + first, count);
    return clade_host_array(array.type, (char *)array.host + first * key_size(array.type), count);
}

static clade_status record(const state *self, clade_recorder *recorder) {
    const bench_task *task = self->task;
    const clade_array *arrays = self->arrays;
    clade_array input = arrays[KEYS_IN], words = arrays[WORDS_IN], output = arrays[KEYS_OUT],
                words_out = arrays[WORDS_OUT], kept = arrays[KEPT];
    clade_predicate below = {.comparison = CLADE_LESS, .operand = task->threshold};
    size_t half = task->count / 2;
    switch (task->work) {
    case WORK_SORT:
    case WORK_SORT_PAIRS:
        return clade_sort(recorder, &(clade_sort_desc){.keys = output, .values = words_out});
    case WORK_SORT_SEGMENTS:
        return clade_sort(recorder, &(clade_sort_desc){.keys = output, .segments = words});
    case WORK_MERGE_SORT:
        return clade_sort(recorder, &(clade_sort_desc){.keys = output, .algorithm = CLADE_SORT_MERGE});
    case WORK_MERGE:
        return clade_merge(recorder,
                           &(clade_merge_desc){part_of(input, 0, half),
                                               part_of(input, half, task->count - half), .output = output});
    case WORK_TOP_K:
        return clade_top_k(recorder, &(clade_top_k_desc){input, .output = output});
    case WORK_LOWER_BOUND:
        return clade_bound(recorder, &(clade_bound_desc){arrays[TABLE], input, .output = words_out});
    case WORK_MASK:
        return clade_mask(recorder, &(clade_mask_desc){input, words_out, below});
    case WORK_COMPACT:
        return clade_compact(recorder, &(clade_select_desc){input, output, kept, .mask = words});
    case WORK_SELECT:
        return clade_select(recorder, &(clade_select_desc){input, output, kept, .where = below});
    case WORK_PARTITION:
        return clade_partition(recorder, &(clade_select_desc){input, output, kept, .where = below});
    case WORK_UNIQUE:
        return clade_unique(recorder, &(clade_select_desc){input, output, .count = kept});
    case WORK_SCAN:
    case WORK_SCAN_BY_KEY:
        return clade_scan(recorder, &(clade_scan_desc){input, output, .keys = words});
    case WORK_SUM:
        return clade_reduce(recorder, &(clade_reduce_desc){input, .output = output});
    case WORK_MIN:
        return clade_reduce(recorder, &(clade_reduce_desc){input, output, .operation = CLADE_MIN});
    case WORK_MAX:
        return clade_reduce(recorder, &(clade_reduce_desc){input, output, .operation = CLADE_MAX});
    case WORK_ARGMIN:
        return clade_reduce(recorder, &(clade_reduce_desc){input, words_out, .operation = CLADE_ARGMIN});
    case WORK_SUM_BY_KEY:
        return clade_reduce(recorder, &(clade_reduce_desc){input, output, .keys = words,
                                                           .output_keys = words_out, .count = kept});
    case WORK_RUN_LENGTH:
        return clade_run_length(recorder, &(clade_run_length_desc){input, output, words_out, kept});
    case WORK_HISTOGRAM:
        return clade_histogram(
            recorder, &(clade_histogram_desc){input, words_out, .lower = load_key(task->type, task->table, 0),
                                              .upper = load_key(task->type, task->table, 1)});
    case WORK_HISTOGRAM_EDGES:
        return clade_histogram(recorder, &(clade_histogram_desc){input, words_out, .edges = arrays[TABLE]});
    case WORK_GATHER:
        return clade_gather(recorder, &(clade_permute_desc){input, words, .output = output});
    default:
        return clade_scatter(recorder,
                             &(clade_permute_desc){input, words, output, .indices_are_distinct = true});
    }
}

static size_t offset_of(const state *self, clade_array array) {
    return self->task->offset * clade_element_size(array);
}

static clade_status make_array(state *self, int which, clade_type type, size_t count, const void *data) {
    if (count == 0)
        return CLADE_OK;
    clade_array *array = &self->arrays[which];
    *array = (clade_array){.type = type, .count = count};
    size_t offset = offset_of(self, *array), size = bytes_of(*array);
    if (self->task->call != CALL_HOST) {
        array->first = self->task->offset;
        CLADE_TRY(clade_buffer_create(
            self->task->device, &(clade_buffer_desc){"benchmark", .size = offset + size}, &array->buffer));
        return data ? clade_buffer_write(array->buffer, offset, data, size) : CLADE_OK;
    }
    self->allocations[which] = calloc(offset + size, 1);
    if (!self->allocations[which])
        return CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "out of host memory");
    array->host = self->allocations[which] + offset;
    if (data)
        memcpy(array->host, data, size);
    return CLADE_OK;
}

static clade_status open_state(void *untyped, const bench_task *task) {
    state *self = untyped;
    self->task = task;
    CLADE_TRY(make_array(self, KEYS_IN, task->type, task->count, task->keys));
    CLADE_TRY(make_array(self, KEPT, CLADE_U32, 1, nullptr));
    CLADE_TRY(make_array(self, WORDS_IN, CLADE_U32, task->word_count, task->words));
    CLADE_TRY(make_array(self, TABLE, task->type, task->table_count, task->table));
    CLADE_TRY(make_array(self, KEYS_OUT, task->type, task->output_count, nullptr));
    CLADE_TRY(make_array(self, WORDS_OUT, CLADE_U32, task->output_word_count, nullptr));
    if (task->call != CALL_REPLAY)
        return CLADE_OK;
    CLADE_TRY(clade_recorder_create(task->device, &self->recorder));
    return record(self, self->recorder);
}

static void close_state(void *untyped) {
    state *self = untyped;
    for (int i = 0; i < ARRAYS; i++) {
        clade_buffer_release(self->arrays[i].buffer);
        free(self->allocations[i]);
    }
    clade_recorder_release(self->recorder);
    clade_device_trim(self->task->device);
}

static bool copy_array(const state *self, clade_array from, clade_array to) {
    if (to.host)
        memcpy(to.host, from.host, bytes_of(to));
    clade_copy_desc copy = {from.buffer, offset_of(self, from), to.buffer, offset_of(self, to), bytes_of(to)};
    return !to.buffer || clade_copy(clade_immediate(self->task->device), &copy) == CLADE_OK;
}

static bool restore(void *untyped) {
    const state *self = untyped;
    const clade_array *arrays = self->arrays;
    return !bench_sorts(self->task->work) || (copy_array(self, arrays[KEYS_IN], arrays[KEYS_OUT]) &&
                                              copy_array(self, arrays[WORDS_IN], arrays[WORDS_OUT]) &&
                                              clade_device_wait(self->task->device) == CLADE_OK);
}

static bool run(void *untyped) {
    const state *self = untyped;
    clade_device *device = self->task->device;
    clade_status status =
        self->recorder ? clade_submit(self->recorder) : record(self, clade_immediate(device));
    return status == CLADE_OK && clade_device_wait(device) == CLADE_OK;
}

static bool fetch(void *untyped, bench_output *output) {
    const clade_array *arrays = ((state *)untyped)->arrays;
    return bench_read_array(arrays[KEYS_OUT], output->keys) &&
           bench_read_array(arrays[WORDS_OUT], output->words) &&
           bench_read_array(arrays[KEPT], &output->kept);
}

static bool takes(const bench_task *task) {
    return bench_is_primitive(task->work);
}

const bench_contender bench_clade_arrays = {"clade", takes, sizeof(state), open_state,
                                            restore, run,   fetch,         close_state};
