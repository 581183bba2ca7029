#include "self_check.h"

#include "input.h"
#include "measure.h"
#include "task.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct check {
    bench_work work;
    clade_type type;
    key_distribution distribution;
    bench_call call;
} check;

/* These lead, since all else rests on them. */
static const check runtime_checks[] = {
    {WORK_UPLOAD, CLADE_U32, KEYS_UNIFORM, CALL_IMMEDIATE},
    {WORK_DISPATCHES, CLADE_U32, KEYS_UNIFORM, CALL_REPLAY},
    {WORK_DISPATCHES, CLADE_U32, KEYS_UNIFORM, CALL_IMMEDIATE},
};

/* What a replay over uniform words, which every primitive gets, leaves out. */
static const check further_checks[] = {
    {WORK_SORT, CLADE_F32, KEYS_EXTREMES, CALL_HOST},
    {WORK_SORT, CLADE_U64, KEYS_ZIPF, CALL_IMMEDIATE},
    {WORK_SORT_PAIRS, CLADE_U32, KEYS_AND_WORDS, CALL_HOST},
    {WORK_UNIQUE, CLADE_U32, KEYS_FEW_DISTINCT, CALL_HOST},
    {WORK_SCAN, CLADE_U64, KEYS_UNIFORM, CALL_IMMEDIATE},
    {WORK_SUM, CLADE_F32, KEYS_NORMAL, CALL_HOST},
    {WORK_HISTOGRAM, CLADE_F32, KEYS_NORMAL, CALL_IMMEDIATE},
};

static const bench_work scenes[] = {WORK_PILE, WORK_MIXED,  WORK_JOINTS,  WORK_ASLEEP,
                                    WORK_RAYS, WORK_SWEEPS, WORK_OVERLAPS};

/* Within a tile, several tiles, and enough for the radix sort. One work-group solves the smaller world. */
static const bench_list key_counts = {{33, 50021, 1500007}, 3}, body_counts = {{200, 2000}, 2};

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef struct checker {
    clade_device *device;
    const bench_options *options;
    size_t checks, failures;
} checker;

static void print_device(const clade_device_info *info) {
    printf("clade self-check\n");
    printf("device:   %s (%s), %s (0x%04" PRIx32 ")\n", info->name, bench_device_type_names[info->type],
           info->vendor, info->vendor_id);
    printf("driver:   %s %s\n", info->platform, info->driver);
    printf("profile:  %s\n", bench_profile_names[info->profile]);
    printf("compute:  %" PRIu32 " units, work-groups of %" PRIu32 ", %s double precision\n",
           info->compute_units, info->max_workgroup_size, info->has_f64 ? "with" : "no");
    printf("memory:   %" PRIu64 " MiB%s, buffers of %" PRIu64 " MiB, %" PRIu64 " KiB local\n",
           info->memory_size >> 20, info->shares_host_memory ? " shared with the host" : "",
           info->max_buffer_size >> 20, info->local_memory_size >> 10);
    printf("bindings: aligned to %" PRIu32 " bytes, %" PRIu32 " uniforms of %" PRIu64 " KiB\n\n",
           info->binding_alignment, info->max_uniform_bindings, info->max_uniform_size >> 10);
}

static bool passes(bench_task task, key_distribution distribution) {
    bench_scene scene;
    bench_result result;
    bool has_run = bench_load_input(&task, &scene, nullptr, distribution) == CLADE_OK &&
                   bench_measure(bench_own_contender(&task), &task, 1, &result);
    bench_free_input(&task, &scene);
    if (!has_run) {
        printf("FAILED: %s\n", clade_last_error());
        return false;
    }
    const bench_verdict *verdict = &result.verdict;
    fputs(verdict->is_wrong ? "WRONG" : "ok", stdout);
    for (size_t i = 0; i < verdict->figure_count && verdict->is_wrong; i++)
        printf(", %s %g", verdict->figures[i].name, verdict->figures[i].value);
    putchar('\n');
    return !verdict->is_wrong;
}

static bool is_listed(const bench_list *list, size_t item) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == item)
            return true;
    return false;
}

static void run_check(checker *self, check own) {
    bool is_scene = bench_is_physics(own.work);
    const bench_list *sizes = self->options->sizes.count ? &self->options->sizes
                              : is_scene                 ? &body_counts
                                                         : &key_counts;
    for (size_t i = 0; i < sizes->count && is_listed(&self->options->works, own.work); i++) {
        printf("%-16s %-4s %-13s %-9s %8zu  ", bench_work_names[own.work],
               is_scene ? "-" : key_type_names[own.type - CLADE_U32],
               is_scene ? "-" : key_distribution_names[own.distribution],
               is_scene ? "-" : bench_call_names[own.call], sizes->items[i]);
        /* If the driver crashes or hangs, the last line says where. */
        fflush(stdout);
        bench_task task = {.device = self->device,
                           .work = own.work,
                           .call = own.call,
                           .type = own.type,
                           .parameter = bench_usual_parameter(own.work),
                           .count = sizes->items[i]};
        self->checks++;
        self->failures += !passes(task, own.distribution);
    }
}

clade_status bench_self_check(clade_device *device, const bench_options *options) {
    checker self = {device, options, 0, 0};
    print_device(clade_device_get_info(device));
    for (size_t i = 0; i < COUNT_OF(runtime_checks); i++)
        run_check(&self, runtime_checks[i]);
    for (bench_work work = 0; bench_is_primitive(work); work++)
        run_check(&self, (check){work, CLADE_U32, KEYS_UNIFORM, CALL_REPLAY});
    for (size_t i = 0; i < COUNT_OF(further_checks); i++)
        run_check(&self, further_checks[i]);
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        run_check(&self, (check){.work = scenes[i]});
    if (self.checks == 0)
        return CLADE_FAIL(CLADE_ERROR_INVALID, "--work names nothing that the self-check covers");
    printf("\n%s: %zu of %zu checks passed\n", self.failures ? "FAILED" : "PASSED",
           self.checks - self.failures, self.checks);
    fflush(stdout);
    return self.failures ? CLADE_FAIL(CLADE_ERROR_DRIVER, "the self-check failed") : CLADE_OK;
}
