/* What is timed, and the one interface through which clade and every peer are timed and checked. */
#ifndef CLADE_BENCH_CONTENDER_H
#define CLADE_BENCH_CONTENDER_H

#include "scenes/scene.h"

CLADE_BEGIN_DECLARATIONS

typedef enum bench_work {
    WORK_SORT,
    WORK_SORT_PAIRS,    /* words: each key's index */
    WORK_SORT_SEGMENTS, /* words: the offsets */
    WORK_MERGE_SORT,
    WORK_MERGE, /* of the first count / 2 keys with the rest */
    WORK_TOP_K,
    WORK_LOWER_BOUND, /* table: the keys, sorted */
    WORK_MASK,        /* key < threshold, as for the next three */
    WORK_COMPACT,     /* words: the mask */
    WORK_SELECT,
    WORK_PARTITION,
    WORK_UNIQUE,
    WORK_SCAN,        /* exclusive */
    WORK_SCAN_BY_KEY, /* words: the number of each key's run */
    WORK_SUM,
    WORK_MIN,
    WORK_MAX,
    WORK_ARGMIN,
    WORK_SUM_BY_KEY, /* words: the number of each key's run */
    WORK_RUN_LENGTH,
    WORK_HISTOGRAM,       /* table: the lower and upper end */
    WORK_HISTOGRAM_EDGES, /* table: the edges */
    WORK_GATHER,          /* words: a permutation */
    WORK_SCATTER,
    WORK_DISPATCHES, /* each adds its number to every word of the keys */
    WORK_UPLOAD,
    WORK_FIRST_SORT, /* of a new device, once */
    WORK_PILE,       /* a run is one step, as for the next six */
    WORK_BIN,
    WORK_PYRAMID,
    WORK_MIXED,
    WORK_JOINTS,
    WORK_WORLDS,
    WORK_ASLEEP,
    WORK_FIRST_STEP, /* with the making of its world, on a new device, once */
    WORK_SET_BODIES, /* the velocities of all */
    WORK_GET_BODIES,
    WORK_SNAPSHOT, /* saving and restoring */
    WORK_RAYS,     /* a run is one batch of queries, as for the next two */
    WORK_SWEEPS,
    WORK_OVERLAPS,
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
    size_t parameter; /* the length of a segment or run, the bins, or k; 0 if the work has none */
    void *keys, *table;
    uint32_t *words;
    size_t count, table_count, word_count;
    size_t output_count, output_word_count;
    clade_scalar threshold;
    const bench_scene *scene; /* for physics, in place of keys */
    size_t offset;            /* the elements before each of clade's arrays */
    bool reports_stages;
} bench_task;

enum {
    BENCH_MAX_STAGES = 16
};

typedef struct bench_costs {
    double launches, waits; /* the mean of the timed runs */
    double bytes_per_body;
    clade_world_stats stats; /* of the last step */
} bench_costs;

typedef struct bench_output {
    void *keys;
    uint32_t *words;
    uint32_t kept;
    scene_outcome outcome;
    bench_costs costs;
    clade_stage_time stages[BENCH_MAX_STAGES];
    size_t stage_count;
} bench_output;

/* A function that fails sets clade's error message. */
typedef struct bench_contender {
    const char *name;
    bool (*takes)(const bench_task *task);
    size_t state_size;
    clade_status (*open)(void *state, const bench_task *task); /* the state starts as zeros */
    bool (*restore)(void *state); /* the input, outside the timing; may be NULL */
    bool (*run)(void *state);     /* to completion */
    bool (*fetch)(void *state, bench_output *output);
    void (*close)(void *state); /* also after a failed open */
} bench_contender;

static inline bool bench_sorts(bench_work work) {
    return work <= WORK_MERGE_SORT;
}

static inline bool bench_is_primitive(bench_work work) {
    return work < WORK_DISPATCHES;
}

static inline bool bench_is_physics(bench_work work) {
    return work >= WORK_PILE;
}

static inline bool bench_moves_state(bench_work work) {
    return work >= WORK_SET_BODIES && work <= WORK_SNAPSHOT;
}

static inline bool bench_is_query(bench_work work) {
    return work >= WORK_RAYS;
}

/* Whether --call matters. A query cannot be replayed, so that too means device arrays. */
static inline bool bench_has_calls(bench_work work) {
    return !bench_is_physics(work) || bench_is_query(work);
}

extern const bench_contender bench_clade_arrays, bench_clade_runtime, bench_clade_steps, bench_clade_states,
    bench_clade_queries;
extern const bench_contender bench_cub, bench_boost, bench_vqsort, bench_bullet, bench_opencl;

CLADE_END_DECLARATIONS

#endif
