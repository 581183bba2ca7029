/* clade-bench: runs every chosen combination of work and input, for clade and for each peer that takes it. */
#include "input.h"
#include "report.h"
#include "self_check.h"
#include "task.h"

#include <stdlib.h>
#include <unistd.h>

static const bench_contender *const built_peers[PEER_NONE + 1] = {
#ifdef HAVE_CUB
    [PEER_CUB] = &bench_cub,
#endif
#ifdef HAVE_BOOST
    [PEER_BOOST] = &bench_boost,
#endif
#ifdef HAVE_VQSORT
    [PEER_VQSORT] = &bench_vqsort,
#endif
#ifdef HAVE_BULLET
    [PEER_BULLET] = &bench_bullet,
#endif
    [PEER_OPENCL] = &bench_opencl, [PEER_NONE] = nullptr,
};

typedef struct bench_run {
    bench_options options;
    clade_device *device;
    bench_report report;
    bool has_wrong_result;
} bench_run;

static clade_status measure_row(bench_run *run, const bench_task *task, const char *data) {
    const bench_options *options = &run->options;
    bench_row row = {.task = task, .data = data};
    if (!bench_measure(bench_own_contender(task), task, options->repeats, &row.own))
        return CLADE_ERROR_DRIVER;
    run->has_wrong_result |= row.own.verdict.is_wrong;
    for (size_t i = 0; i < options->peers.count; i++) {
        const bench_contender *peer = built_peers[options->peers.items[i]];
        if (!peer || !peer->takes(task))
            continue;
        if (bench_measure(peer, task, options->repeats, &row.peers[row.peer_count]))
            row.peer_count++;
        else
            fprintf(stderr, "clade-bench: %s failed: %s\n", peer->name, clade_last_error());
    }
    bench_report_row(&run->report, &row);
    return CLADE_OK;
}

static clade_status run_task(bench_run *run, bench_task task, key_distribution distribution) {
    const bench_options *options = &run->options;
    const char *data = options->input ? options->input : key_distribution_names[distribution];
    bench_scene scene;
    clade_status status = bench_load_input(&task, &scene, options->input, distribution);
    for (size_t i = 0; i < (bench_has_calls(task.work) ? options->calls.count : 1) && status == CLADE_OK;
         i++) {
        task.call = bench_has_calls(task.work) ? (bench_call)options->calls.items[i] : CALL_REPLAY;
        status = measure_row(run, &task, task.scene ? "-" : data);
    }
    bench_free_input(&task, &scene);
    return status;
}

static clade_status run_size(bench_run *run, bench_work work, size_t size) {
    const bench_options *options = &run->options;
    bench_task task = {.device = run->device,
                       .work = work,
                       .count = size,
                       .offset = options->offset,
                       .reports_stages = options->stages};
    if (bench_is_physics(work))
        return run_task(run, task, KEYS_UNIFORM);
    const bench_list usual = {{bench_usual_parameter(work)}, 1};
    const bench_list *parameters =
        usual.items[0] && options->parameters.count ? &options->parameters : &usual;
    for (size_t t = 0; t < options->types.count; t++) {
        task.type = (clade_type)(CLADE_U32 + options->types.items[t]);
        for (size_t p = 0; p < parameters->count; p++) {
            task.parameter = parameters->items[p];
            for (size_t d = 0; d < options->distributions.count; d++)
                CLADE_TRY(run_task(run, task, (key_distribution)options->distributions.items[d]));
        }
    }
    return CLADE_OK;
}

static bench_list sizes_of(const bench_options *options, bench_work work) {
    if (options->input)
        return (bench_list){{0}, 1};
    if (options->sizes.count)
        return options->sizes;
    if (!bench_is_physics(work))
        return (bench_list){{1 << 16, 1 << 20, 1 << 24}, 3};
    const size_t *usual = bench_recipe(work)->usual_sizes;
    return (bench_list){{usual[0], usual[1]}, usual[1] ? 2 : 1};
}

static clade_status run_works(bench_run *run) {
    const bench_options *options = &run->options;
    for (size_t w = 0; w < options->works.count; w++) {
        bench_work work = (bench_work)options->works.items[w];
        bench_list sizes = sizes_of(options, work);
        for (size_t s = 0; s < sizes.count; s++)
            CLADE_TRY(run_size(run, work, sizes.items[s]));
    }
    return run->has_wrong_result ? CLADE_FAIL(CLADE_ERROR_DRIVER, "clade gave a wrong result") : CLADE_OK;
}

static clade_status choose_peers(bench_list *peers) {
    for (size_t i = 0; i < peers->count; i++)
        if (peers->items[i] != PEER_NONE && !built_peers[peers->items[i]])
            return CLADE_FAIL(CLADE_ERROR_INVALID, "--peer: %s was not found when clade-bench was built",
                              bench_peer_names[peers->items[i]]);
    if (peers->count == 0)
        *peers = (bench_list){{PEER_CUB, PEER_BOOST, PEER_VQSORT, PEER_BULLET, PEER_OPENCL}, PEER_NONE};
    return CLADE_OK;
}

static clade_status list_devices() {
    clade_device_info infos[BENCH_MAX_CHOICES];
    size_t count;
    CLADE_TRY(clade_device_list(infos, BENCH_MAX_CHOICES, &count));
    for (size_t i = 0; i < count && i < BENCH_MAX_CHOICES; i++)
        printf("%zu: %s (%s, %s)\n", i, infos[i].name, bench_device_type_names[infos[i].type],
               infos[i].platform);
    return CLADE_OK;
}

static clade_status run_benchmarks(bench_run *run) {
    if (run->options.wants_help) {
        fputs(bench_usage, stdout);
        return CLADE_OK;
    }
    if (run->options.lists_devices)
        return list_devices();
    CLADE_TRY(choose_peers(&run->options.peers));
    CLADE_TRY(
        clade_device_create(&(clade_device_desc){.memory_limit = run->options.memory_limit}, &run->device));
    if (run->options.checks_itself)
        return bench_self_check(run->device, &run->options);
    double copy_rate;
    CLADE_TRY(bench_measure_copy_rate(run->device, &copy_rate));

    /* Peers and drivers print as they please, so the report keeps standard output to itself. */
    int output = dup(STDOUT_FILENO);
    FILE *stream = output < 0 ? nullptr : fdopen(output, "w");
    if (!stream)
        return CLADE_FAIL(CLADE_ERROR_INVALID, "standard output is closed");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    run->report =
        bench_begin_report(stream, run->options.json, clade_device_get_info(run->device), copy_rate);
    clade_status status = run_works(run);
    bench_end_report(&run->report);
    fclose(stream);
    return status;
}

int main(int argc, char **argv) {
    bench_run run = {};
    clade_status status = bench_parse_options(argc, argv, &run.options);
    if (status == CLADE_OK)
        status = run_benchmarks(&run);
    if (status != CLADE_OK)
        fprintf(stderr, "clade-bench: %s\n", clade_last_error());
    clade_device_release(run.device);
    return status != CLADE_OK;
}
