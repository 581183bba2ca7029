/* clade's physics steps as a contender. */
#include "world.h"

static clade_status open_state(void *self, const bench_task *task) {
    if (task->work != WORK_FIRST_STEP) {
        CLADE_TRY(bench_open_world(self, task, task->device));
        return bench_load_world(self);
    }
    clade_device *fresh;
    CLADE_TRY(clade_device_create(nullptr, &fresh));
    clade_status status = bench_open_world(self, task, fresh);
    clade_device_release(fresh);
    return status;
}

static bool run(void *untyped) {
    bench_world *self = untyped;
    bench_begin_run(self);
    return (self->task->work != WORK_FIRST_STEP || bench_load_world(self) == CLADE_OK) &&
           clade_world_step(self->world, SCENE_STEP_SECONDS) == CLADE_OK && bench_end_run(self) == CLADE_OK;
}

static bool fetch(void *untyped, bench_output *output) {
    const bench_world *self = untyped;
    output->costs = bench_get_costs(self);
    if (self->task->reports_stages &&
        clade_world_get_stage_times(self->world, output->stages, BENCH_MAX_STAGES, &output->stage_count) !=
            CLADE_OK)
        return false;
    return clade_world_get_bodies(self->world, self->ids, self->task->scene->body_count,
                                  output->outcome.states) == CLADE_OK;
}

static void close_state(void *self) {
    bench_close_world(self);
}

static bool takes(const bench_task *task) {
    return task->work >= WORK_PILE && task->work <= WORK_FIRST_STEP;
}

const bench_contender bench_clade_steps = {"clade", takes, sizeof(bench_world), open_state, nullptr,
                                           run,     fetch, close_state};
