/* clade's physics as a contender. */
#include "contender.h"
#include "support/pile.h"

#include <math.h>
#include <stdlib.h>

typedef struct state {
    const bench_task *task;
    clade_world *world;
    clade_body_id *ids;
    clade_body_state *states;
} state;

static void close_state(void *untyped) {
    state *self = untyped;
    clade_world_release(self->world);
    free(self->ids);
    free(self->states);
}

static clade_status open_state(void *untyped, const bench_task *task) {
    state *self = untyped;
    self->task = task;
    size_t bodies = self->task->count + 1, side = pile_side(self->task->count);
    self->ids = malloc(bodies * sizeof *self->ids);
    self->states = malloc(bodies * sizeof *self->states);
    if (!self->ids || !self->states)
        return CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "out of host memory");
    clade_world_desc settings = clade_world_defaults();
    settings.sleeping = false;
    settings.timestamps = self->task->reports_stages;
    CLADE_TRY(clade_world_create(self->task->device, &settings, &self->world));
    for (size_t i = 0; i < bodies; i++) {
        clade_body_desc body = pile_body(side, i);
        CLADE_TRY(clade_world_add_bodies(self->world, &body, 1, &self->ids[i]));
    }
    return CLADE_OK;
}

static bool run(void *untyped) {
    const state *self = untyped;
    return clade_world_step(self->world, 1.0f / 60) == CLADE_OK &&
           clade_device_wait(self->task->device) == CLADE_OK;
}

static bool fetch(void *untyped, bench_output *output) {
    const state *self = untyped;
    if (clade_world_get_bodies(self->world, self->ids, self->task->count + 1, self->states) != CLADE_OK)
        return false;
    output->top = -INFINITY;
    for (size_t i = 0; i <= self->task->count; i++)
        if (self->states[i].position.y > output->top || isnan(self->states[i].position.y))
            output->top = self->states[i].position.y;
    return !self->task->reports_stages ||
           clade_world_get_stage_times(self->world, output->stages, BENCH_MAX_STAGES, &output->stage_count) ==
               CLADE_OK;
}

static bool takes(const bench_task *task) {
    return task->work == WORK_PILE;
}

const bench_contender bench_clade_pile = {"clade", takes, sizeof(state), open_state,
                                          NULL,    run,   fetch,         close_state};
