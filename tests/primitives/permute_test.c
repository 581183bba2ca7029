/* Gather and scatter. */
#include "support/arrays.h"

#include <string.h>

static const clade_array shapes[] = {{.type = CLADE_F32},
                                     {.type = CLADE_STRUCT, .struct_size = 6},
                                     {.type = CLADE_U64, .value_type = CLADE_U32},
                                     {.type = CLADE_F64}};

static fenced_array random_elements(trial run, size_t variant, size_t count) {
    clade_array shape = shapes[variant % COUNT_OF(shapes)];
    shape.count = count;
    return random_array(run, shape);
}

static fenced_array random_indices(trial run, size_t count, size_t limit) {
    fenced_array indices = random_array(run, (clade_array){.type = CLADE_U32, .count = count});
    for (size_t i = 0; i < count; i++)
        ((uint32_t *)indices.expected)[i] = (uint32_t)random_below(limit);
    upload_expected(&indices);
    return indices;
}

static void gathers_match_a_plain_loop() {
    for (size_t i = 0; i < 2 * trial_count(); i++) {
        trial run = random_trial();
        fenced_array input = random_elements(run, i, 1 + random_size(longest_trial()));
        fenced_array indices = random_indices(run, trial_length(i / 2), input.array.count),
                     output = random_elements(run, i, indices.array.count + 1);
        size_t live = maybe_limit(&indices);
        MUST(clade_gather(run.recorder,
                          &(clade_permute_desc){input.array, indices.array, .output = output.array}));
        finish_trial(run, true);
        for (size_t k = 0; k < live; k++)
            copy_expected(&output, k, &input, key_in(&indices, k).u32);
        expect_array(&output);
        end_test();
    }
}

static void the_last_element_bound_for_a_place_gets_it() {
    for (size_t i = 0; i < 3 * trial_count(); i++) {
        trial run = random_trial();
        size_t count = trial_length(i / 3);
        bool are_distinct = i % 3 == 0;
        fenced_array input = random_elements(run, i, count),
                     output =
                         random_elements(run, i, (are_distinct ? count : 1) + random_size(longest_trial()));
        fenced_array indices =
            random_indices(run, count, i % 3 == 1 ? output.array.count : 1 + output.array.count / 50);
        for (size_t k = 0; k < count && are_distinct; k++)
            ((uint32_t *)indices.expected)[k] = (uint32_t)(k * 1000003 % output.array.count);
        upload_expected(&indices);
        size_t live = maybe_limit(&input);
        MUST(clade_scatter(run.recorder,
                           &(clade_permute_desc){input.array, indices.array, output.array, are_distinct}));
        finish_trial(run, true);
        for (size_t k = 0; k < live; k++)
            copy_expected(&output, key_in(&indices, k).u32, &input, k);
        expect_array(&output);
        end_test();
    }
}

static void an_index_out_of_range_is_refused_or_reported() {
    clade_recorder *now = clade_immediate(device);
    uint32_t input[] = {10, 11, 12}, indices[] = {2, 3, 0}, output[] = {7, 7, 7};
    clade_permute_desc desc = {clade_host_array(CLADE_U32, input, 3), clade_host_array(CLADE_U32, indices, 3),
                               .output = clade_host_array(CLADE_U32, output, 3)};
    REFUSED(clade_gather(now, &desc), CLADE_ERROR_INVALID, "number 1 is 3, but input has 3");
    REFUSED(clade_scatter(now, &desc), CLADE_ERROR_INVALID, "number 1 is 3, but output has 3");
    EXPECT_WORDS(output, 7, 7, 7);

    (void)clade_check_faults(device);
    desc.indices = clade_device_array(CLADE_U32, test_buffer(indices, sizeof indices), 0, 3);
    MUST(clade_scatter(now, &desc));
    EXPECT_WORDS(output, 12, 7, 10);
    REFUSED(clade_check_faults(device), CLADE_ERROR_INVALID, "index");
    MUST(clade_gather(now, &desc));
    EXPECT_WORDS(output, 12, 0, 10);
    REFUSED(clade_check_faults(device), CLADE_ERROR_INVALID, "index");
}

CU_TestInfo permute_tests[] = {
    TEST(gathers_match_a_plain_loop),
    TEST(the_last_element_bound_for_a_place_gets_it),
    TEST(an_index_out_of_range_is_refused_or_reported),
    CU_TEST_INFO_NULL,
};
