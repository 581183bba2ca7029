/* Scan, reduce and run-length encoding against a plain loop. */
#include "runtime/device.h"
#include "support/arrays.h"

#include <math.h>
#include <string.h>

typedef enum fold_form {
    EXCLUSIVE,
    INCLUSIVE,
    IN_PLACE,
    REDUCE
} fold_form;

typedef struct variant {
    fold_form form;
    clade_operation operation;
    clade_type type, field;
    clade_type total; /* if wider */
    clade_type key;
} variant;

static const variant variants[] = {
    {EXCLUSIVE, CLADE_SUM, .type = CLADE_U32},
    {REDUCE, CLADE_SUM, CLADE_F32, .key = CLADE_U64},
    {REDUCE, CLADE_ARGMIN, .type = CLADE_F32},
    {IN_PLACE, CLADE_SUM, .type = CLADE_I64},
    {INCLUSIVE, CLADE_SUM, .type = CLADE_F32},
    {EXCLUSIVE, CLADE_SUM, .type = CLADE_F64},
    {INCLUSIVE, CLADE_SUM, CLADE_I32, .total = CLADE_I64},
    {EXCLUSIVE, CLADE_MAX, .type = CLADE_F32},
    {EXCLUSIVE, CLADE_SUM, CLADE_U64, .key = CLADE_F32},
    {IN_PLACE, CLADE_MIN, CLADE_I32, .key = CLADE_I32},
    {REDUCE, CLADE_SUM, .type = CLADE_I32},
    {REDUCE, CLADE_SUM, CLADE_U32, .total = CLADE_U64},
    {REDUCE, CLADE_SUM, CLADE_F32, .total = CLADE_F64},
    {REDUCE, CLADE_MIN, .type = CLADE_F64},
    {REDUCE, CLADE_MAX, .type = CLADE_I64},
    {REDUCE, CLADE_ARGMAX, .type = CLADE_U64},
    {REDUCE, CLADE_MIN, CLADE_U32, .field = CLADE_F32},
    {REDUCE, CLADE_MAX, CLADE_F32, .field = CLADE_I64},
    {REDUCE, CLADE_ARGMAX, CLADE_I32, .field = CLADE_U32, .key = CLADE_F64},
};

static clade_array output_shape(variant kind, size_t count) {
    if (kind.operation >= CLADE_ARGMIN)
        return (clade_array){.type = CLADE_U32, .count = count};
    return (clade_array){
        .type = kind.total ? kind.total : kind.type, .value_type = kind.field, .count = count};
}

/* What the elements so far give. */
typedef struct running {
    uint64_t sum;
    size_t best; /* UINT32_MAX for none */
} running;

static const running nothing_yet = {0, UINT32_MAX};

/* Negative if `a` is the better. */
static int compare_fields(variant kind, clade_type type, clade_scalar a, clade_scalar b) {
    bool wants_maximum = kind.operation == CLADE_MAX || kind.operation == CLADE_ARGMAX;
    if (key_is_nan(type, a) || key_is_nan(type, b))
        return key_is_nan(type, b) - key_is_nan(type, a);
    return compare_keys(type, a, b) * (wants_maximum ? -1 : 1);
}

static bool is_better(variant kind, const fenced_array *input, size_t a, size_t b) {
    int order = compare_fields(kind, kind.type, key_in(input, a), key_in(input, b));
    if (order == 0 && kind.field)
        order = compare_fields(kind, kind.field, value_in(input, a), value_in(input, b));
    return order < 0;
}

static void take(variant kind, running *state, const fenced_array *input, size_t index) {
    clade_scalar key = key_in(input, index);
    if (kind.operation != CLADE_SUM)
        state->best =
            state->best == UINT32_MAX || is_better(kind, input, index, state->best) ? index : state->best;
    else
        state->sum += kind.type == CLADE_F32   ? (uint64_t)key.f32
                      : kind.type == CLADE_F64 ? (uint64_t)key.f64
                      : kind.type == CLADE_I32 ? (uint64_t)(int64_t)key.i32
                                               : key.u64;
}

static clade_scalar identity_of(clade_type type, clade_operation operation) {
    bool is_minimum = operation == CLADE_MIN;
    switch (type) {
    case CLADE_F32:
        return (clade_scalar){.f32 = is_minimum ? INFINITY : -INFINITY};
    case CLADE_F64:
        return (clade_scalar){.f64 = is_minimum ? INFINITY : -INFINITY};
    case CLADE_I32:
        return (clade_scalar){.i32 = is_minimum ? INT32_MAX : INT32_MIN};
    case CLADE_I64:
        return (clade_scalar){.i64 = is_minimum ? INT64_MAX : INT64_MIN};
    default:
        return (clade_scalar){.u64 = is_minimum ? UINT64_MAX : 0};
    }
}

static void store_extreme(char *place, clade_type type, clade_scalar key) {
    if (key_is_nan(type, key))
        key = type == CLADE_F32 ? (clade_scalar){.i32 = INT32_MAX} : (clade_scalar){.i64 = INT64_MAX};
    memcpy(place, &key, key_size(type));
}

static void store(variant kind, running state, const fenced_array *input, const fenced_array *output,
                  size_t index) {
    char *place = output->expected + index * output->element_size;
    bool is_empty = state.best == UINT32_MAX;
    if (kind.operation == CLADE_SUM || kind.operation >= CLADE_ARGMIN) {
        clade_scalar key = key_of_number(output->array.type,
                                         (int64_t)(kind.operation == CLADE_SUM ? state.sum : state.best));
        memcpy(place, &key, output->element_size);
        return;
    }
    memset(place, 0, output->element_size);
    store_extreme(place, kind.type,
                  is_empty ? identity_of(kind.type, kind.operation) : key_in(input, state.best));
    if (kind.field)
        store_extreme(place + output->element_size / 2, kind.field,
                      is_empty ? identity_of(kind.field, kind.operation) : value_in(input, state.best));
}

/* Floats to add are small whole numbers, whose sums are exact in any order. */
static fenced_array random_terms(trial run, variant kind, size_t count) {
    fenced_array input =
        random_array(run, (clade_array){.type = kind.type, .value_type = kind.field, .count = count});
    for (size_t i = 0; i < count && kind.operation == CLADE_SUM && key_is_float(kind.type); i++) {
        clade_scalar term = key_of_number(kind.type, (int64_t)random_below(16));
        memcpy(input.expected + i * input.element_size, &term, input.element_size);
    }
    upload_expected(&input);
    return input;
}

static bool ends_run(const fenced_array *keys, size_t index, size_t live) {
    return index + 1 == live ||
           compare_keys(keys->array.type, key_in(keys, index), key_in(keys, index + 1)) != 0;
}

static void check_scan(variant kind, size_t count) {
    trial run = random_trial();
    fenced_array input = random_terms(run, kind, count), keys = {};
    fenced_array output =
        kind.form == IN_PLACE ? input : random_array(run, output_shape(kind, count + random_below(3)));
    if (kind.key)
        keys = random_runs(run, (clade_array){.type = kind.key, .count = count});
    size_t live = maybe_limit(&input);
    MUST(clade_scan(run.recorder, &(clade_scan_desc){input.array, output.array, kind.form != EXCLUSIVE,
                                                     keys.array, .operation = kind.operation}));
    finish_trial(run, kind.form != IN_PLACE);
    input.expected = test_copy(input.expected, count * input.element_size);
    running state = nothing_yet;
    for (size_t i = 0; i < live; i++) {
        running before = state;
        take(kind, &state, &input, i);
        store(kind, kind.form == EXCLUSIVE ? before : state, &input, &output, i);
        state = kind.key && ends_run(&keys, i, live) ? nothing_yet : state;
    }
    expect_array(&output);
}

static void check_reduction(variant kind, size_t count) {
    trial run = random_trial();
    fenced_array input = random_terms(run, kind, count),
                 output = random_array(run, output_shape(kind, 1 + random_below(2)));
    size_t live = maybe_limit(&input);
    MUST(clade_reduce(run.recorder,
                      &(clade_reduce_desc){input.array, output.array, .operation = kind.operation}));
    finish_trial(run, true);
    running state = nothing_yet;
    for (size_t i = 0; i < live; i++)
        take(kind, &state, &input, i);
    store(kind, state, &input, &output, 0);
    expect_array(&output);
}

/* Without a type to reduce, it checks run-length encoding. */
static void check_runs(variant kind, size_t count) {
    trial run = random_trial();
    clade_array key_shape = {.type = kind.key, .count = count}, words = {.type = CLADE_U32, .count = count};
    fenced_array keys = random_runs(run, key_shape), output_keys = random_array(run, key_shape);
    fenced_array input = kind.type ? random_terms(run, kind, count) : keys;
    fenced_array output = random_array(run, kind.type ? output_shape(kind, count) : words),
                 runs = random_count(run);
    size_t live = maybe_limit(&input);
    if (kind.type)
        MUST(clade_reduce(run.recorder,
                          &(clade_reduce_desc){input.array, output.array, kind.operation, .keys = keys.array,
                                               .output_keys = output_keys.array, .count = runs.array}));
    else
        MUST(clade_run_length(run.recorder, &(clade_run_length_desc){input.array, output_keys.array,
                                                                     output.array, runs.array}));
    finish_trial(run, true);
    running state = nothing_yet;
    uint32_t found = 0;
    for (size_t i = 0; i < live; i++) {
        if (kind.type)
            take(kind, &state, &input, i);
        else
            state.sum++;
        if (ends_run(&keys, i, live)) {
            store(kind, state, &input, &output, found);
            copy_expected(&output_keys, found++, &keys, i);
            state = nothing_yet;
        }
    }
    expect_count(&runs, found);
    expect_array(&output);
    expect_array(&output_keys);
}

static void check_variant(variant kind, size_t trials) {
    clade_type total = output_shape(kind, 0).type;
    if (kind.operation == CLADE_SUM && total == CLADE_F64 && !clade_device_get_info(device)->has_f64) {
        REFUSED(clade_scan(clade_immediate(device),
                           &(clade_scan_desc){.input.type = kind.type, .output.type = total}),
                CLADE_ERROR_LIMIT, "double precision");
        return;
    }
    for (size_t i = 0; i < trials; i++) {
        (kind.form != REDUCE ? check_scan : kind.key ? check_runs : check_reduction)(kind, trial_length(i));
        end_test();
    }
}

static void scans_and_reductions_match_a_plain_loop() {
    for (size_t i = 0; i < (is_small_run ? 4 : COUNT_OF(variants)); i++)
        check_variant(variants[i], trial_count());
}

static void run_lengths_match_a_plain_loop() {
    check_variant((variant){REDUCE, .key = CLADE_F32}, trial_count());
    check_variant((variant){REDUCE, .key = CLADE_I64}, trial_count());
}

/* The last tile starts first, so tiles that look back find nothing and must work it all out themselves. */
static void tiles_that_wait_in_vain_give_the_same_results() {
    cld_tuning usual = device->tuning;
    device->tuning.reverses_tiles = true;
    device->tuning.polls = 2;
    if (!usual.serial)
        device->tuning.scan = device->tuning.wide_scan = (cld_tile_shape){32, 1};
    for (size_t i = 0; i < 4; i++)
        check_variant(variants[i], 1);
    device->tuning = usual;
}

/* Each launch must leave its counter and its tree empty for the next. */
static void launches_that_clean_up_give_the_same_results() {
    cld_tuning usual = device->tuning;
    use_fence_where_it_holds();
    for (size_t i = 0; i < (is_small_run ? 1 : 4); i++)
        check_variant(variants[i], trial_count());
    device->tuning = usual;
}

static const float *scan_floats(const float *terms, size_t count, bool reverses_tiles) {
    float *sums = test_memory(count * sizeof *sums);
    device->tuning.reverses_tiles = reverses_tiles;
    clade_status status =
        clade_scan(clade_immediate(device),
                   &(clade_scan_desc){clade_host_array(CLADE_F32, terms, count),
                                      clade_host_array(CLADE_F32, sums, count), .inclusive = true});
    device->tuning.reverses_tiles = false;
    MUST(status);
    return sums;
}

static void long_float_sums_stay_accurate_and_repeat() {
    size_t count = is_small_run ? 5000 : 6000000;
    float *terms = test_memory(count * sizeof *terms), totals[2];
    for (size_t i = 0; i < count; i++)
        terms[i] = random_between(0, 1);
    terms[count - 2] = INFINITY;
    const float *sums = scan_floats(terms, count, false);
    EXPECT_BYTES(sums, scan_floats(terms, count, true), count * sizeof *sums);
    double exact = 0, worst = 0;
    for (size_t i = 0; i < count - 2; i++) {
        exact += terms[i];
        worst = fmax(worst, fabs(sums[i] / exact - 1));
    }
    EXPECT_BETWEEN(worst, 0, 2e-6);
    CU_ASSERT(isinf(sums[count - 1]));
    for (int i = 0; i < 2; i++)
        MUST(clade_reduce(clade_immediate(device),
                          &(clade_reduce_desc){.input = clade_host_array(CLADE_F32, terms, count - 2),
                                               .output = clade_host_array(CLADE_F32, totals + i, 1)}));
    EXPECT_BYTES(totals, totals + 1, sizeof *totals);
    EXPECT_NEAR(totals[0] / exact, 1, 5e-7);
}

static void known_faults_of_other_libraries_are_absent() {
    clade_recorder *now = clade_immediate(device);
    float nans[10], maximum = 0, key = 0;
    for (size_t i = 0; i < COUNT_OF(nans); i++)
        nans[i] = NAN;
    MUST(clade_reduce(now, &(clade_reduce_desc){clade_host_array(CLADE_F32, nans, 10),
                                                clade_host_array(CLADE_F32, &maximum, 1),
                                                .operation = CLADE_MAX}));
    CU_ASSERT(isnan(maximum));

    uint32_t runs = 7, keys[3] = {}, lengths[3] = {};
    clade_run_length_desc desc = {clade_host_array(CLADE_F32, nans, 1), clade_host_array(CLADE_F32, &key, 1),
                                  clade_host_array(CLADE_U32, lengths, 3),
                                  clade_host_array(CLADE_U32, &runs, 1)};
    MUST(clade_run_length(now, &desc));
    CU_ASSERT(runs == 1 && lengths[0] == 1 && isnan(key));
    runs = 7;
    desc.input.count = 0;
    MUST(clade_run_length(now, &desc));
    CU_ASSERT_EQUAL(runs, 0);
    desc.input = clade_device_array(CLADE_U32, test_buffer((uint32_t[]){1, 1, 2, 2}, 16), 1, 3);
    desc.output = clade_host_array(CLADE_U32, keys, 3);
    MUST(clade_run_length(now, &desc));
    EXPECT_WORDS(((uint32_t[]){runs, keys[0], lengths[0], keys[1], lengths[1]}), 2, 1, 1, 2, 2);
}

CU_TestInfo fold_tests[] = {
    TEST(scans_and_reductions_match_a_plain_loop),
    TEST(run_lengths_match_a_plain_loop),
    TEST(tiles_that_wait_in_vain_give_the_same_results),
    TEST(launches_that_clean_up_give_the_same_results),
    TEST(long_float_sums_stay_accurate_and_repeat),
    TEST(known_faults_of_other_libraries_are_absent),
    CU_TEST_INFO_NULL,
};
