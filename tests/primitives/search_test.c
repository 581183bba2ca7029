/* Bounds and top-k, which both answer questions about the sorted order. */
#include "runtime/device.h"
#include "support/sorted.h"

#include <string.h>

static void check_bounds(size_t most_elements) {
    for (size_t i = 0; i < sort_variant_count() * trial_count() / 2; i++) {
        trial run = random_trial();
        sort_variant kind = sort_variant_at(i);
        kind.value = CLADE_NONE;
        bool upper = i % sort_variant_count() % 3 == 0;
        sort_items sorted = random_items(run, kind, random_size(most_elements)),
                   needles = random_items(run, kind, random_size(600));
        fenced_array output =
            random_array(run, (clade_array){.type = CLADE_U32, .count = needles.keys.array.count});
        for (size_t k = 0; k < needles.keys.array.count && sorted.keys.array.count > 0; k += 2)
            copy_expected(&needles.keys, k, &sorted.keys, random_below(sorted.keys.array.count));
        size_t live = maybe_limit(&sorted.keys), live_needles = maybe_limit(&needles.keys);
        expect_sorted(&sorted, 0, live);
        upload_expected(&sorted.keys);
        upload_expected(&needles.keys);
        MUST(
            clade_bound(run.recorder, &(clade_bound_desc){sorted.keys.array, needles.keys.array, output.array,
                                                          upper, .descending = kind.descending}));
        finish_trial(run, true);
        for (size_t k = 0; k < live_needles; k++) {
            uint32_t before = 0;
            while (before < live &&
                   compare_keys(kind.key, key_in(&sorted.keys, before), key_in(&needles.keys, k)) *
                           (kind.descending ? -1 : 1) <
                       upper)
                before++;
            ((uint32_t *)output.expected)[k] = before;
        }
        expect_array(&output);
        end_test();
    }
}

static void bounds_count_what_goes_before_each_needle() {
    check_bounds(longest_trial() / 10);
}

/* Only many needles get one, unless the tuning says otherwise. */
static void an_index_gives_the_same_bounds() {
    cld_tuning usual = device->tuning;
    device->tuning.indexed_needles = 0;
    check_bounds(5000);
    device->tuning = usual;
}

static void a_full_device_does_without_the_index() {
    enum {
        COUNT = 1000
    };
    uint32_t *ramp = test_memory(COUNT * sizeof *ramp);
    for (uint32_t i = 0; i < COUNT; i++)
        ramp[i] = i;
    switch_device((clade_device_desc){.memory_limit = COUNT * sizeof *ramp * 2});
    device->tuning.indexed_needles = 0;
    clade_array keys = clade_device_array(CLADE_U32, test_buffer(ramp, COUNT * sizeof *ramp), 0, COUNT),
                output = clade_device_array(CLADE_U32, test_buffer(nullptr, COUNT * sizeof *ramp), 0, COUNT);
    MUST(clade_bound(clade_immediate(device), &(clade_bound_desc){keys, keys, output}));
    EXPECT_BYTES(read_back(output.buffer), ramp, COUNT * sizeof *ramp);
}

static void bounds_follow_the_given_order() {
    int32_t sorted[] = {1, -2, 2, -5}, needles[] = {2, -9, 0};
    uint32_t output[3];
    MUST(clade_bound(clade_immediate(device), &(clade_bound_desc){clade_host_array(CLADE_I32, sorted, 4),
                                                                  clade_host_array(CLADE_I32, needles, 3),
                                                                  clade_host_array(CLADE_U32, output, 3),
                                                                  true, .before.code = "abs(a) < abs(b)"}));
    EXPECT_WORDS(output, 3, 4, 0);
}

static void check_top_k(sort_variant kind, size_t count, bool gives_indices) {
    trial run = random_trial();
    size_t k = random_below(8) ? random_size(count) : count;
    sort_items items = random_items(run, kind, count), top = random_items(run, kind, k);
    size_t live = maybe_limit(&items.keys);
    clade_top_k_desc desc = {items.keys.array, top.keys.array, items.values.array, top.values.array,
                             .descending = kind.descending};
    if (gives_indices)
        desc = (clade_top_k_desc){items.keys.array, top.keys.array, .indices = top.values.array,
                                  .descending = kind.descending};
    MUST(clade_top_k(run.recorder, &desc));
    finish_trial(run, true);
    expect_array(&items.keys);
    for (uint32_t i = 0; i < live && gives_indices; i++)
        ((uint32_t *)items.values.expected)[i] = i;
    expect_sorted(&items, 0, live);
    for (size_t i = 0; i < k && i < live; i++) {
        copy_expected(&top.keys, i, &items.keys, i);
        if (kind.value)
            copy_expected(&top.values, i, &items.values, i);
    }
    visit_items(&top, expect_array);
    end_test();
}

static void top_k_is_the_start_of_a_stable_sort() {
    const size_t variants[] = {0, 1, 2, 4, 8};
    for (size_t v = 0; v < (is_small_run ? 2 : COUNT_OF(variants)); v++)
        for (size_t i = 0; i < trial_count() * (is_small_run ? 1 : 2); i++)
            check_top_k(sort_variant_at(variants[v]), trial_length(i), variants[v] == 1);
}

CU_TestInfo search_tests[] = {
    TEST(bounds_count_what_goes_before_each_needle), TEST(an_index_gives_the_same_bounds),
    TEST(a_full_device_does_without_the_index),      TEST(bounds_follow_the_given_order),
    TEST(top_k_is_the_start_of_a_stable_sort),       CU_TEST_INFO_NULL,
};
