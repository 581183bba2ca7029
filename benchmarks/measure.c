#include "measure.h"

#include "check.h"
#include "support/keys.h"
#include "task.h"

#include <stdlib.h>
#include <time.h>

static double now() {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static int compare_times(const void *a, const void *b) {
    return compare_keys(CLADE_F64, load_key(CLADE_F64, a, 0), load_key(CLADE_F64, b, 0));
}

static bool time_runs(const bench_contender *contender, void *state, size_t warmups, size_t repeats,
                      double *median) {
    double times[BENCH_MAX_REPEATS], spent = 0;
    size_t count = 0;
    for (size_t run = 0; repeats ? count < repeats : count < 3 || (count < 101 && spent < 0.5); run++) {
        if (contender->restore && !contender->restore(state))
            return false;
        double start = now();
        if (!contender->run(state))
            return false;
        if (run >= warmups)
            spent += times[count++] = now() - start;
    }
    qsort(times, count, sizeof *times, compare_times);
    *median = times[count / 2];
    return true;
}

static clade_status make_room(const bench_task *task, bench_output *output) {
    if (task->scene)
        return scene_create_outcome(task->scene, &output->outcome);
    output->keys = calloc(task->output_count + 1, key_size(task->type));
    output->words = calloc(task->output_word_count + 1, sizeof *output->words);
    return output->keys && output->words ? CLADE_OK
                                         : CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "out of host memory");
}

static bool fetch_and_check(const bench_contender *contender, void *state, const bench_task *task,
                            bench_result *result) {
    bench_output *output = &result->output;
    bool is_fetched = make_room(task, output) == CLADE_OK && contender->fetch(state, output);
    if (is_fetched)
        result->verdict = bench_check(task, output);
    scene_free_outcome(&output->outcome);
    free(output->keys);
    free(output->words);
    output->keys = output->words = nullptr;
    return is_fetched;
}

bool bench_measure(const bench_contender *contender, const bench_task *task, size_t repeats,
                   bench_result *result) {
    *result = (bench_result){.name = contender->name};
    void *state = calloc(1, contender->state_size);
    if (!state)
        return CLADE_FAIL(false, "out of host memory");
    bool succeeded = contender->open(state, task) == CLADE_OK &&
                     time_runs(contender, state, bench_untimed_runs(task), bench_timed_runs(task, repeats),
                               &result->seconds) &&
                     fetch_and_check(contender, state, task, result);
    contender->close(state);
    free(state);
    return succeeded;
}

typedef struct copier {
    clade_device *device;
    clade_copy_desc copy;
} copier;

static bool run_copy(void *untyped) {
    const copier *self = untyped;
    return clade_copy(clade_immediate(self->device), &self->copy) == CLADE_OK &&
           clade_device_wait(self->device) == CLADE_OK;
}

static clade_status time_copies(copier *self, double *seconds) {
    /* Not zeros, which some memories compress. */
    enum {
        PATTERN_WORDS = 1 << 16
    };
    static uint32_t pattern[PATTERN_WORDS];
    generate_keys(CLADE_U32, KEYS_UNIFORM, 1, pattern, PATTERN_WORDS);
    clade_buffer_desc desc = {.label = "copy", .size = self->copy.size};
    CLADE_TRY(clade_buffer_create(self->device, &desc, &self->copy.source));
    CLADE_TRY(clade_buffer_create(self->device, &desc, &self->copy.destination));
    clade_buffer *source = self->copy.source;
    CLADE_TRY(
        clade_buffer_write(source, 0, pattern, sizeof pattern < desc.size ? sizeof pattern : desc.size));
    for (size_t filled = sizeof pattern; filled < desc.size; filled *= 2)
        CLADE_TRY(
            clade_copy(clade_immediate(self->device), &(clade_copy_desc){source, 0, source, filled, filled}));
    return time_runs(&(bench_contender){.run = run_copy}, self, 2, 9, seconds) ? CLADE_OK
                                                                               : CLADE_ERROR_DRIVER;
}

clade_status bench_measure_copy_rate(clade_device *device, double *rate) {
    const clade_device_info *info = clade_device_get_info(device);
    copier self = {device, {.size = (size_t)1 << (info->type == CLADE_DEVICE_GPU ? 30 : 28)}};
    while (self.copy.size > info->max_buffer_size || self.copy.size > info->memory_size / 4)
        self.copy.size /= 2;
    double seconds = 1;
    clade_status status = time_copies(&self, &seconds);
    *rate = 2 * (double)self.copy.size / seconds;
    clade_buffer_release(self.copy.source);
    clade_buffer_release(self.copy.destination);
    return status;
}
