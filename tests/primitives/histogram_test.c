#include "support/sorted.h"

#include <float.h>
#include <math.h>
#include <string.h>

__extension__ typedef __int128 wide;

static wide as_wide(clade_type type, clade_scalar key) {
    return type == CLADE_I32 ? (wide)key.i32 : type == CLADE_I64 ? (wide)key.i64 : (wide)key.u64;
}

static size_t random_bins(size_t trial_number) {
    return trial_number == 0 && !is_small_run ? CLADE_MAX_BINS : 1 + random_size(is_small_run ? 9000 : 40000);
}

static void run_histogram(trial run, clade_histogram_desc desc, const fenced_array *counts) {
    desc.counts = counts->array;
    MUST(clade_histogram(run.recorder, &desc));
    finish_trial(run, true);
    memset(counts->expected, 0, counts->array.count * sizeof(uint32_t));
}

static void integers_fall_in_exactly_their_even_bins() {
    const clade_type types[] = {CLADE_I32, CLADE_U64, CLADE_U32, CLADE_I64};
    for (size_t i = 0; i < trial_count() * (is_small_run ? 2 : 12); i++) {
        trial run = random_trial();
        clade_type type = types[i % COUNT_OF(types)];
        size_t count = 1 + random_size(longest_trial()), bins = random_bins(i);
        fenced_array input = random_array(run, (clade_array){.type = type, .count = count});
        fenced_array counts = random_array(run, (clade_array){.type = CLADE_U32, .count = bins});
        clade_scalar a = key_in(&input, random_below(count)), b = key_in(&input, random_below(count));
        size_t live = maybe_limit(&input);
        int order = compare_keys(type, a, b);
        clade_histogram_desc desc = {input.array, .lower = order < 0 ? a : b, .upper = order < 0 ? b : a,
                                     .includes_upper = order == 0 || random_below(2)};
        run_histogram(run, desc, &counts);
        wide width = as_wide(type, desc.upper) - as_wide(type, desc.lower) + desc.includes_upper;
        for (size_t k = 0; k < live; k++) {
            wide offset = as_wide(type, key_in(&input, k)) - as_wide(type, desc.lower);
            if (offset >= 0 && offset < width)
                ((uint32_t *)counts.expected)[offset * bins / width]++;
        }
        expect_array(&counts);
        end_test();
    }
}

/* Whole numbers on and between edges that are whole numbers too. */
static void floats_on_an_edge_fall_in_the_bin_above() {
    for (size_t i = 0; i < 2 * trial_count(); i++) {
        trial run = random_trial();
        clade_type type = i % 2 && clade_device_get_info(device)->has_f64 ? CLADE_F64 : CLADE_F32;
        int64_t width = 1 + (int64_t)random_below(50), bins = 1 + (int64_t)random_below(300),
                lower = -(int64_t)random_below(100), span = width * bins;
        fenced_array input = random_array(run, (clade_array){.type = type, .count = trial_length(i / 2)});
        fenced_array counts = random_array(run, (clade_array){.type = CLADE_U32, .count = (size_t)bins});
        uint32_t *expected = test_memory((size_t)bins * sizeof *expected);
        bool includes_upper = random_below(2);
        for (size_t k = 0; k < input.array.count; k++) {
            int64_t offset = (int64_t)random_below((size_t)span + 4) - 2;
            clade_scalar key = offset >= -1        ? key_of_number(type, lower + offset)
                               : type == CLADE_F32 ? (clade_scalar){.f32 = NAN}
                                                   : (clade_scalar){.f64 = -NAN};
            memcpy(input.expected + k * input.element_size, &key, input.element_size);
            if (offset >= 0 && offset < span + includes_upper)
                expected[offset / width - (offset == span)]++;
        }
        upload_expected(&input);
        run_histogram(run,
                      (clade_histogram_desc){input.array, .lower = key_of_number(type, lower),
                                             .upper = key_of_number(type, lower + span),
                                             .includes_upper = includes_upper},
                      &counts);
        memcpy(counts.expected, expected, (size_t)bins * sizeof *expected);
        expect_array(&counts);
        end_test();
    }
}

static bool holds(clade_type type, clade_scalar a, clade_comparison comparison, clade_scalar b) {
    return key_satisfies(type, a, comparison, b, b);
}

/* Edges are keys of the input, so that many lie on one. */
static fenced_array random_edges(trial run, const fenced_array *input, size_t bins) {
    sort_items edges = random_items(run, (sort_variant){.key = input->array.type}, bins + 1);
    for (size_t i = 0; i <= bins; i++) {
        copy_expected(&edges.keys, i, input, random_below(input->array.count));
        if (key_is_nan(input->array.type, key_in(&edges.keys, i)))
            memset(edges.keys.expected + i * input->element_size, 0, input->element_size);
    }
    expect_sorted(&edges, 0, bins + 1);
    upload_expected(&edges.keys);
    return edges.keys;
}

static void keys_fall_between_their_edges() {
    const clade_type types[] = {CLADE_F32, CLADE_I64, CLADE_F64, CLADE_U32};
    for (size_t i = 0; i < trial_count() * (is_small_run ? 1 : 4); i++) {
        trial run = random_trial();
        clade_type type = types[i % COUNT_OF(types)];
        size_t bins = random_bins(i);
        fenced_array input =
            random_array(run, (clade_array){.type = type, .count = 1 + random_size(longest_trial())});
        fenced_array edges = random_edges(run, &input, bins),
                     counts = random_array(run, (clade_array){.type = CLADE_U32, .count = bins});
        size_t live = maybe_limit(&input);
        bool includes_upper = random_below(2);
        run_histogram(
            run, (clade_histogram_desc){input.array, .edges = edges.array, .includes_upper = includes_upper},
            &counts);
        for (size_t k = 0; k < live; k++) {
            clade_scalar key = key_in(&input, k);
            size_t bin = 0;
            for (size_t step = CLADE_MAX_BINS; step > 0; step /= 2)
                bin += bin + step < bins && holds(type, key_in(&edges, bin + step), CLADE_LESS_EQUAL, key)
                           ? step
                           : 0;
            ((uint32_t *)counts.expected)[bin] +=
                holds(type, key, CLADE_GREATER_EQUAL, key_in(&edges, 0)) &&
                holds(type, key, includes_upper ? CLADE_LESS_EQUAL : CLADE_LESS, key_in(&edges, bins));
        }
        expect_array(&counts);
        end_test();
    }
}

static void known_faults_of_other_libraries_are_absent() {
    uint32_t small[] = {0, 1, 2, 5, 6, 11, 12}, counts[100], expected[100] = {[0] = 1, [50] = 1, [99] = 1};
    MUST(clade_histogram(clade_immediate(device),
                         &(clade_histogram_desc){clade_host_array(CLADE_U32, small, 7),
                                                 clade_host_array(CLADE_U32, counts, 7), .upper.u32 = 12}));
    EXPECT_WORDS(counts, 2, 1, 1, 1, 0, 0, 1);
    int32_t ends[] = {INT32_MIN, 0, INT32_MAX - 1};
    MUST(clade_histogram(clade_immediate(device),
                         &(clade_histogram_desc){clade_host_array(CLADE_I32, ends, 3),
                                                 clade_host_array(CLADE_U32, counts, 100),
                                                 .lower.i32 = INT32_MIN, .upper.i32 = INT32_MAX}));
    EXPECT_BYTES(counts, expected, sizeof counts);
    uint64_t halves[] = {0, INT64_MAX, 1ULL << 63, UINT64_MAX, UINT64_MAX};
    MUST(clade_histogram(clade_immediate(device),
                         &(clade_histogram_desc){clade_host_array(CLADE_U64, halves, 5),
                                                 clade_host_array(CLADE_U32, counts, 2),
                                                 .upper.u64 = UINT64_MAX, .includes_upper = true}));
    EXPECT_WORDS(counts, 2, 3);
}

/* Bins per unit are then a denormal, which many devices take for 0. */
static void the_widest_range_of_floats_has_its_bins() {
    float keys[] = {-3e38f, -1e38f, 1e38f, 2e38f, 3e38f};
    uint32_t counts[2];
    MUST(clade_histogram(clade_immediate(device),
                         &(clade_histogram_desc){clade_host_array(CLADE_F32, keys, 5),
                                                 clade_host_array(CLADE_U32, counts, 2),
                                                 .lower.f32 = -FLT_MAX, .upper.f32 = FLT_MAX}));
    EXPECT_WORDS(counts, 2, 3);
}

static void bad_bins_are_refused() {
    float keys[] = {1, 3, 2};
    uint32_t counts[] = {7, 7};
    clade_recorder *now = clade_immediate(device);
    clade_histogram_desc desc = {.input = clade_host_array(CLADE_F32, keys, 3),
                                 .counts = clade_host_array(CLADE_U32, counts, 2)};
    REFUSED(clade_histogram(now, &desc), CLADE_ERROR_INVALID, "lower must be below upper");
    desc.upper.f32 = INFINITY;
    REFUSED(clade_histogram(now, &desc), CLADE_ERROR_INVALID, "must be finite");
    desc.upper.f32 = NAN;
    REFUSED(clade_histogram(now, &desc), CLADE_ERROR_INVALID, "must be finite");
    desc.edges = desc.input;
    REFUSED(clade_histogram(now, &desc), CLADE_ERROR_INVALID, "edges: number 2");
    desc.edges.count = 2;
    REFUSED(clade_histogram(now, &desc), CLADE_ERROR_INVALID, "edges must have 3");
    desc.counts.count = 0;
    REFUSED(clade_histogram(now, &desc), CLADE_ERROR_INVALID, "at least one bin");
    desc.counts.count = CLADE_MAX_BINS + 1;
    REFUSED(clade_histogram(now, &desc), CLADE_ERROR_LIMIT, "1048576");
    EXPECT_WORDS(counts, 7, 7);
}

CU_TestInfo histogram_tests[] = {
    TEST(integers_fall_in_exactly_their_even_bins),
    TEST(floats_on_an_edge_fall_in_the_bin_above),
    TEST(keys_fall_between_their_edges),
    TEST(known_faults_of_other_libraries_are_absent),
    TEST(the_widest_range_of_floats_has_its_bins),
    TEST(bad_bins_are_refused),
    CU_TEST_INFO_NULL,
};
