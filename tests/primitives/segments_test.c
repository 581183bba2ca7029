#include "support/sorted.h"

#include <string.h>

/* Lengths up to `longest` from a random start, with empty segments among them. */
static fenced_array random_offsets(trial run, size_t key_count, size_t longest) {
    uint32_t *offsets = test_memory((2 * key_count + 2) * sizeof *offsets);
    size_t count = 0;
    for (size_t at = random_below(3); at <= key_count && count < 2 * key_count + 2;
         at += random_size(longest))
        offsets[count++] = (uint32_t)at;
    fenced_array fenced = random_array(run, (clade_array){.type = CLADE_U32, .count = count});
    memcpy(fenced.expected, offsets, count * sizeof *offsets);
    upload_expected(&fenced);
    return fenced;
}

static size_t offset_within(const fenced_array *offsets, size_t index, size_t live_keys) {
    size_t offset = key_in(offsets, index).u32;
    return offset < live_keys ? offset : live_keys;
}

static void each_segment_sorts_by_itself() {
    const size_t longest[] = {3, 20, 600, longest_trial() / 30, longest_trial() / 2};
    for (size_t i = 0; i < (is_small_run ? 1 : 7) * COUNT_OF(longest); i++) {
        trial run = random_trial();
        size_t count =
            i % 7 == 6 ? random_size(100) : longest_trial() / (is_small_run ? 2 : 1) - random_below(100);
        sort_items items = random_items(run, sort_variant_at(i % 7), count);
        fenced_array offsets = random_offsets(run, count, longest[i % COUNT_OF(longest)]);
        size_t live_keys = maybe_limit(&items.keys), live_offsets = maybe_limit(&offsets);
        clade_sort_desc desc = describe_sort(&items, CLADE_SORT_AUTO);
        desc.segments = offsets.array;
        MUST(clade_sort(run.recorder, &desc));
        finish_trial(run, true);
        for (size_t segment = 1; segment < live_offsets; segment++)
            expect_sorted(&items, offset_within(&offsets, segment - 1, live_keys),
                          offset_within(&offsets, segment, live_keys));
        visit_items(&items, expect_array);
        expect_array(&offsets);
        end_test();
    }
}

static void indices_count_from_the_start_of_the_array() {
    uint32_t keys[] = {9, 5, 4, 8, 7, 6, 1}, indices[7], offsets[] = {1, 3, 3, 6};
    MUST(clade_sort(clade_immediate(device),
                    &(clade_sort_desc){.keys = clade_host_array(CLADE_U32, keys, 7),
                                       .indices = clade_host_array(CLADE_U32, indices, 7),
                                       .segments = clade_host_array(CLADE_U32, offsets, 4)}));
    EXPECT_WORDS(keys, 9, 4, 5, 6, 7, 8, 1);
    EXPECT_WORDS(indices, 0, 2, 1, 5, 4, 3, 6);
}

static void bad_offsets_move_no_key() {
    clade_recorder *now = clade_immediate(device);
    size_t count = longest_trial();
    fenced_array keys = random_array((trial){}, (clade_array){.type = CLADE_U32, .count = count});
    uint32_t offsets[] = {0, (uint32_t)count, 5, (uint32_t)count + 1};
    clade_sort_desc desc = {.keys = keys.array, .segments = clade_host_array(CLADE_U32, offsets, 3)};
    REFUSED(clade_sort(now, &desc), CLADE_ERROR_INVALID, "offset 2 is 5, below");
    desc.segments = clade_host_array(CLADE_U32, offsets + 2, 2);
    REFUSED(clade_sort(now, &desc), CLADE_ERROR_INVALID, "but there are");
    desc.segments = clade_device_array(CLADE_U32, test_buffer(offsets, sizeof offsets), 0, 4);
    MUST(clade_sort(now, &desc));
    REFUSED(clade_check_faults(device), CLADE_ERROR_INVALID, "segment offset");
    desc.algorithm = CLADE_SORT_MERGE;
    REFUSED(clade_sort(now, &desc), CLADE_ERROR_INVALID, "segments need the radix sort");
    expect_array(&keys);
}

CU_TestInfo segments_tests[] = {
    TEST(each_segment_sorts_by_itself),
    TEST(indices_count_from_the_start_of_the_array),
    TEST(bad_offsets_move_no_key),
    CU_TEST_INFO_NULL,
};
