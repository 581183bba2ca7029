#include "support/arrays.h"

static const struct {
    clade_type key, value;
    clade_field field;
} variants[] = {
    {CLADE_F32, CLADE_NONE, CLADE_FIELD_KEY}, {CLADE_U64, CLADE_I32, CLADE_FIELD_VALUE},
    {CLADE_U32, CLADE_NONE, CLADE_FIELD_KEY}, {CLADE_I32, CLADE_NONE, CLADE_FIELD_KEY},
    {CLADE_U64, CLADE_NONE, CLADE_FIELD_KEY}, {CLADE_F64, CLADE_NONE, CLADE_FIELD_KEY},
    {CLADE_U32, CLADE_U32, CLADE_FIELD_KEY},  {CLADE_U32, CLADE_U32, CLADE_FIELD_VALUE},
    {CLADE_I64, CLADE_F32, CLADE_FIELD_KEY},  {CLADE_F32, CLADE_I64, CLADE_FIELD_VALUE},
};

static void check_mask(clade_array shape, clade_field field, clade_comparison comparison) {
    trial run = random_trial();
    fenced_array input = random_array(run, shape);
    fenced_array mask =
        random_array(run, (clade_array){.type = CLADE_U32, .count = shape.count + random_below(3)});
    size_t live = maybe_limit(&input);
    fenced_array fields = input;
    if (field == CLADE_FIELD_VALUE) {
        fields.array.type = shape.value_type;
        fields.expected += input.element_size / 2;
    }
    clade_mask_desc desc = {input.array,
                            mask.array,
                            {field, comparison, key_in(&fields, random_below(shape.count)),
                             .upper = key_in(&fields, random_below(shape.count))}};
    MUST(clade_mask(run.recorder, &desc));
    finish_trial(run, true);
    for (size_t i = 0; i < live; i++)
        ((uint32_t *)mask.expected)[i] = key_satisfies(fields.array.type, key_in(&fields, i), comparison,
                                                       desc.where.operand, desc.where.upper);
    expect_array(&mask);
    expect_array(&input);
    end_test();
}

static void masks_match_the_operators_of_c() {
    for (size_t v = 0; v < (is_small_run ? 2 : COUNT_OF(variants)); v++) {
        for (size_t i = 0; i < (CLADE_BETWEEN + 1) * trial_count() / 2; i++) {
            clade_array shape = {.type = variants[v].key,
                                 .value_type = variants[v].value,
                                 .count = 1 + random_size(longest_trial() / 4)};
            check_mask(shape, variants[v].field, (clade_comparison)(i % (CLADE_BETWEEN + 1)));
        }
    }
}

static void queued_masks_keep_their_own_operands() {
    clade_array input = clade_device_array(CLADE_U32, test_buffer((uint32_t[]){1, 2, 3}, 12), 0, 3);
    clade_buffer *masks = test_buffer(nullptr, 24);
    clade_recorder *list = test_recorder();
    for (uint32_t i = 0; i < 2; i++)
        MUST(clade_mask(list,
                        &(clade_mask_desc){.input = input,
                                           .mask = clade_device_array(CLADE_U32, masks, (size_t)3 * i, 3),
                                           .where = {.comparison = CLADE_GREATER, .operand.u32 = 1 + i}}));
    MUST(clade_submit(list));
    EXPECT_WORDS(read_back(masks), 0, 1, 1, 0, 0, 1);
}

static void an_empty_interval_holds_nothing() {
    uint32_t input[] = {0, 3, 5, 9, 12}, mask[] = {1, 1, 1, 1, 1};
    MUST(clade_mask(clade_immediate(device),
                    &(clade_mask_desc){clade_host_array(CLADE_U32, input, 5),
                                       clade_host_array(CLADE_U32, mask, 5),
                                       {.comparison = CLADE_BETWEEN, .operand.u32 = 9, .upper.u32 = 3}}));
    EXPECT_WORDS(mask, 0, 0, 0, 0, 0);
}

CU_TestInfo mask_tests[] = {
    TEST(masks_match_the_operators_of_c),
    TEST(queued_masks_keep_their_own_operands),
    TEST(an_empty_interval_holds_nothing),
    CU_TEST_INFO_NULL,
};
