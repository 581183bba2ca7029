/* clade's primitives as a contender. */
#include "contender.h"
#include "support/keys.h"

#include <stdlib.h>
#include <string.h>

enum {
    KEYS_IN,
    WORDS_IN,
    KEYS_OUT,
    WORDS_OUT,
    KEPT,
    SEGMENTS,
    ARRAYS
};

typedef struct state {
    const bench_task *task;
    clade_array arrays[ARRAYS];
    clade_recorder *recorder;
} state;

static size_t bytes_of(clade_array array) {
    return array.count * clade_element_size(array);
}

static clade_array part_of(clade_array array, size_t first, size_t count) {
    if (array.buffer)
        return clade_device_array(array.type, array.buffer, first, count);
    return clade_host_array(array.type, (char *)array.host + first * key_size(array.type), count);
}

static clade_status record(const state *self, clade_recorder *recorder) {
    const bench_task *task = self->task;
    clade_array input = self->arrays[KEYS_IN], output = self->arrays[KEYS_OUT];
    size_t half = task->count / 2;
    switch (task->work) {
    case WORK_MERGE:
        return clade_merge(recorder, &(clade_merge_desc){.a = part_of(input, 0, half),
                                                         .b = part_of(input, half, task->count - half),
                                                         .output = output});
    case WORK_MASK:
        return clade_mask(recorder, &(clade_mask_desc){.input = input,
                                                       .mask = self->arrays[WORDS_OUT],
                                                       .comparison = CLADE_LESS,
                                                       .operand = task->threshold});
    case WORK_SCAN:
        return clade_scan(recorder, &(clade_scan_desc){.input = input, .output = output});
    case WORK_COMPACT:
        return clade_compact(
            recorder, &(clade_compact_desc){input, self->arrays[WORDS_IN], output, self->arrays[KEPT]});
    default:
        return clade_sort(recorder,
                          &(clade_sort_desc){.keys = output,
                                             .values = self->arrays[WORDS_OUT],
                                             .segments = self->arrays[SEGMENTS],
                                             .algorithm = task->work == WORK_MERGE_SORT ? CLADE_SORT_MERGE
                                                                                        : CLADE_SORT_AUTO});
    }
}

static clade_status make_array(state *self, int which, clade_type type, size_t count, const void *data) {
    clade_array *array = &self->arrays[which];
    *array = (clade_array){.type = type, .count = count};
    if (self->task->call != CALL_HOST)
        return clade_buffer_create(self->task->device,
                                   &(clade_buffer_desc){"benchmark", bytes_of(*array), data}, &array->buffer);
    array->host = calloc(bytes_of(*array), 1);
    if (!array->host)
        return CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "out of host memory");
    if (data)
        memcpy(array->host, data, bytes_of(*array));
    return CLADE_OK;
}

static clade_status prepare(state *self) {
    const bench_task *task = self->task;
    CLADE_TRY(make_array(self, KEYS_IN, task->type, task->count, task->keys));
    CLADE_TRY(make_array(self, KEPT, CLADE_U32, 1, NULL));
    if (task->words)
        CLADE_TRY(make_array(self, WORDS_IN, CLADE_U32, task->count, task->words));
    if (task->segments)
        CLADE_TRY(make_array(self, SEGMENTS, CLADE_U32, task->segment_count + 1, task->segments));
    if (task->work != WORK_MASK)
        CLADE_TRY(make_array(self, KEYS_OUT, task->type, task->count, NULL));
    if (task->work == WORK_MASK || task->work == WORK_SORT_PAIRS)
        CLADE_TRY(make_array(self, WORDS_OUT, CLADE_U32, task->count, NULL));
    if (task->call != CALL_REPLAY)
        return CLADE_OK;
    CLADE_TRY(clade_recorder_create(task->device, &self->recorder));
    return record(self, self->recorder);
}

static void close_state(void *untyped) {
    state *self = untyped;
    for (int i = 0; i < ARRAYS; i++) {
        clade_buffer_release(self->arrays[i].buffer);
        free(self->arrays[i].host);
    }
    clade_recorder_release(self->recorder);
    clade_device_trim(self->task->device);
    free(self);
}

static void *open_state(const bench_task *task) {
    state *self = calloc(1, sizeof *self);
    if (!self)
        return CLADE_FAIL(NULL, "out of host memory");
    self->task = task;
    if (prepare(self) == CLADE_OK)
        return self;
    close_state(self);
    return NULL;
}

static bool copy_array(const state *self, clade_array from, clade_array to) {
    if (to.host)
        memcpy(to.host, from.host, bytes_of(to));
    clade_copy_desc copy = {.source = from.buffer, .destination = to.buffer, .size = bytes_of(to)};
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

static bool read_array(clade_array array, void *data) {
    if (array.host)
        memcpy(data, array.host, bytes_of(array));
    return !array.buffer || clade_buffer_read(array.buffer, 0, data, bytes_of(array)) == CLADE_OK;
}

static bool fetch(void *untyped, bench_output *output) {
    const clade_array *arrays = ((state *)untyped)->arrays;
    return read_array(arrays[KEYS_OUT], output->keys) && read_array(arrays[WORDS_OUT], output->words) &&
           read_array(arrays[KEPT], &output->kept);
}

static bool takes(const bench_task *task) {
    return task->work != WORK_PILE;
}

const bench_contender bench_clade_arrays = {"clade", takes, open_state, restore, run, fetch, close_state};
