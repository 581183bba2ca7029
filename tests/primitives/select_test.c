/* Compaction, selection, partition and unique against a plain loop. */
#include "support/arrays.h"

#include <string.h>

typedef clade_status selection(clade_recorder *recorder, const clade_select_desc *desc);

typedef struct variant {
    selection *function;
    bool has_mask;
    clade_array input, values; /* their types */
} variant;

static const variant variants[] = {
    {clade_compact, true, .input = {.type = CLADE_F32}},
    {clade_partition, false, {.type = CLADE_F32}, {.type = CLADE_U64}},
    {clade_unique, .input = {.type = CLADE_F64}},
    {clade_compact,
     true,
     {.type = CLADE_U64, .value_type = CLADE_U32},
     {.type = CLADE_STRUCT, .struct_size = 3}},
    {clade_compact, true, .input = {.type = CLADE_STRUCT, .struct_size = 200}},
    {clade_select, .input = {.type = CLADE_U32}},
    {clade_select, false, {.type = CLADE_I64}, {.type = CLADE_U32}},
    {clade_partition, true, .input = {.type = CLADE_STRUCT, .struct_size = 12}},
    {clade_unique, false, {.type = CLADE_I32, .value_type = CLADE_F32}, {.type = CLADE_U32}},
};

static fenced_array random_mask(trial run, size_t count) {
    fenced_array mask = random_array(run, (clade_array){.type = CLADE_U32, .count = count});
    size_t keeps_in_four = random_below(5);
    for (size_t i = 0; i < count; i++)
        ((uint32_t *)mask.expected)[i] = random_below(4) < keeps_in_four ? 1U << random_below(32) : 0;
    upload_expected(&mask);
    return mask;
}

static bool is_kept(variant kind, const clade_predicate *where, const fenced_array *input,
                    const fenced_array *mask, size_t index) {
    if (kind.has_mask)
        return key_in(mask, index).u32 != 0;
    if (kind.function == clade_unique)
        return index == 0 ||
               compare_keys(kind.input.type, key_in(input, index - 1), key_in(input, index)) != 0;
    return key_satisfies(kind.input.type, key_in(input, index), where->comparison, where->operand,
                         where->upper);
}

static void check_selection(variant kind, size_t count) {
    trial run = random_trial();
    kind.input.count = kind.values.count = count;
    fenced_array input = random_runs(run, kind.input), output = random_array(run, kind.input);
    fenced_array values = {}, output_values = {}, mask = {}, kept = random_count(run);
    clade_predicate where = {};
    if (kind.values.type) {
        values = random_array(run, kind.values);
        output_values = random_array(run, kind.values);
    }
    if (kind.has_mask)
        mask = random_mask(run, count);
    else if (kind.function != clade_unique && count > 0)
        where = (clade_predicate){.comparison = (clade_comparison)random_below(CLADE_BETWEEN + 1),
                                  .operand = key_in(&input, random_below(count)),
                                  .upper = key_in(&input, random_below(count))};
    size_t live = maybe_limit(&input), place = 0;
    MUST(kind.function(run.recorder, &(clade_select_desc){input.array, output.array, kept.array, values.array,
                                                          output_values.array, mask.array, .where = where}));
    finish_trial(run, true);
    for (int wanted = true; wanted >= (kind.function != clade_partition); wanted--) {
        for (size_t i = 0; i < live; i++) {
            if (is_kept(kind, &where, &input, &mask, i) == wanted) {
                if (kind.values.type)
                    copy_expected(&output_values, place, &values, i);
                copy_expected(&output, place++, &input, i);
            }
        }
        if (wanted)
            expect_count(&kept, place);
    }
    expect_array(&output);
    if (kind.values.type)
        expect_array(&output_values);
    end_test();
}

static void selections_keep_their_elements_in_order() {
    for (size_t v = 0; v < (is_small_run ? 3 : COUNT_OF(variants)); v++)
        for (size_t i = 0; i < trial_count(); i++)
            check_selection(variants[v], trial_length(i) / (variants[v].input.struct_size > 100 ? 10 : 1));
}

static void what_would_have_no_effect_is_refused() {
    uint32_t words[9] = {};
    clade_select_desc desc = {clade_host_array(CLADE_U32, words, 4),
                              clade_host_array(CLADE_U32, words + 4, 4),
                              .count = clade_host_array(CLADE_U32, words + 8, 1)};
    clade_recorder *now = clade_immediate(device);
    REFUSED(clade_compact(now, &desc), CLADE_ERROR_INVALID, "mask is missing");
    desc.mask = desc.input;
    REFUSED(clade_select(now, &desc), CLADE_ERROR_INVALID, "mask would have no effect");
    desc.equal.code = "a == b";
    REFUSED(clade_compact(now, &desc), CLADE_ERROR_INVALID, "equal would have no effect");
    desc.where.comparison = CLADE_LESS;
    REFUSED(clade_partition(now, &desc), CLADE_ERROR_INVALID, "where would have no effect");
}

CU_TestInfo select_tests[] = {
    TEST(selections_keep_their_elements_in_order),
    TEST(what_would_have_no_effect_is_refused),
    CU_TEST_INFO_NULL,
};
