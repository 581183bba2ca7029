#include "support/arrays.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct variant {
    clade_type key, field, value;
    bool descending;
} variant;

/* Every key type, direction, value size and record layout, without compiling every combination. */
static const variant variants[] = {
    {CLADE_U32, CLADE_NONE, CLADE_NONE, false}, {CLADE_U64, CLADE_NONE, CLADE_U32, false},
    {CLADE_F32, CLADE_NONE, CLADE_U64, true},   {CLADE_U32, CLADE_NONE, CLADE_U32, true},
    {CLADE_I32, CLADE_U32, CLADE_NONE, false},  {CLADE_I64, CLADE_NONE, CLADE_NONE, true},
    {CLADE_F64, CLADE_F32, CLADE_F64, false},   {CLADE_F32, CLADE_I64, CLADE_NONE, false},
    {CLADE_U64, CLADE_NONE, CLADE_NONE, false},
};

static size_t variant_count(void) {
    return is_small_run ? 2 : COUNT_OF(variants);
}

typedef struct items {
    fenced_array keys, values;
} items;

static items random_items(trial run, variant kind, size_t count) {
    items made = {
        .keys = random_array(run, (clade_array){.type = kind.key, .value_type = kind.field, .count = count})};
    if (kind.value != CLADE_NONE)
        made.values = random_array(run, (clade_array){.type = kind.value, .count = count});
    return made;
}

typedef struct ranked {
    clade_scalar key;
    size_t index;
    variant kind;
} ranked;

static int compare_ranked(const void *left, const void *right) {
    const ranked *a = left, *b = right;
    int order = compare_keys(a->kind.key, a->key, b->key) * (a->kind.descending ? -1 : 1);
    return order ? order : a->index < b->index ? -1 : 1;
}

static void permute(const fenced_array *fenced, const ranked *order, size_t count) {
    size_t size = fenced->element_size;
    if (size == 0)
        return;
    const char *before = test_copy(fenced->expected, count * size);
    for (size_t i = 0; i < count; i++)
        memcpy(fenced->expected + i * size, before + order[i].index * size, size);
}

static void expect_sorted(const items *data, variant kind, size_t count) {
    ranked *order = test_memory(count * sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = (ranked){key_in(&data->keys, i), i, kind};
    qsort(order, count, sizeof *order, compare_ranked);
    permute(&data->keys, order, count);
    permute(&data->values, order, count);
}

static void visit(const items *data, void (*action)(const fenced_array *fenced)) {
    action(&data->keys);
    if (data->values.element_size > 0)
        action(&data->values);
}

static void sorts_match_a_stable_reference(void) {
    for (size_t i = 0; i < variant_count() * trial_count(); i++) {
        variant kind = variants[i % variant_count()];
        trial run = random_trial();
        items data =
            random_items(run, kind, i < variant_count() ? longest_trial() - i : random_size(longest_trial()));
        size_t live = maybe_limit(&data.keys);
        MUST(clade_sort(run.recorder, &(clade_sort_desc){data.keys.array, data.values.array, kind.descending,
                                                         i % 2 ? CLADE_SORT_MERGE : CLADE_SORT_AUTO}));
        finish_trial(run, i % 3 == 0);
        expect_sorted(&data, kind, live);
        visit(&data, expect_array);
        end_test();
    }
}

/* Sorts a merge's input, and appends it to the expected output. */
static size_t prepare_run(items *run, variant kind, const items *output, size_t place) {
    size_t live = maybe_limit(&run->keys), key_size = run->keys.element_size,
           value_size = run->values.element_size;
    expect_sorted(run, kind, live);
    visit(run, upload_expected);
    memcpy(output->keys.expected + place * key_size, run->keys.expected, live * key_size);
    if (output->values.expected && run->values.expected)
        memcpy(output->values.expected + place * value_size, run->values.expected, live * value_size);
    return place + live;
}

static void merges_match_a_stable_reference(void) {
    for (size_t i = 0; i < variant_count() * trial_count(); i++) {
        variant kind = variants[i % variant_count()];
        trial run = random_trial();
        items a = random_items(run, kind, i == 3 ? 0 : random_size(longest_trial() / 2));
        items b = random_items(run, kind, i == 4 ? 0 : random_size(longest_trial() / 2));
        items output = random_items(run, kind, a.keys.array.count + b.keys.array.count + random_below(3));
        size_t total = prepare_run(&b, kind, &output, prepare_run(&a, kind, &output, 0));
        MUST(clade_merge(run.recorder,
                         &(clade_merge_desc){a.keys.array, b.keys.array, a.values.array, b.values.array,
                                             output.keys.array, output.values.array, kind.descending}));
        finish_trial(run, true);
        expect_sorted(&output, kind, total);
        visit(&output, expect_array);
        visit(&a, expect_array);
        end_test();
    }
}

static void a_merge_of_unsorted_input_stays_inside_its_arrays(void) {
    trial run = {clade_immediate(device), false};
    size_t count = longest_trial();
    uint32_t *keys = test_memory(count * sizeof *keys);
    generate_keys(CLADE_U32, KEYS_UNIFORM, seed, keys, count);
    clade_array input = clade_device_array(CLADE_U32, test_buffer(keys, count * sizeof *keys), 0, count),
                half = input;
    half.count /= 2;
    fenced_array output = random_array(run, (clade_array){.type = CLADE_U32, .count = count + half.count});
    MUST(clade_merge(run.recorder, &(clade_merge_desc){.a = input, .b = half, .output = output.array}));
    MUST(clade_buffer_read(output.array.buffer, output.array.first * 4, output.expected,
                           output.array.count * 4));
    expect_array(&output);
}

static void expect_reversed_keys_sorted(size_t count) {
    uint32_t *keys = test_memory(count * sizeof *keys), *expected = test_memory(count * sizeof *keys);
    for (size_t i = 0; i < count; i++)
        keys[count - 1 - i] = expected[i] = (uint32_t)i;
    MUST(clade_sort(clade_immediate(device),
                    &(clade_sort_desc){.keys = clade_host_array(CLADE_U32, keys, count)}));
    EXPECT_BYTES(keys, expected, count * sizeof *keys);
}

/* A tile is a power of two times an odd number of items, in every profile. */
static void lengths_around_one_two_and_three_tiles_sort(void) {
    for (size_t items_each = 1; items_each <= (is_small_run ? 1 : 23); items_each += 2)
        for (size_t tile = 32 * items_each; tile <= (is_small_run ? 64 : 16384); tile *= 2)
            for (size_t count = tile - 1; count <= tile + 1; count++)
                expect_reversed_keys_sorted(count);
    for (size_t count = 0; count < 20; count++)
        expect_reversed_keys_sorted(count);
    expect_reversed_keys_sorted(1000);
}

static void known_faults_of_other_sorts_are_absent(void) {
    clade_recorder *now = clade_immediate(device);
    uint32_t keys[] = {1, 2, 1, 2}, values[] = {0, 1, 2, 3};
    MUST(clade_sort(now, &(clade_sort_desc){.keys = clade_host_array(CLADE_U32, keys, 4),
                                            .values = clade_host_array(CLADE_U32, values, 4),
                                            .descending = true}));
    EXPECT_WORDS(values, 1, 3, 0, 2);

    clade_buffer *buffer = test_buffer((uint32_t[]){9, 8, 7, 6}, 16);
    MUST(clade_sort(now, &(clade_sort_desc){.keys = clade_device_array(CLADE_U32, buffer, 2, 2)}));
    EXPECT_WORDS(read_back(buffer), 9, 8, 6, 7);

    float floats[] = {3, -NAN, 1, 0.0f, INFINITY, -0.0f, 2, -INFINITY};
    MUST(clade_sort(now, &(clade_sort_desc){.keys = clade_host_array(CLADE_F32, floats, COUNT_OF(floats))}));
    EXPECT_BYTES(floats, ((float[]){-INFINITY, -0.0f, 0.0f, 1, 2, 3, INFINITY, -NAN}), sizeof floats);
}

CU_TestInfo sort_tests[] = {
    TEST(sorts_match_a_stable_reference),
    TEST(merges_match_a_stable_reference),
    TEST(a_merge_of_unsorted_input_stays_inside_its_arrays),
    TEST(lengths_around_one_two_and_three_tiles_sort),
    TEST(known_faults_of_other_sorts_are_absent),
    CU_TEST_INFO_NULL,
};
