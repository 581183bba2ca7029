/* What is timed, and the one interface through which clade and every peer are timed and checked. */
#ifndef CLADE_BENCH_CONTENDER_H
#define CLADE_BENCH_CONTENDER_H

#include <clade/physics.h>

CLADE_BEGIN_DECLARATIONS

typedef enum bench_work {
    WORK_SORT,
    WORK_SORT_PAIRS, /* values: each key's index */
    WORK_SORT_SEGMENTS,
    WORK_MERGE_SORT,
    WORK_MERGE,   /* of the first count / 2 keys with the rest */
    WORK_MASK,    /* key < threshold */
    WORK_SCAN,    /* exclusive */
    WORK_COMPACT, /* words: the mask */
    WORK_PILE,    /* a run is one step */
    WORK_COUNT,
} bench_work;

typedef enum bench_call {
    CALL_REPLAY,    /* submit a recorded list over device arrays */
    CALL_IMMEDIATE, /* the immediate recorder, device arrays */
    CALL_HOST,      /* the immediate recorder, host arrays */
} bench_call;

typedef struct bench_task {
    clade_device *device;
    bench_work work;
    bench_call call;
    clade_type type;
    size_t count;
    void *keys;
    uint32_t *words;    /* values or a mask; NULL if the work takes none */
    uint32_t *segments; /* offsets; NULL if the work takes none */
    size_t segment_count, segment_length;
    clade_scalar threshold;
    bool reports_stages;
} bench_task;

enum {
    BENCH_MAX_STAGES = 16
};

typedef struct bench_output {
    void *keys;
    uint32_t *words; /* values or a mask; NULL if the work gives none */
    uint32_t kept;
    float top; /* of the pile */
    clade_stage_time stages[BENCH_MAX_STAGES];
    size_t stage_count;
} bench_output;

/* A function that fails sets clade's error message. */
typedef struct bench_contender {
    const char *name;
    bool (*takes)(const bench_task *task);
    void *(*open)(const bench_task *task);
    bool (*restore)(void *state); /* the input, outside the timing; may be NULL */
    bool (*run)(void *state);     /* to completion */
    bool (*fetch)(void *state, bench_output *output);
    void (*close)(void *state);
} bench_contender;

static inline bool bench_sorts(bench_work work) {
    return work <= WORK_MERGE_SORT;
}

extern const bench_contender bench_clade_arrays, bench_clade_pile;
extern const bench_contender bench_cub, bench_boost, bench_vqsort, bench_bullet;

CLADE_END_DECLARATIONS

#endif
