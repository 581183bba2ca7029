/* The user's own predicates, equalities and operators. */
#include "support/arrays.h"
#include "support/driver_calls.h"

#include <string.h>

/* The map x -> scale * x + shift. Applying one after another does not commute. */
typedef struct map {
    uint32_t scale, shift, count;
} map;

static const clade_operator composition = {
    {"(map){a.scale * b.scale, a.shift * b.scale + b.shift, a.count + b.count}", "map",
     "typedef struct { uint scale, shift, count; } map;"},
    "(map){1, 0, 0}"};

static map compose(map a, map b) {
    return (map){a.scale * b.scale, a.shift * b.scale + b.shift, a.count + b.count};
}

static void check_composition(size_t count, bool has_keys) {
    trial run = random_trial();
    clade_array shape = {.type = CLADE_STRUCT, .struct_size = sizeof(map), .count = count};
    fenced_array input = random_array(run, shape), output = random_array(run, shape), keys = {};
    shape.count = 1;
    fenced_array total = random_array(run, shape);
    map *maps = (map *)input.expected, *expected = (map *)output.expected, all = {1, 0, 0}, running = all;
    for (size_t i = 0; i < count; i++)
        maps[i].scale |= 1;
    upload_expected(&input);
    if (has_keys)
        keys = random_runs(run, (clade_array){.type = CLADE_U32, .count = count});
    size_t live = maybe_limit(&input);
    MUST(clade_scan(run.recorder, &(clade_scan_desc){input.array, output.array, .keys = keys.array,
                                                     .custom = composition}));
    MUST(clade_reduce(run.recorder, &(clade_reduce_desc){input.array, total.array, .custom = composition}));
    finish_trial(run, true);
    for (size_t i = 0; i < live; i++) {
        if (has_keys && i > 0 && key_in(&keys, i).u32 != key_in(&keys, i - 1).u32)
            running = (map){1, 0, 0};
        expected[i] = running;
        running = compose(running, maps[i]);
        all = compose(all, maps[i]);
    }
    memcpy(total.expected, &all, sizeof all);
    expect_array(&output);
    expect_array(&total);
    end_test();
}

static void operators_need_not_commute() {
    for (size_t i = 0; i < 2 * trial_count(); i++)
        check_composition(trial_length(i / 2), i % 2);
}

static void check_largest_operands(clade_operator addition) {
    typedef struct {
        uint32_t words[CLADE_MAX_OPERAND_SIZE / 4];
    } block;
    size_t count = longest_trial() / 20;
    block *blocks = test_memory(count * sizeof *blocks);
    uint32_t *keys = test_memory(count * sizeof *keys);
    for (size_t i = 0; i < count; i++)
        blocks[i] = (block){.words = {[0] = 1, [31] = 2}};
    clade_array array = clade_with_struct_size(clade_host_array(CLADE_STRUCT, blocks, count), sizeof *blocks);
    MUST(clade_scan(clade_immediate(device),
                    &(clade_scan_desc){array, array, true, clade_host_array(CLADE_U32, keys, count),
                                       .custom = addition}));
    CU_ASSERT(blocks[count - 1].words[0] == count && blocks[count - 1].words[31] == 2 * count);
}

static void the_largest_operands_work() {
    check_largest_operands(
        (clade_operator){{"add(a, b)", "block",
                          "typedef struct { uint words[32]; } block;\n"
                          "block add(block a, block b) {\n"
                          "    block sum;\n"
                          "    for (int i = 0; i < 32; i++) sum.words[i] = a.words[i] + b.words[i];\n"
                          "    return sum;\n"
                          "}"},
                         "(block){{0}}"});
}

static void so_do_the_widest_vectors() {
    check_largest_operands((clade_operator){
        {"(block){a.low + b.low, a.high + b.high}", "block", "typedef struct { uint16 low, high; } block;"},
        "(block){(uint16)0, (uint16)0}"});
}

static void a_predicate_is_compiled_once_for_all_operands() {
    float depths[] = {0.5f, -3, 2, -1, 9}, kept[5] = {};
    uint32_t count = 0, mask[5];
    clade_select_desc desc = {clade_host_array(CLADE_F32, depths, 5), clade_host_array(CLADE_F32, kept, 5),
                              clade_host_array(CLADE_U32, &count, 1),
                              .where = {.operand.f32 = 1.5f,
                                        .upper.u32 = 4,
                                        .test.code = "fabs(x) > operand.f32 && index < upper.u32"}};
    MUST(clade_select(clade_immediate(device), &desc));
    CU_ASSERT(count == 2 && kept[0] == -3 && kept[1] == 2);
    take_driver_calls();
    desc.where.operand.f32 = 2.5f;
    desc.where.upper.u32 = 5;
    MUST(clade_select(clade_immediate(device), &desc));
    CU_ASSERT(count == 2 && kept[0] == -3 && kept[1] == 9);
    CU_ASSERT_EQUAL(take_driver_calls().compilations, 0);
    MUST(clade_mask(clade_immediate(device),
                    &(clade_mask_desc){desc.input, clade_host_array(CLADE_U32, mask, 5), desc.where}));
    EXPECT_WORDS(mask, 0, 1, 0, 0, 1);
}

static void unique_follows_the_given_equality() {
    uint32_t words[] = {11, 12, 25, 21, 13}, kept[5] = {}, count = 0;
    MUST(clade_unique(clade_immediate(device), &(clade_select_desc){clade_host_array(CLADE_U32, words, 5),
                                                                    clade_host_array(CLADE_U32, kept, 5),
                                                                    clade_host_array(CLADE_U32, &count, 1),
                                                                    .equal.code = "a / 10 == b / 10"}));
    EXPECT_WORDS(kept, 11, 25, 13, 0, 0);
    CU_ASSERT_EQUAL(count, 3);
}

static void faulty_operators_are_refused() {
    uint32_t words[80] = {5};
    clade_recorder *now = clade_immediate(device);
    clade_reduce_desc desc = {clade_host_array(CLADE_U32, words + 40, 1),
                              clade_host_array(CLADE_U32, words, 1), .custom.combine.code = "a ^ c"};
    REFUSED(clade_reduce(now, &desc), CLADE_ERROR_INVALID, "both combine.code and identity");
    desc.custom.identity = "0";
    REFUSED(clade_reduce(now, &desc), CLADE_ERROR_COMPILE, "'c'");
    desc.input = clade_with_struct_size(clade_host_array(CLADE_STRUCT, words + 40, 1), 132);
    REFUSED(clade_reduce(now, &desc), CLADE_ERROR_LIMIT, "up to 128");
    desc.operation = CLADE_MIN;
    REFUSED(clade_reduce(now, &desc), CLADE_ERROR_INVALID, "only one of them");
    CU_ASSERT_EQUAL(words[0], 5);
}

CU_TestInfo expression_tests[] = {
    TEST(operators_need_not_commute),
    TEST(the_largest_operands_work),
    TEST(so_do_the_widest_vectors),
    TEST(a_predicate_is_compiled_once_for_all_operands),
    TEST(unique_follows_the_given_equality),
    TEST(faulty_operators_are_refused),
    CU_TEST_INFO_NULL,
};
