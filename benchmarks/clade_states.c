/* The calls that move a world's state between host and device, as a contender. Each ends with the bodies in
 * free fall, one step in. */
#include "scenes/vectors.h"
#include "world.h"

#include <stdlib.h>

typedef struct state {
    bench_world loaded;
    void *data; /* velocities, states or a snapshot */
    size_t size;
} state;

static clade_status open_state(void *untyped, const bench_task *task) {
    state *self = untyped;
    size_t count = task->scene->body_count;
    CLADE_TRY(bench_open_world(&self->loaded, task, task->device));
    CLADE_TRY(bench_load_world(&self->loaded));
    if (task->work != WORK_SET_BODIES)
        CLADE_TRY(clade_world_step(self->loaded.world, SCENE_STEP_SECONDS));
    self->size = count * sizeof(clade_body_state);
    if (task->work == WORK_SNAPSHOT)
        CLADE_TRY(clade_world_save(self->loaded.world, nullptr, 0, &self->size));
    self->data = calloc(self->size, 1);
    if (!self->data)
        return CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "out of host memory");
    clade_velocity *velocities = self->data;
    for (size_t i = 0; i < count && task->work == WORK_SET_BODIES; i++)
        if (task->scene->bodies[i].type == CLADE_BODY_DYNAMIC)
            velocities[i].linear = scaled(clade_world_defaults().gravity, SCENE_STEP_SECONDS);
    return CLADE_OK;
}

static clade_status move_state(state *self) {
    bench_world *loaded = &self->loaded;
    size_t count = loaded->task->scene->body_count;
    if (loaded->task->work == WORK_SET_BODIES)
        return clade_world_set_velocities(loaded->world, loaded->ids, self->data, count);
    if (loaded->task->work == WORK_GET_BODIES)
        return clade_world_get_bodies(loaded->world, loaded->ids, count, self->data);
    CLADE_TRY(clade_world_save(loaded->world, self->data, self->size, &self->size));
    clade_world_release(loaded->world);
    return clade_world_restore(loaded->device, self->data, self->size, nullptr, &loaded->world);
}

static bool run(void *untyped) {
    state *self = untyped;
    bench_begin_run(&self->loaded);
    return move_state(self) == CLADE_OK && bench_end_run(&self->loaded) == CLADE_OK;
}

static bool fetch(void *untyped, bench_output *output) {
    const bench_world *loaded = &((state *)untyped)->loaded;
    output->costs = bench_get_costs(loaded);
    return clade_world_get_bodies(loaded->world, loaded->ids, loaded->task->scene->body_count,
                                  output->outcome.states) == CLADE_OK;
}

static void close_state(void *untyped) {
    state *self = untyped;
    bench_close_world(&self->loaded);
    free(self->data);
}

static bool takes(const bench_task *task) {
    return bench_moves_state(task->work);
}

const bench_contender bench_clade_states = {"clade", takes, sizeof(state), open_state,
                                            nullptr, run,   fetch,         close_state};
