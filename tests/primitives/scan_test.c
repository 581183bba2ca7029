/* Scan, and the compaction that is built on it. */
#include "support/arrays.h"

#include <math.h>
#include <string.h>

static void store_whole_number(clade_type type, void *keys, size_t index, uint64_t number) {
    clade_scalar key = type == CLADE_F32     ? (clade_scalar){.f32 = (float)number}
                       : type == CLADE_F64   ? (clade_scalar){.f64 = (double)number}
                       : key_size(type) == 4 ? (clade_scalar){.u32 = (uint32_t)number}
                                             : (clade_scalar){.u64 = number};
    memcpy((char *)keys + index * key_size(type), &key, key_size(type));
}

/* Floats get small whole numbers, whose sums are exact in any order. */
static void check_scan(clade_type type, size_t count) {
    trial run = random_trial();
    bool is_in_place = random_below(3) == 0, inclusive = random_below(2);
    fenced_array input = random_array(run, (clade_array){.type = type, .count = count});
    fenced_array output =
        is_in_place ? input
                    : random_array(run, (clade_array){.type = type, .count = count + random_below(3)});
    uint64_t *terms = test_memory(count * sizeof *terms), sum = 0;
    for (size_t i = 0; i < count; i++)
        store_whole_number(type, input.expected, i,
                           terms[i] = key_is_float(type) ? random_below(16) : next_random(&seed));
    upload_expected(&input);
    size_t live = maybe_limit(&input);
    MUST(clade_scan(run.recorder, &(clade_scan_desc){input.array, output.array, inclusive}));
    finish_trial(run, !is_in_place);
    for (size_t i = 0; i < live; sum += terms[i++])
        store_whole_number(type, output.expected, i, inclusive ? sum + terms[i] : sum);
    expect_array(&output);
    end_test();
}

static void scans_match_a_running_sum(void) {
    for (clade_type type = CLADE_U32; type <= CLADE_F64; type++) {
        if (type == CLADE_F64 && !clade_device_get_info(device)->has_f64) {
            clade_array empty = {.type = type};
            REFUSED(clade_scan(clade_immediate(device), &(clade_scan_desc){empty, empty, false}),
                    CLADE_ERROR_LIMIT, "double precision");
            continue;
        }
        for (size_t i = 0; i < trial_count(); i++)
            check_scan(type, i == 0 ? longest_trial() : random_size(longest_trial()));
    }
}

static void long_float_sums_stay_accurate_and_repeat(void) {
    size_t count = is_small_run ? 5000 : 6000000, size = count * sizeof(float);
    float *terms = test_memory(size), *sums[] = {test_memory(size), test_memory(size)};
    for (size_t i = 0; i < count; i++)
        terms[i] = random_between(0, 1);
    terms[count - 2] = INFINITY;
    for (int i = 0; i < 2; i++)
        MUST(clade_scan(clade_immediate(device),
                        &(clade_scan_desc){clade_host_array(CLADE_F32, terms, count),
                                           clade_host_array(CLADE_F32, sums[i], count), true}));
    EXPECT_BYTES(sums[0], sums[1], size);
    double exact = 0, worst = 0;
    for (size_t i = 0; i < count - 2; i++) {
        exact += terms[i];
        worst = fmax(worst, fabs(sums[0][i] / exact - 1));
    }
    EXPECT_BETWEEN(worst, 0, 2e-6);
    CU_ASSERT(isinf(sums[0][count - 1]));
}

static void check_compaction(clade_array shape) {
    trial run = random_trial();
    fenced_array input = random_array(run, shape), output = random_array(run, shape);
    fenced_array mask = random_array(run, (clade_array){.type = CLADE_U32, .count = shape.count});
    fenced_array count = random_array(run, (clade_array){.type = CLADE_U32, .count = 1});
    size_t live = maybe_limit(&input), size = input.element_size, keeps_in_four = random_below(5);
    uint32_t *flags = (uint32_t *)mask.expected, kept = 0;
    for (size_t i = 0; i < shape.count; i++)
        flags[i] = random_below(4) < keeps_in_four ? 1U << random_below(32) : 0;
    upload_expected(&mask);
    MUST(clade_compact(run.recorder,
                       &(clade_compact_desc){input.array, mask.array, output.array, count.array}));
    finish_trial(run, true);
    for (size_t i = 0; i < live; i++)
        if (flags[i])
            memcpy(output.expected + kept++ * size, input.expected + i * size, size);
    memcpy(count.expected, &kept, sizeof kept);
    expect_array(&output);
    expect_array(&count);
    end_test();
}

static void compactions_keep_the_marked_elements_in_order(void) {
    clade_array shapes[] = {
        {.type = CLADE_F32}, {.type = CLADE_I64}, {.type = CLADE_U64, .value_type = CLADE_U32}};
    for (size_t s = 0; s < COUNT_OF(shapes); s++) {
        for (size_t i = 0; i <= trial_count(); i++) {
            shapes[s].count = i == 0 ? 0 : i == 1 ? longest_trial() : random_size(longest_trial());
            check_compaction(shapes[s]);
        }
    }
}

static void mask_compact_and_sort_chain_in_one_list(void) {
    clade_array input = clade_device_array(CLADE_U32, test_buffer(NULL, 24), 0, 6), mask = input,
                kept = input;
    mask.buffer = test_buffer(NULL, 24);
    kept.buffer = test_buffer(NULL, 24);
    clade_buffer *count = test_buffer(NULL, 4);
    clade_recorder *list = test_recorder();
    MUST(clade_mask(list, &(clade_mask_desc){
                              .input = input, .mask = mask, .comparison = CLADE_GREATER, .operand.u32 = 4}));
    MUST(clade_compact(list,
                       &(clade_compact_desc){input, mask, kept, clade_device_array(CLADE_U32, count, 0, 1)}));
    MUST(clade_sort(list, &(clade_sort_desc){.keys = clade_with_live_count(kept, count, 0)}));
    clade_device_trim(device);
    MUST(clade_buffer_write(input.buffer, 0, (uint32_t[]){9, 1, 7, 8, 2, 5}, 24));
    MUST(clade_submit(list));
    EXPECT_WORDS(read_back(kept.buffer), 5, 7, 8, 9, 0, 0);
    MUST(clade_buffer_write(input.buffer, 0, (uint32_t[]){0, 60, 0, 50, 0, 0}, 24));
    MUST(clade_submit(list));
    EXPECT_WORDS(read_back(kept.buffer), 50, 60, 8, 9, 0, 0);
    EXPECT_WORDS(read_back(count), 2);
}

CU_TestInfo scan_tests[] = {
    TEST(scans_match_a_running_sum),
    TEST(long_float_sums_stay_accurate_and_repeat),
    TEST(compactions_keep_the_marked_elements_in_order),
    TEST(mask_compact_and_sort_chain_in_one_list),
    CU_TEST_INFO_NULL,
};
