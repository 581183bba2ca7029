#include "input.h"

#include "key_file.h"
#include "task.h"

#include <stdlib.h>

static clade_status draw_keys(bench_task *task, key_distribution distribution) {
    task->keys = malloc(task->count * key_size(task->type));
    if (!task->keys)
        return CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "%zu keys do not fit in memory", task->count);
    generate_keys(task->type, distribution, task->count, task->keys, task->count);
    return CLADE_OK;
}

clade_status bench_load_input(bench_task *task, bench_scene *scene, const char *file,
                              key_distribution distribution) {
    if (!bench_is_physics(task->work)) {
        CLADE_TRY(file ? bench_read_keys(file, task) : draw_keys(task, distribution));
        return bench_prepare_task(task);
    }
    task->scene = scene;
    CLADE_TRY(scene_build(bench_recipe(task->work), task->count, scene));
    task->count = scene->size;
    return CLADE_OK;
}

void bench_free_input(bench_task *task, bench_scene *scene) {
    if (task->scene)
        scene_free(scene);
    bench_free_task(task);
}

const bench_contender *bench_own_contender(const bench_task *task) {
    return bench_clade_steps.takes(task)     ? &bench_clade_steps
           : bench_clade_states.takes(task)  ? &bench_clade_states
           : bench_clade_queries.takes(task) ? &bench_clade_queries
           : bench_clade_arrays.takes(task)  ? &bench_clade_arrays
                                             : &bench_clade_runtime;
}
