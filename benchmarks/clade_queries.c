/* clade's physics queries as a contender. */
#include "task.h"
#include "world.h"

#include <stdlib.h>
#include <string.h>

typedef struct state {
    bench_world loaded;
    clade_array questions, answers, counts; /* rays or probes; hits or ids; of overlaps */
} state;

static clade_status make_array(const bench_task *task, clade_type type, size_t count, size_t size,
                               const void *data, clade_array *array) {
    *array = (clade_array){.type = type, .struct_size = type == CLADE_STRUCT ? size : 0, .count = count};
    if (task->call != CALL_HOST)
        return clade_buffer_create(task->device, &(clade_buffer_desc){"queries", count * size, .data = data},
                                   &array->buffer);
    array->host = calloc(count, size);
    if (array->host && data)
        memcpy(array->host, data, count * size);
    return array->host ? CLADE_OK : CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "out of host memory");
}

static void free_array(clade_array array) {
    clade_buffer_release(array.buffer);
    free(array.host);
}

static clade_status upload_questions(const bench_task *task, clade_array *questions) {
    const clade_probe *probes = task->scene->probes;
    size_t count = task->scene->probe_count;
    if (task->work != WORK_RAYS)
        return make_array(task, CLADE_STRUCT, count, sizeof *probes, probes, questions);
    clade_ray *rays = malloc(count * sizeof *rays);
    if (!rays)
        return CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "out of host memory");
    for (size_t i = 0; i < count; i++)
        rays[i] = probes[i].ray;
    clade_status status = make_array(task, CLADE_STRUCT, count, sizeof *rays, rays, questions);
    free(rays);
    return status;
}

static clade_status open_state(void *untyped, const bench_task *task) {
    state *self = untyped;
    size_t count = task->scene->probe_count;
    CLADE_TRY(upload_questions(task, &self->questions));
    if (task->work == WORK_OVERLAPS) {
        CLADE_TRY(make_array(task, CLADE_STRUCT, count * SCENE_OVERLAPS_KEPT, sizeof(clade_body_id), nullptr,
                             &self->answers));
        CLADE_TRY(make_array(task, CLADE_U32, count, sizeof(uint32_t), nullptr, &self->counts));
    } else {
        CLADE_TRY(make_array(task, CLADE_STRUCT, count, sizeof(clade_hit), nullptr, &self->answers));
    }
    CLADE_TRY(bench_open_world(&self->loaded, task, task->device));
    CLADE_TRY(bench_load_world(&self->loaded));
    /* The world must then allow that any body has moved, so each batch pays for its tree, as after a step. */
    return clade_world_get_body_arrays(self->loaded.world, &(clade_body_arrays){});
}

static clade_status ask(const state *self) {
    switch (self->loaded.task->work) {
    case WORK_RAYS:
        return clade_world_cast_rays(self->loaded.world, self->questions, self->answers);
    case WORK_SWEEPS:
        return clade_world_sweep(self->loaded.world, self->questions, self->answers);
    default:
        return clade_world_overlap(self->loaded.world, self->questions, self->answers, self->counts);
    }
}

static bool run(void *untyped) {
    state *self = untyped;
    bench_begin_run(&self->loaded);
    return ask(self) == CLADE_OK && bench_end_run(&self->loaded) == CLADE_OK;
}

static bool fetch(void *untyped, bench_output *output) {
    const state *self = untyped;
    output->costs = bench_get_costs(&self->loaded);
    if (self->loaded.task->work != WORK_OVERLAPS)
        return bench_read_array(self->answers, output->outcome.hits);
    return bench_read_array(self->answers, output->outcome.overlaps) &&
           bench_read_array(self->counts, output->outcome.overlap_counts);
}

static void close_state(void *untyped) {
    state *self = untyped;
    bench_close_world(&self->loaded);
    free_array(self->questions);
    free_array(self->answers);
    free_array(self->counts);
}

static bool takes(const bench_task *task) {
    return bench_is_query(task->work);
}

const bench_contender bench_clade_queries = {"clade", takes, sizeof(state), open_state,
                                             nullptr, run,   fetch,         close_state};
