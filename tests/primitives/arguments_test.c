#include "support/harness.h"

static void empty_input_succeeds() {
    clade_array nothing = clade_host_array(CLADE_U32, nullptr, 0),
                empty = clade_device_array(CLADE_U32, test_buffer(nullptr, 0), 0, 0);
    clade_recorder *recorders[] = {clade_immediate(device), test_recorder()};
    for (size_t i = 0; i < 2; i++) {
        clade_buffer *count = test_buffer((uint32_t[]){7}, 4);
        MUST(clade_sort(recorders[i], &(clade_sort_desc){.keys = nothing, .values = empty}));
        MUST(clade_merge(recorders[i], &(clade_merge_desc){.a = nothing, .b = empty, .output = empty}));
        MUST(clade_mask(recorders[i], &(clade_mask_desc){.input = empty, .mask = nothing}));
        MUST(clade_scan(recorders[i], &(clade_scan_desc){.input = nothing, .output = nothing}));
        MUST(clade_compact(recorders[i],
                           &(clade_select_desc){nothing, nothing, clade_device_array(CLADE_U32, count, 0, 1),
                                                .mask = empty}));
        MUST(clade_top_k(recorders[i], &(clade_top_k_desc){.keys = nothing, .output = empty}));
        MUST(clade_bound(recorders[i], &(clade_bound_desc){nothing, empty, .output = nothing}));
        MUST(clade_gather(recorders[i], &(clade_permute_desc){nothing, empty, .output = nothing}));
        MUST(clade_scatter(recorders[i], &(clade_permute_desc){nothing, empty, .output = nothing}));
        MUST(clade_submit(recorders[i]));
        EXPECT_WORDS(read_back(count), 0);
    }
}

static void bad_arrays_are_named_and_nothing_changes() {
    uint32_t host[] = {4, 3, 2, 1};
    clade_buffer *buffer = test_buffer(host, sizeof host);
    clade_array keys = clade_host_array(CLADE_U32, host, 4),
                resident = clade_device_array(CLADE_U32, buffer, 0, 4);
    const struct {
        clade_sort_desc desc;
        const char *words;
    } cases[] = {
        {{.values = keys}, "keys is missing"},
        {{.keys = clade_host_array((clade_type)99, host, 4)}, "no valid type"},
        {{.keys = clade_host_array(CLADE_U32, nullptr, 4)}, "memory is NULL"},
        {{.keys = clade_device_array(CLADE_U32, buffer, 1, 4)}, "outside buffer 'test'"},
        {{.keys = clade_device_array(CLADE_U64, buffer, SIZE_MAX / 8 + 1, 2)}, "outside"},
        {{.keys = clade_with_live_count(keys, buffer, 4)}, "live count"},
        {{.keys = clade_with_live_count(resident, buffer, 3)}, "keys overlaps the live count"},
        {{.keys = keys, .values = clade_device_array(CLADE_U32, buffer, 0, 3)},
         "values has 3 elements, but needs 4"},
        {{.keys = keys, .values = keys}, "values overlaps keys"},
        {{.keys = resident, .values = resident}, "values overlaps keys"},
        {{.keys = resident, .values = {.host = host, .count = 4}}, "values is missing or has no valid type"},
        {{.keys = keys, .values = {.type = CLADE_U64, .value_type = CLADE_U64}}, "4 or 8 bytes"},
        {{.keys = keys, .algorithm = (clade_sort_algorithm)9}, "clade_sort_algorithm"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        REFUSED(clade_sort(clade_immediate(device), &cases[i].desc), CLADE_ERROR_INVALID, cases[i].words);
    REFUSED(clade_sort(test_recorder(), &(clade_sort_desc){.keys = keys}), CLADE_ERROR_INVALID,
            "clade_immediate");
    REFUSED(clade_sort(nullptr, &(clade_sort_desc){.keys = keys}), CLADE_ERROR_INVALID, "recorder is NULL");
    keys.count = (size_t)-4;
    REFUSED(clade_sort(clade_immediate(device), &(clade_sort_desc){.keys = keys}), CLADE_ERROR_LIMIT,
            "the limit is 4294967295");
    EXPECT_WORDS(host, 4, 3, 2, 1);
    EXPECT_WORDS(read_back(buffer), 4, 3, 2, 1);
}

static void arrays_must_suit_each_other() {
    uint32_t words[16] = {};
    clade_array a = clade_host_array(CLADE_U32, words, 4), b = clade_host_array(CLADE_U32, words + 4, 4);
    clade_array floats = clade_host_array(CLADE_F32, words + 4, 4),
                rest = clade_host_array(CLADE_U32, words + 8, 8);
    clade_recorder *now = clade_immediate(device);
    const clade_status invalid = CLADE_ERROR_INVALID;
    REFUSED(clade_merge(now, &(clade_merge_desc){.a = a, .b = floats, .output = rest}), invalid,
            "b is CLADE_F32");
    REFUSED(clade_merge(now, &(clade_merge_desc){.a = a, .b = a, .output = b}), invalid, "needs 8");
    REFUSED(clade_merge(now, &(clade_merge_desc){.a = a, .b = a, .a_values = b, .output = rest}), invalid,
            "b_values is missing");
    REFUSED(clade_mask(now, &(clade_mask_desc){.input = a, .mask = floats}), invalid, "must be CLADE_U32");
    REFUSED(clade_mask(now, &(clade_mask_desc){.input = a, .mask = b, .where.field = CLADE_FIELD_VALUE}),
            invalid, "no such field");
    REFUSED(
        clade_mask(now, &(clade_mask_desc){.input = a, .mask = b, .where.comparison = (clade_comparison)7}),
        invalid, "clade_comparison");
    REFUSED(
        clade_scan(now, &(clade_scan_desc){.input = a, .output = clade_host_array(CLADE_U32, words + 1, 4)}),
        invalid, "output overlaps input");
    REFUSED(clade_scan(now, &(clade_scan_desc){.input = a, .output = floats}), invalid,
            "output is CLADE_F32");
    REFUSED(clade_compact(now, &(clade_select_desc){a, a, rest, .mask = a}), invalid,
            "output overlaps input");
    REFUSED(clade_compact(now, &(clade_select_desc){a, b, rest, .mask = a}), invalid, "exactly one");
    REFUSED(clade_scan(now, &(clade_scan_desc){.input = a, .output = clade_host_array(CLADE_U64, words, 4)}),
            invalid, "output overlaps input");
    REFUSED(clade_scan(now, &(clade_scan_desc){.input = a, .output = b, .keys = b}), invalid,
            "output overlaps keys");
    REFUSED(clade_reduce(
                now, &(clade_reduce_desc){.input = a, .output = clade_host_array(CLADE_I64, words + 8, 1)}),
            invalid, "output is CLADE_I64");
    REFUSED(clade_reduce(now, &(clade_reduce_desc){.input = floats,
                                                   .output = clade_host_array(CLADE_F32, words, 1),
                                                   .operation = CLADE_ARGMIN}),
            invalid, "must be CLADE_U32");
    REFUSED(clade_reduce(now, &(clade_reduce_desc){.input = a, .output = b, .keys = a}), invalid,
            "output_keys is missing");
    REFUSED(clade_run_length(now, &(clade_run_length_desc){rest, a, b, a}), invalid,
            "lengths has 4 elements, but needs 8");
    REFUSED(clade_top_k(now, &(clade_top_k_desc){.keys = a, .output = rest}), invalid, "no more than the 4");
    REFUSED(clade_bound(now, &(clade_bound_desc){a, floats, .output = rest}), invalid,
            "needles is CLADE_F32");
    REFUSED(clade_gather(now, &(clade_permute_desc){a, b, .output = a}), invalid, "output overlaps input");
    REFUSED(clade_scatter(now, &(clade_permute_desc){a, floats, .output = rest}), invalid,
            "indices is CLADE_F32");
}

CU_TestInfo arguments_tests[] = {
    TEST(empty_input_succeeds),
    TEST(bad_arrays_are_named_and_nothing_changes),
    TEST(arrays_must_suit_each_other),
    CU_TEST_INFO_NULL,
};
