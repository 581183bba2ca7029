/* Primitives that feed each other through counts on the device. */
#include "support/driver_calls.h"
#include "support/harness.h"

static clade_array new_words(size_t count) {
    return clade_device_array(CLADE_U32, test_buffer(nullptr, count * sizeof(uint32_t)), 0, count);
}

static void replay(clade_recorder *list, clade_array input, const uint32_t *words) {
    MUST(clade_buffer_write(input.buffer, 0, words, input.count * sizeof *words));
    take_driver_calls();
    MUST(clade_submit(list));
    MUST(clade_device_wait(device));
    driver_calls calls = take_driver_calls();
    CU_ASSERT(calls.allocations == 0 && calls.compilations == 0 && calls.reads == 0);
}

static void a_replayed_chain_allocates_compiles_and_reads_nothing() {
    size_t count = is_small_run ? 400 : 400000;
    uint32_t *words = test_memory(count * sizeof *words);
    clade_array input = new_words(count), mask = new_words(count), kept = new_words(count),
                kept_count = new_words(1), sum = new_words(1);
    clade_array live = clade_with_live_count(kept, kept_count.buffer, 0);
    clade_recorder *list = test_recorder();
    clade_device_trim(device);
    take_driver_calls();
    MUST(clade_mask(
        list, &(clade_mask_desc){input, mask, .where = {.comparison = CLADE_GREATER, .operand.u32 = 4}}));
    MUST(clade_compact(list, &(clade_select_desc){input, kept, kept_count, .mask = mask}));
    MUST(clade_sort(list, &(clade_sort_desc){.keys = live}));
    MUST(clade_reduce(list, &(clade_reduce_desc){.input = live, .output = sum}));
    CU_ASSERT(take_driver_calls().allocations > 0);
    clade_device_trim(device);

    for (size_t i = 0; i < 10; i++)
        words[i * (count / 10)] = 9 - (uint32_t)i;
    replay(list, input, words);
    EXPECT_WORDS(read_back(kept.buffer), 5, 6, 7, 8, 9, 0);
    EXPECT_WORDS(read_back(sum.buffer), 35);
    for (size_t i = 0; i < count; i++)
        words[i] = i % 2 ? 0 : i < 4 ? 5 : 6;
    replay(list, input, words);
    EXPECT_WORDS(read_back(kept.buffer), 5, 5, 6, 6, 6, 6);
    EXPECT_WORDS(read_back(sum.buffer), 3 * (uint32_t)count - 2);
}

static void expect_overflow(clade_status status, bool is_expected) {
    MUST(status);
    if (is_expected)
        REFUSED(clade_check_faults(device), CLADE_ERROR_INVALID, "live count was above");
    MUST(clade_check_faults(device));
}

static void a_live_count_above_the_capacity_is_reported() {
    clade_recorder *now = clade_immediate(device);
    clade_array full = new_words(4), output = new_words(8), second = new_words(4), one = new_words(1),
                two = new_words(2);
    (void)clade_check_faults(device);
    for (uint32_t live = 4; live <= 5; live++) {
        clade_array input = clade_with_live_count(full, test_buffer(&live, sizeof live), 0);
        bool is_over = live > 4;
        expect_overflow(clade_sort(now, &(clade_sort_desc){.keys = input}), is_over);
        expect_overflow(clade_sort(now, &(clade_sort_desc){.keys = input, .algorithm = CLADE_SORT_RADIX}),
                        is_over);
        expect_overflow(clade_sort(now, &(clade_sort_desc){.keys = input, .segments = two}), is_over);
        expect_overflow(clade_merge(now, &(clade_merge_desc){.a = full, .b = input, .output = output}),
                        is_over);
        expect_overflow(clade_top_k(now, &(clade_top_k_desc){.keys = input, .output = two}), is_over);
        expect_overflow(clade_bound(now, &(clade_bound_desc){input, full, .output = output}), is_over);
        expect_overflow(clade_mask(now, &(clade_mask_desc){input, .mask = output}), is_over);
        expect_overflow(clade_select(now, &(clade_select_desc){input, output, .count = one}), is_over);
        expect_overflow(clade_scan(now, &(clade_scan_desc){input, .output = output}), is_over);
        expect_overflow(clade_reduce(now, &(clade_reduce_desc){input, .output = one}), is_over);
        expect_overflow(clade_run_length(now, &(clade_run_length_desc){input, output, second, one}), is_over);
        expect_overflow(clade_histogram(now, &(clade_histogram_desc){input, output, .upper.u32 = 8}),
                        is_over);
        expect_overflow(clade_gather(now, &(clade_permute_desc){full, input, .output = output}), is_over);
        expect_overflow(clade_scatter(now, &(clade_permute_desc){input, full, .output = output}), is_over);
    }
}

CU_TestInfo chain_tests[] = {
    TEST(a_replayed_chain_allocates_compiles_and_reads_nothing),
    TEST(a_live_count_above_the_capacity_is_reported),
    CU_TEST_INFO_NULL,
};
