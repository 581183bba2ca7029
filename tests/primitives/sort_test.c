#include "runtime/device.h"
#include "support/sorted.h"

#include <math.h>
#include <string.h>

static void try_sort(sort_variant kind, size_t count, clade_sort_algorithm algorithm) {
    trial run = random_trial();
    sort_items items = random_items(run, kind, count);
    size_t live = maybe_limit(&items.keys);
    clade_sort_desc desc = describe_sort(&items, algorithm);
    MUST(clade_sort(run.recorder, &desc));
    finish_trial(run, random_below(3) == 0);
    expect_sorted(&items, 0, live);
    visit_items(&items, expect_array);
    end_test();
}

static void sorts_match_a_stable_reference() {
    for (size_t variant = 0; variant < sort_variant_count(); variant++)
        for (size_t i = 0; i < trial_count(); i++)
            for (clade_sort_algorithm algorithm = CLADE_SORT_MERGE; algorithm <= CLADE_SORT_RADIX;
                 algorithm++)
                try_sort(sort_variant_at(variant),
                         i == 0 ? longest_trial() - variant : random_size(longest_trial()), algorithm);
}

static void long_sorts_match_a_stable_reference() {
    for (size_t variant = 0; variant < 2; variant++)
        for (clade_sort_algorithm algorithm = CLADE_SORT_AUTO; algorithm <= CLADE_SORT_MERGE; algorithm++)
            try_sort(sort_variant_at(variant), is_small_run ? 1100 : 2200000, algorithm);
}

/* Only long sorts do so, unless the tuning says otherwise. */
static void four_runs_merge_at_once() {
    cld_tuning usual = device->tuning;
    device->tuning.short_merge_count = device->tuning.four_runs_count = 0;
    for (size_t i = 0; i < trial_count(); i++)
        try_sort(sort_variant_at(1), i == 0 ? longest_trial() : random_size(longest_trial()),
                 CLADE_SORT_MERGE);
    device->tuning = usual;
}

static void only_the_bits_of_the_range_count() {
    const sort_variant kinds[] = {
        {.key = CLADE_U32, .first_bit = 21, .bit_count = 3},
        {.key = CLADE_U64, .value = CLADE_U32, .descending = true, .first_bit = 5, .bit_count = 37},
        {.key = CLADE_U64, .first_bit = 47},
    };
    for (size_t i = 0; i < (is_small_run ? 1 : 4 * COUNT_OF(kinds)); i++) {
        try_sort(kinds[i % COUNT_OF(kinds)], longest_trial() / 2 + i, CLADE_SORT_RADIX);
        try_sort(kinds[i % COUNT_OF(kinds)], random_size(longest_trial()), CLADE_SORT_MERGE);
    }
    int32_t keys[] = {0x100, -1, 0x0ff, INT32_MIN, 0};
    MUST(clade_sort(clade_immediate(device),
                    &(clade_sort_desc){.keys = clade_host_array(CLADE_I32, keys, 5), .first_bit = 8}));
    EXPECT_BYTES(keys, ((int32_t[]){INT32_MIN, -1, 0x0ff, 0, 0x100}), sizeof keys);
}

static void indices_say_where_each_key_came_from() {
    for (size_t i = 0; i < trial_count(); i++) {
        trial run = random_trial();
        sort_items items = random_items(run, sort_variant_at(1), i == 0 ? 1 : random_size(longest_trial()));
        size_t live = maybe_limit(&items.keys);
        MUST(clade_sort(run.recorder,
                        &(clade_sort_desc){.keys = items.keys.array, .indices = items.values.array}));
        finish_trial(run, false);
        for (uint32_t index = 0; index < live; index++)
            memcpy(items.values.expected + index * sizeof index, &index, sizeof index);
        expect_sorted(&items, 0, live);
        visit_items(&items, expect_array);
        end_test();
    }
}

static size_t scratch_size_of(clade_sort_desc desc) {
    size_t size = 0;
    MUST(clade_sort_scratch_size(device, &desc, &size));
    return size;
}

static void scratch_is_at_most_a_tenth_more_than_the_data() {
    const clade_device_info *info = clade_device_get_info(device);
    bool is_narrow = info->max_workgroup_size < 256;
    for (size_t variant = 0; variant < sort_variant_count(); variant++) {
        sort_variant kind = sort_variant_at(variant);
        for (size_t count = 2; count <= CLADE_MAX_COUNT; count += count / 2) {
            clade_sort_desc desc = {.keys = {.type = kind.key, .value_type = kind.field, .count = count},
                                    .values = {.type = kind.value, .count = count}};
            /* The narrow tiles of a small device take more, but only for arrays that it cannot hold. */
            if (is_narrow && count * clade_element_size(desc.keys) > info->max_buffer_size)
                break;
            double data = (double)(count * (clade_element_size(desc.keys) + clade_element_size(desc.values)));
            EXPECT_BETWEEN((double)scratch_size_of(desc), data, 1.1 * data + (16 << 20));
            desc.segments = (clade_array){.type = CLADE_U32, .count = 2};
            if (info->profile != CLADE_PROFILE_MINIMAL)
                EXPECT_BETWEEN((double)scratch_size_of(desc), data, 1.1 * data + (16 << 20));
        }
    }
}

static clade_status sort_twice_within(size_t memory_limit, size_t count) {
    clade_device *limited;
    clade_buffer *buffer = nullptr;
    MUST(clade_device_create(&(clade_device_desc){.memory_limit = memory_limit}, &limited));
    clade_status status = clade_buffer_create(limited, &(clade_buffer_desc){.size = 4 * count}, &buffer);
    for (int i = 0; i < 2 && status == CLADE_OK; i++)
        status = clade_sort(clade_immediate(limited),
                            &(clade_sort_desc){.keys = clade_device_array(CLADE_U32, buffer, 0, count)});
    clade_buffer_release(buffer);
    clade_device_release(limited);
    return status;
}

static void the_stated_scratch_is_all_that_sorts_take() {
    size_t count = is_small_run ? 600 : 600000;
    size_t scratch = scratch_size_of((clade_sort_desc){.keys = {.type = CLADE_U32, .count = count}});
    MUST(sort_twice_within(4 * count + scratch, count));
    REFUSED(sort_twice_within(4 * count + scratch / 10 * 9, count), CLADE_ERROR_OUT_OF_MEMORY, "scratch");
}

static void contradicting_options_are_refused() {
    clade_recorder *now = clade_immediate(device);
    uint32_t words[] = {3, 1, 2, 0, 0, 0, 0, 0, 0};
    clade_array keys = clade_host_array(CLADE_U32, words, 3),
                values = clade_host_array(CLADE_U32, words + 3, 3);
    REFUSED(clade_sort(now, &(clade_sort_desc){.keys = keys, .first_bit = 32}), CLADE_ERROR_INVALID,
            "reach past a key of 32 bits");
    REFUSED(clade_sort(now, &(clade_sort_desc){.keys = keys, .first_bit = 8, .bit_count = 25}),
            CLADE_ERROR_INVALID, "bit_count 25");
    REFUSED(clade_sort(now, &(clade_sort_desc){.keys = keys,
                                               .values = values,
                                               .indices = clade_host_array(CLADE_U32, words + 6, 3)}),
            CLADE_ERROR_INVALID, "only one of them");
    REFUSED(clade_sort(
                now, &(clade_sort_desc){.keys = keys, .indices = clade_host_array(CLADE_F32, words + 6, 3)}),
            CLADE_ERROR_INVALID, "indices is CLADE_F32");
    size_t size;
    REFUSED(clade_sort_scratch_size(
                device, &(clade_sort_desc){.keys = {.type = CLADE_U32, .count = 1ULL << 32}}, &size),
            CLADE_ERROR_LIMIT, "4294967295");
    EXPECT_WORDS(words, 3, 1, 2, 0, 0, 0, 0, 0, 0);
}

static void expect_reversed_keys_sorted(size_t count, clade_sort_algorithm algorithm) {
    uint32_t *keys = test_memory(count * sizeof *keys), *expected = test_memory(count * sizeof *keys);
    for (size_t i = 0; i < count; i++)
        keys[count - 1 - i] = expected[i] = (uint32_t)i;
    MUST(clade_sort(
        clade_immediate(device),
        &(clade_sort_desc){.keys = clade_host_array(CLADE_U32, keys, count), .algorithm = algorithm}));
    EXPECT_BYTES(keys, expected, count * sizeof *keys);
}

/* A tile is a power of two times a few items, in every profile. */
static void lengths_around_one_two_and_three_tiles_sort() {
    for (clade_sort_algorithm algorithm = CLADE_SORT_MERGE; algorithm <= CLADE_SORT_RADIX; algorithm++) {
        for (size_t items_each = is_small_run ? 3 : 1; items_each <= (is_small_run ? 3 : 23); items_each += 2)
            for (size_t tile = 32 * items_each; tile <= (is_small_run ? 192 : 20000); tile *= 2)
                for (size_t count = tile - 1; count <= tile + 1; count++)
                    expect_reversed_keys_sorted(count, algorithm);
        for (size_t count = 0; count < (is_small_run ? 4 : 20); count++)
            expect_reversed_keys_sorted(count, algorithm);
        expect_reversed_keys_sorted(1000, algorithm);
    }
}

static void expect_no_known_fault(clade_sort_algorithm algorithm) {
    clade_recorder *now = clade_immediate(device);
    uint32_t keys[] = {1, 2, 1, 2}, values[] = {0, 1, 2, 3};
    MUST(clade_sort(now, &(clade_sort_desc){.algorithm = algorithm,
                                            .keys = clade_host_array(CLADE_U32, keys, 4),
                                            .values = clade_host_array(CLADE_U32, values, 4),
                                            .descending = true}));
    EXPECT_WORDS(values, 1, 3, 0, 2);

    clade_buffer *buffer = test_buffer((uint32_t[]){9, 8, 7, 6}, 16);
    MUST(clade_sort(now, &(clade_sort_desc){.algorithm = algorithm,
                                            .keys = clade_device_array(CLADE_U32, buffer, 2, 2)}));
    EXPECT_WORDS(read_back(buffer), 9, 8, 6, 7);

    float floats[] = {3, -NAN, 1, 0.0f, INFINITY, -0.0f, 2, -INFINITY};
    MUST(clade_sort(now, &(clade_sort_desc){.algorithm = algorithm,
                                            .keys = clade_host_array(CLADE_F32, floats, COUNT_OF(floats))}));
    EXPECT_BYTES(floats, ((float[]){-INFINITY, -0.0f, 0.0f, 1, 2, 3, INFINITY, -NAN}), sizeof floats);
}

static void known_faults_of_other_sorts_are_absent() {
    expect_no_known_fault(CLADE_SORT_AUTO);
    expect_no_known_fault(CLADE_SORT_RADIX);
}

CU_TestInfo sort_tests[] = {
    TEST(sorts_match_a_stable_reference),
    TEST(long_sorts_match_a_stable_reference),
    TEST(four_runs_merge_at_once),
    TEST(only_the_bits_of_the_range_count),
    TEST(indices_say_where_each_key_came_from),
    TEST(scratch_is_at_most_a_tenth_more_than_the_data),
    TEST(the_stated_scratch_is_all_that_sorts_take),
    TEST(contradicting_options_are_refused),
    TEST(lengths_around_one_two_and_three_tiles_sort),
    TEST(known_faults_of_other_sorts_are_absent),
    CU_TEST_INFO_NULL,
};
