/* clade's runtime as a contender. Dispatches that are not replayed take the one-call form. */
#include "adder.h"

typedef struct state {
    const bench_task *task;
    clade_device *device;
    clade_buffer *buffer;
    clade_module *module;
    clade_recorder *list;
} state;

static void close_state(void *untyped) {
    state *self = untyped;
    clade_recorder_release(self->list);
    clade_module_release(self->module);
    clade_buffer_release(self->buffer);
    clade_device_release(self->device);
}

static clade_status record_dispatches(const state *self, clade_recorder *recorder) {
    uint32_t words = (uint32_t)(bench_key_bytes(self->task) / sizeof words);
    for (uint32_t term = 1; term <= self->task->parameter; term++)
        CLADE_TRY(
            clade_run(recorder, &(clade_run_desc){self->module, "add", &self->buffer, .binding_count = 1,
                                                  .inline_data = (uint32_t[]){words, term},
                                                  .inline_size = sizeof(uint32_t[2]), .elements = words,
                                                  .workgroup_size = {ADDER_WORKGROUP_SIZE}}));
    return CLADE_OK;
}

static clade_status open_state(void *untyped, const bench_task *task) {
    state *self = untyped;
    self->task = task;
    if (task->work == WORK_FIRST_SORT)
        CLADE_TRY(clade_device_create(nullptr, &self->device));
    else
        clade_device_retain(self->device = task->device);
    CLADE_TRY(clade_buffer_create(self->device, &(clade_buffer_desc){.size = bench_key_bytes(task)},
                                  &self->buffer));
    if (task->work != WORK_DISPATCHES)
        return CLADE_OK;
    CLADE_TRY(clade_module_create(self->device, &(clade_module_desc){.source = ADDER_SOURCE}, &self->module));
    CLADE_TRY(clade_recorder_create(self->device, &self->list));
    return record_dispatches(self, self->list);
}

static clade_status upload(const state *self) {
    return clade_buffer_write(self->buffer, 0, self->task->keys, bench_key_bytes(self->task));
}

static bool restore(void *untyped) {
    const state *self = untyped;
    return (self->task->work == WORK_UPLOAD || upload(self) == CLADE_OK) &&
           clade_device_wait(self->device) == CLADE_OK;
}

static clade_status start(const state *self) {
    const bench_task *task = self->task;
    clade_recorder *now = clade_immediate(self->device);
    if (task->work == WORK_UPLOAD)
        return upload(self);
    if (task->work == WORK_FIRST_SORT)
        return clade_sort(
            now, &(clade_sort_desc){.keys = clade_device_array(task->type, self->buffer, 0, task->count)});
    return task->call == CALL_REPLAY ? clade_submit(self->list) : record_dispatches(self, now);
}

static bool run(void *untyped) {
    const state *self = untyped;
    return start(self) == CLADE_OK && clade_device_wait(self->device) == CLADE_OK;
}

static bool fetch(void *untyped, bench_output *output) {
    const state *self = untyped;
    return clade_buffer_read(self->buffer, 0, output->keys, bench_key_bytes(self->task)) == CLADE_OK;
}

static bool takes(const bench_task *task) {
    return !bench_is_primitive(task->work) && !bench_is_physics(task->work);
}

const bench_contender bench_clade_runtime = {"clade", takes, sizeof(state), open_state,
                                             restore, run,   fetch,         close_state};
