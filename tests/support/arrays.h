/* Arrays for property tests: placed at random, and fenced so that stray writes show. */
#ifndef CLADE_SUPPORT_ARRAYS_H
#define CLADE_SUPPORT_ARRAYS_H

#include "support/harness.h"

typedef struct fenced_array {
    clade_array array;
    char *expected; /* what it should hold; starts as its contents */
    size_t element_size;
    char *host, *expected_whole;
    size_t whole_size;
} fenced_array;

/* One way to call a primitive. */
typedef struct trial {
    clade_recorder *recorder;
    bool may_use_host;
} trial;

trial random_trial();

/* Submits twice if the work gives the same result again. */
void finish_trial(trial run, bool is_idempotent);

/* `shape` gives types and count. Keys follow a random distribution. */
fenced_array random_array(trial run, clade_array shape);

/* As random_array, with runs of equal elements of some random typical length. */
fenced_array random_runs(trial run, clade_array shape);

/* One word that receives a count, and the check of it. */
fenced_array random_count(trial run);
void expect_count(const fenced_array *fenced, size_t count);

void copy_expected(const fenced_array *to, size_t place, const fenced_array *from, size_t index);

/* Makes the array hold `expected`, after the test has changed that. */
void upload_expected(const fenced_array *fenced);

/* At times gives the array a live count, and returns how many elements take part. */
size_t maybe_limit(fenced_array *fenced);

/* The array holds `expected`, and its surroundings are untouched. */
void expect_array(const fenced_array *fenced);

clade_scalar key_in(const fenced_array *fenced, size_t index);
clade_scalar value_in(const fenced_array *fenced, size_t index);

/* How many trials to run for each variant, and how long their arrays get. */
size_t trial_count();
size_t longest_trial();

/* The longest, then 0, then random lengths. */
size_t trial_length(size_t trial_number);

#endif
