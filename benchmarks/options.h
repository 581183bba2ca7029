/* The command line. */
#ifndef CLADE_BENCH_OPTIONS_H
#define CLADE_BENCH_OPTIONS_H

#include "contender.h"

constexpr int BENCH_MAX_CHOICES = 64;

static_assert(WORK_COUNT <= BENCH_MAX_CHOICES, "a list must hold every work");

typedef struct bench_list {
    size_t items[BENCH_MAX_CHOICES];
    size_t count;
} bench_list;

typedef struct bench_options {
    bench_list works, types, distributions, calls, peers; /* indices into their names */
    bench_list sizes;                                     /* empty: each work's own */
    bench_list parameters;                                /* likewise */
    size_t memory_limit;
    const char *input;
    size_t repeats, offset;
    bool json, stages, checks_itself, lists_devices, wants_help;
} bench_options;

typedef enum bench_peer {
    PEER_CUB,
    PEER_BOOST,
    PEER_VQSORT,
    PEER_BULLET,
    PEER_OPENCL,
    PEER_NONE
} bench_peer;

/* Each ends with NULL. */
extern const char *const bench_call_names[], *const bench_peer_names[];

extern const char *const bench_device_type_names[], *const bench_profile_names[];

extern const char bench_usage[];

clade_status bench_parse_options(int argc, char **argv, bench_options *options);

#endif
