#include "options.h"

#include "measure.h"
#include "support/keys.h"
#include "task.h"

#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#define REFUSE(...) CLADE_FAIL(CLADE_ERROR_INVALID, __VA_ARGS__)

const char *const bench_call_names[] = {"replay", "immediate", "host", nullptr};
const char *const bench_peer_names[] = {"cub", "boost", "vqsort", "bullet", "opencl", "none", nullptr};
const char *const bench_device_type_names[] = {
    [CLADE_DEVICE_GPU] = "GPU", [CLADE_DEVICE_CPU] = "CPU", [CLADE_DEVICE_OTHER] = "other"};
const char *const bench_profile_names[] = {
    [CLADE_PROFILE_GPU] = "gpu", [CLADE_PROFILE_CPU] = "cpu", [CLADE_PROFILE_MINIMAL] = "minimal"};

const char bench_usage[] =
    "usage: clade-bench [options]      Lists take commas. CLADE_DEVICE picks the device.\n"
    "  --work LIST          sort, sort-pairs, sort-segments, merge-sort, merge, top-k, lower-bound,\n"
    "                       mask, compact, select, partition, unique, scan, scan-by-key, sum, min,\n"
    "                       max, argmin, sum-by-key, run-length, histogram, histogram-edges, gather,\n"
    "                       scatter, dispatches, upload, first-sort, pile, bin, pyramid, mixed, joints,\n"
    "                       worlds, asleep, first-step, set-bodies, get-bodies, snapshot, rays, sweeps,\n"
    "                       overlaps (all)\n"
    "  --size LIST          keys, bodies, joints or worlds, as 1000 or 2^24\n"
    "                       (2^16, 2^20 and 2^24 keys; scenes that suit a CPU)\n"
    "  --type LIST          u32, i32, f32, u64, i64, f64 (u32)\n"
    "  --distribution LIST  uniform, normal, few-distinct, all-equal, sorted, reversed,\n"
    "                       nearly-sorted, extremes, zipf, small-range, and-words, morton (uniform)\n"
    "  --parameter LIST     keys in a segment (1000) or a run (100), k (100), bins (256),\n"
    "                       or dispatches (200)\n"
    "  --offset N           start each of clade's arrays N elements into its memory (none)\n"
    "  --memory-limit N     the bytes that clade may hold on the device (all)\n"
    "  --input FILE         raw keys of --type, in this machine's byte order, with no header\n"
    "  --call LIST          replay, immediate, host (replay)\n"
    "  --peer LIST          cub, boost, vqsort, bullet, opencl, none (all that were built)\n"
    "  --repeats N          timed runs (as many as fit in half a second, from 3 to 101)\n"
    "  --stages             time the stages of a physics step too, which slows it a little\n"
    "  --json               write JSON instead of a table\n"
    "  --self-check         check the device's results instead, for a bug report;\n"
    "                       --work and --size narrow the check\n"
    "  --devices            list the devices\n";

static clade_status parse_size(const char *option, const char *text, size_t most, size_t *size) {
    bool is_power = strncmp(text, "2^", 2) == 0;
    const char *digits = text + (is_power ? 2 : 0);
    char *end;
    unsigned long long value = strtoull(digits, &end, 10);
    if (is_power)
        value = value < 64 ? 1ULL << value : 0;
    if (!isdigit((unsigned char)*digits) || *end || value == 0 || value > most)
        return REFUSE("--%s: '%s' is not a number from 1 to %zu", option, text, most);
    *size = (size_t)value;
    return CLADE_OK;
}

static clade_status parse_name(const char *option, const char *text, const char *const *names,
                               size_t *index) {
    for (*index = 0; names[*index]; ++*index)
        if (strcmp(text, names[*index]) == 0)
            return CLADE_OK;
    clade_set_error("--%s: there is no '%s'; choose from", option, text);
    for (size_t i = 0; names[i]; i++)
        clade_set_error("%s %s", clade_last_error(), names[i]);
    return CLADE_ERROR_INVALID;
}

/* Without `names`, the items are sizes. */
static clade_status parse_list(const char *option, char *text, const char *const *names, bench_list *list) {
    size_t before = list->count;
    for (const char *item = strtok(text, ","); item; item = strtok(nullptr, ",")) {
        if (list->count == BENCH_MAX_CHOICES)
            return REFUSE("--%s takes up to %d items", option, BENCH_MAX_CHOICES);
        size_t *slot = &list->items[list->count++];
        CLADE_TRY(names ? parse_name(option, item, names, slot)
                        : parse_size(option, item, CLADE_MAX_COUNT, slot));
    }
    return list->count > before ? CLADE_OK : REFUSE("--%s is empty", option);
}

static clade_status apply_option(const struct option *option, char *value, bench_options *options) {
    switch (option->val) {
    case 'w':
        return parse_list(option->name, value, bench_work_names, &options->works);
    case 's':
        return parse_list(option->name, value, nullptr, &options->sizes);
    case 'e':
        return parse_list(option->name, value, nullptr, &options->parameters);
    case 't':
        return parse_list(option->name, value, key_type_names, &options->types);
    case 'd':
        return parse_list(option->name, value, key_distribution_names, &options->distributions);
    case 'c':
        return parse_list(option->name, value, bench_call_names, &options->calls);
    case 'p':
        return parse_list(option->name, value, bench_peer_names, &options->peers);
    case 'r':
        return parse_size(option->name, value, BENCH_MAX_REPEATS, &options->repeats);
    case 'o':
        return parse_size(option->name, value, CLADE_MAX_COUNT, &options->offset);
    case 'm':
        return parse_size(option->name, value, SIZE_MAX, &options->memory_limit);
    case 'i':
        options->input = value;
        return CLADE_OK;
    default:
        options->json |= option->val == 'j';
        options->stages |= option->val == 'g';
        options->checks_itself |= option->val == 'k';
        options->lists_devices |= option->val == 'l';
        options->wants_help |= option->val == 'h';
        return CLADE_OK;
    }
}

/* An empty list becomes the first `count` choices. */
static void default_to_first(bench_list *list, size_t count) {
    if (list->count == 0)
        for (; list->count < count; list->count++)
            list->items[list->count] = list->count;
}

clade_status bench_parse_options(int argc, char **argv, bench_options *options) {
    static const struct option known[] = {
        {"work", required_argument, nullptr, 'w'},
        {"size", required_argument, nullptr, 's'},
        {"parameter", required_argument, nullptr, 'e'},
        {"type", required_argument, nullptr, 't'},
        {"distribution", required_argument, nullptr, 'd'},
        {"call", required_argument, nullptr, 'c'},
        {"peer", required_argument, nullptr, 'p'},
        {"repeats", required_argument, nullptr, 'r'},
        {"offset", required_argument, nullptr, 'o'},
        {"memory-limit", required_argument, nullptr, 'm'},
        {"input", required_argument, nullptr, 'i'},
        {"json", no_argument, nullptr, 'j'},
        {"stages", no_argument, nullptr, 'g'},
        {"self-check", no_argument, nullptr, 'k'},
        {"devices", no_argument, nullptr, 'l'},
        {"help", no_argument, nullptr, 'h'},
        {},
    };
    *options = (bench_options){};
    const char *timing_option = nullptr;
    for (int code, index = 0; (code = getopt_long(argc, argv, "", known, &index)) != -1;) {
        if (code == '?')
            return REFUSE("try --help");
        CLADE_TRY(apply_option(&known[index], optarg, options));
        timing_option = strchr("wsklh", code) ? timing_option : known[index].name;
    }
    if (optind < argc)
        return REFUSE("unexpected '%s'; try --help", argv[optind]);
    if (options->checks_itself && timing_option)
        return REFUSE("--self-check takes --work and --size, but no --%s", timing_option);
    if (options->input && (options->sizes.count > 0 || options->distributions.count > 0))
        return REFUSE("--input gives the keys, so leave out --size and --distribution");
    for (size_t i = 0; options->input && i < options->works.count; i++)
        if (bench_is_physics((bench_work)options->works.items[i]))
            return REFUSE("%s takes no --input", bench_work_names[options->works.items[i]]);
    default_to_first(&options->works, options->input ? WORK_PILE : WORK_COUNT);
    default_to_first(&options->types, 1);
    default_to_first(&options->distributions, 1);
    default_to_first(&options->calls, 1);
    return CLADE_OK;
}
