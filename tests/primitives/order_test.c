/* Sorts and merges by the user's own comparison. */
#include "support/arrays.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static clade_status sort_by(clade_array keys, clade_expression before) {
    return clade_sort(clade_immediate(device), &(clade_sort_desc){.keys = keys, .before = before});
}

static void equal_items_are_neither_lost_nor_doubled() {
    uint32_t keys[] = {0x21, 0x12, 0x11};
    MUST(sort_by(clade_host_array(CLADE_U32, keys, 3),
                 (clade_expression){.code = "a >> 4 < b >> 4 // high nibble"}));
    EXPECT_WORDS(keys, 0x12, 0x11, 0x21);
}

static void records_have_a_key_and_a_value() {
    struct {
        int64_t key;
        float value;
    } records[] = {{1, 2.5f}, {-2, -1}, {-3, 2.5f}};
    MUST(sort_by(clade_with_value_field(clade_host_array(CLADE_I64, records, 3), CLADE_F32),
                 (clade_expression){.code = "a.value != b.value ? a.value < b.value : a.key < b.key"}));
    CU_ASSERT(records[0].key == -2 && records[1].key == -3 && records[2].key == 1);
}

/* By the last byte, falling. */
static void expect_counting_sort(const fenced_array *structs, const fenced_array *values, size_t count) {
    size_t size = structs->element_size, place = 0;
    const unsigned char *bytes = test_copy(structs->expected, count * size);
    const uint32_t *words = test_copy(values->expected, count * sizeof *words);
    for (int key = 255; key >= 0; key--) {
        for (size_t i = 0; i < count; i++) {
            if (bytes[(i + 1) * size - 1] == key) {
                memcpy(structs->expected + place * size, bytes + i * size, size);
                memcpy(values->expected + place++ * sizeof *words, words + i, sizeof *words);
            }
        }
    }
}

static void structs_of_any_size_sort_stably() {
    const size_t sizes[] = {12, 3, 40, CLADE_MAX_STRUCT_SIZE};
    for (size_t i = 0; i < (is_small_run ? 2 : 3 * COUNT_OF(sizes)); i++) {
        size_t size = sizes[i % COUNT_OF(sizes)],
               count = 100 + random_below(longest_trial() / (size > 100 ? 100 : 8));
        trial run = random_trial();
        fenced_array structs =
            random_array(run, (clade_array){.type = CLADE_STRUCT, .struct_size = size, .count = count});
        fenced_array values = random_array(run, (clade_array){.type = CLADE_U32, .count = count});
        size_t live = maybe_limit(&structs);
        char declarations[200];
        snprintf(declarations, sizeof declarations,
                 "\xEF\xBB\xBFstruct blob { uchar ITEMS[%zu], last; };\r\nuint last(struct blob b) { return "
                 "b.last; }",
                 size - 1);
        MUST(clade_sort(run.recorder,
                        &(clade_sort_desc){.keys = structs.array,
                                           .values = values.array,
                                           .descending = true,
                                           .before = {"last(a) < last(b)", "struct blob", declarations}}));
        finish_trial(run, true);
        expect_counting_sort(&structs, &values, live);
        expect_array(&structs);
        expect_array(&values);
        end_test();
    }
}

static void a_merge_follows_the_same_order() {
    int32_t a[] = {1, -3, 5}, b[] = {-1, 2, -6}, merged[6];
    MUST(clade_merge(clade_immediate(device),
                     &(clade_merge_desc){.a = clade_host_array(CLADE_I32, a, 3),
                                         .b = clade_host_array(CLADE_I32, b, 3),
                                         .output = clade_host_array(CLADE_I32, merged, 6),
                                         .before.code = "abs(a) < abs(b)"}));
    EXPECT_BYTES(merged, ((int32_t[]){1, -1, 2, -3, 5, -6}), sizeof merged);
}

static void sort_by_contradiction(size_t count) {
    fenced_array keys = random_array((trial){}, (clade_array){.type = CLADE_U32, .count = count});
    generate_keys(CLADE_U32, KEYS_UNIFORM, seed, keys.expected, keys.array.count);
    upload_expected(&keys);
    MUST(sort_by(keys.array, (clade_expression){.code = "(a * 31 + b) % 7 < 3"}));
    MUST(clade_buffer_read(keys.array.buffer, keys.array.first * 4, keys.expected, keys.array.count * 4));
    expect_array(&keys);
}

/* Such an order can send two keys of a merge of all runs to one place, which Oclgrind would call a race. */
static void an_order_that_contradicts_itself_stays_inside_the_array() {
    sort_by_contradiction(1400);
    for (size_t count = 300; count <= longest_trial() && !is_small_run; count *= 8)
        sort_by_contradiction(count);
}

static void faulty_orders_are_refused() {
    uint32_t words[] = {4, 3, 2, 1};
    clade_array keys = clade_host_array(CLADE_U32, words, 4),
                structs = clade_with_struct_size(clade_host_array(CLADE_STRUCT, words, 2), 8);
    clade_expression less = {.code = "a < b"};
    REFUSED(sort_by(keys, (clade_expression){.code = "a < nonsense"}), CLADE_ERROR_COMPILE, "nonsense");
    REFUSED(sort_by(structs, (clade_expression){}), CLADE_ERROR_INVALID, "set before.code");
    REFUSED(sort_by(structs, less), CLADE_ERROR_INVALID, "before.type must name");
    REFUSED(sort_by(structs, (clade_expression){.code = "a < b", .type = "uint"}), CLADE_ERROR_COMPILE,
            "must_have_8_bytes");
    REFUSED(sort_by(clade_with_struct_size(structs, 0), less), CLADE_ERROR_INVALID, "structs of 0 bytes");
    REFUSED(sort_by(clade_with_struct_size(structs, 1025), less), CLADE_ERROR_LIMIT, "from 1 to 1024");
    clade_recorder *now = clade_immediate(device);
    REFUSED(clade_sort(now, &(clade_sort_desc){.keys = keys, .algorithm = CLADE_SORT_RADIX, .before = less}),
            CLADE_ERROR_INVALID, "needs the merge sort");
    REFUSED(clade_sort(now, &(clade_sort_desc){.keys = keys, .bit_count = 4, .before = less}),
            CLADE_ERROR_INVALID, "leave first_bit and bit_count");
    EXPECT_WORDS(words, 4, 3, 2, 1);
}

CU_TestInfo order_tests[] = {
    TEST(equal_items_are_neither_lost_nor_doubled),
    TEST(records_have_a_key_and_a_value),
    TEST(structs_of_any_size_sort_stably),
    TEST(a_merge_follows_the_same_order),
    TEST(an_order_that_contradicts_itself_stays_inside_the_array),
    TEST(faulty_orders_are_refused),
    CU_TEST_INFO_NULL,
};
