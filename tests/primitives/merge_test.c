#include "support/sorted.h"

#include <string.h>

/* Sorts a merge's input, and appends it to the expected output. */
static size_t prepare_run(sort_items *run, const sort_items *output, size_t place) {
    size_t live = maybe_limit(&run->keys), key_size = run->keys.element_size,
           value_size = run->values.element_size;
    expect_merged(run, live);
    visit_items(run, upload_expected);
    memcpy(output->keys.expected + place * key_size, run->keys.expected, live * key_size);
    if (output->values.expected && run->values.expected)
        memcpy(output->values.expected + place * value_size, run->values.expected, live * value_size);
    return place + live;
}

static void merges_match_a_stable_reference() {
    for (size_t i = 0; i < sort_variant_count() * trial_count(); i++) {
        sort_variant kind = sort_variant_at(i);
        trial run = random_trial();
        sort_items a = random_items(run, kind, i == 3 ? 0 : random_size(longest_trial() / 2));
        sort_items b = random_items(run, kind, i == 4 ? 0 : random_size(longest_trial() / 2));
        sort_items output =
            random_items(run, kind, a.keys.array.count + b.keys.array.count + random_below(3));
        size_t total = prepare_run(&b, &output, prepare_run(&a, &output, 0));
        MUST(clade_merge(run.recorder, &(clade_merge_desc){.a = a.keys.array,
                                                           .b = b.keys.array,
                                                           .a_values = a.values.array,
                                                           .b_values = b.values.array,
                                                           .output = output.keys.array,
                                                           .output_values = output.values.array,
                                                           .descending = kind.descending}));
        finish_trial(run, true);
        expect_merged(&output, total);
        visit_items(&output, expect_array);
        visit_items(&a, expect_array);
        end_test();
    }
}

static void a_merge_of_unsorted_input_stays_inside_its_arrays() {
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

CU_TestInfo merge_tests[] = {
    TEST(merges_match_a_stable_reference),
    TEST(a_merge_of_unsorted_input_stays_inside_its_arrays),
    CU_TEST_INFO_NULL,
};
