#include "support/kernels.h"

#include <string.h>

static const char source[] =
    "kernel void combine(global uint *out, constant uint *scale, global const uint *a,\n"
    "                    global const uint *b, global const uint *c, uint bias) {\n"
    "    size_t i = get_global_id(0);\n"
    "    out[i] = scale[1] * a[i] + b[i] + c[i] + bias;\n"
    "}\n"
    "kernel __attribute__((reqd_work_group_size(2, 1, 1))) void store(global uint *out) {\n"
    "    out[get_global_id(0)] = 5;\n"
    "}\n";

static const clade_binding_layout layout[] = {
    {3, 1000, CLADE_BINDING_READ_WRITE, 0}, {0, 7, CLADE_BINDING_UNIFORM, 8},
    {1, 0, CLADE_BINDING_READ_ONLY, 0},     {2, 5, CLADE_BINDING_READ_ONLY, 0},
    {0, 2, CLADE_BINDING_READ_ONLY, 0},
};

static const clade_binding_layout one_output = {};

static clade_pipeline_desc combine_desc() {
    return (clade_pipeline_desc){nullptr,
                                 test_module((clade_module_desc){.source = source}),
                                 "combine",
                                 layout,
                                 COUNT_OF(layout),
                                 sizeof(uint32_t),
                                 {2}};
}

static void four_groups_bind_sparse_numbers_and_ranges() {
    clade_pipeline *pipeline = test_pipeline(combine_desc());
    size_t step = clade_device_get_info(device)->binding_alignment, words = step / 4;
    uint32_t *ramp = test_memory(3 * step), bias = 1000000;
    for (size_t i = 0; i < 3 * words; i++)
        ramp[i] = (uint32_t)i;
    clade_buffer *in = test_buffer(ramp, 3 * step), *out = test_buffer(nullptr, 2 * step);
    clade_dispatch_desc dispatch = {
        pipeline,
        {
            test_group(pipeline, 0,
                       (clade_binding[]){{2, in, 0, 0}, {7, test_buffer((uint32_t[]){9, 100}, 8), 0, 0}}, 2),
            test_group(pipeline, 1, &(clade_binding){0, in, step, 16}, 1),
            test_group(pipeline, 2, &(clade_binding){5, in, 2 * step, 0}, 1),
            test_group(pipeline, 3, &(clade_binding){1000, out, step, 16}, 1),
        },
        &bias,
        sizeof bias};
    MUST(clade_dispatch(clade_immediate(device), &dispatch, 2, 1, 1));
    uint32_t *expected = test_memory(2 * step);
    for (size_t i = 0; i < 4; i++)
        expected[words + i] = 100 * ramp[words + i] + ramp[2 * words + i] + ramp[i] + bias;
    EXPECT_BYTES(read_back(out), expected, 2 * step);
}

static void defines_are_text_whatever_they_hold() {
    const clade_define defines[] = {
        {"SUM", "(2 + 3)"}, {"FLAG", nullptr}, {"TEXT", "\"a -D b\\\"\""}, {"SLASH", "\\"}, {"LAST", "4"}};
    /* As an editor on Windows saves it. */
    const char *text = "\xEF\xBB\xBFkernel void k(global uint *out) {\r\n"
                       "    out[0] = SUM; out[1] = FLAG; out[2] = sizeof TEXT; out[3] = LAST;\r\n"
                       "} // no newline";
    clade_module *module = test_module((clade_module_desc){"a \"label\"", text, defines, COUNT_OF(defines)});
    clade_pipeline *pipeline =
        test_pipeline((clade_pipeline_desc){nullptr, module, "k", &one_output, 1, 0, {1}});
    clade_buffer *out = test_buffer(nullptr, 16);
    clade_dispatch_desc dispatch = {.pipeline = pipeline,
                                    .groups = {test_group(pipeline, 0, &(clade_binding){.buffer = out}, 1)}};
    MUST(clade_dispatch(clade_immediate(device), &dispatch, 1, 1, 1));
    EXPECT_WORDS(read_back(out), 5, 1, 8, 4);

    const clade_define bad[] = {{"A B", "1"}, {"1A", "1"}, {nullptr, "1"}, {"A", "1\n#error"}, {"A", "/*"}};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        REFUSED(clade_module_create(device, &(clade_module_desc){nullptr, text, &bad[i], 1}, &module),
                CLADE_ERROR_INVALID, "define");
}

static void a_build_log_has_the_users_line_numbers() {
    const clade_define defines[] = {{"A", "1"}, {"B", "2"}};
    clade_module_desc desc = {"broken", "kernel void k(global int *x) {\n\n    x[0] = missing;\n}", defines,
                              2};
    clade_module *module;
    REFUSED(clade_module_create(device, &desc, &module), CLADE_ERROR_COMPILE, "source:3:");
    CU_ASSERT(strstr(clade_last_error(), "'broken'") && strstr(clade_last_error(), "missing"));
    CU_ASSERT_PTR_NULL(module);
}

static void a_layout_must_match_its_kernel() {
    const clade_pipeline_desc good = combine_desc();
    const struct {
        size_t index;
        clade_binding_layout entry;
        const char *words;
    } changes[] = {
        {0, {3, 1000, CLADE_BINDING_READ_ONLY, 0}, "group 3, binding 1000 is read-only"},
        {1, {0, 7, CLADE_BINDING_READ_WRITE, 0}, "parameter 1 is uniform"},
        {2, {1, 0, CLADE_BINDING_UNIFORM, 0}, "parameter 2 is read-only"},
        {2, {4, 0, CLADE_BINDING_READ_ONLY, 0}, "no group 4"},
        {4, {2, 5, CLADE_BINDING_READ_ONLY, 0}, "listed twice"},
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        clade_binding_layout *changed = test_copy(layout, sizeof layout);
        changed[changes[i].index] = changes[i].entry;
        expect_bad_pipeline((clade_pipeline_desc){nullptr, good.module, "combine", changed, 5, 4, {2}},
                            CLADE_ERROR_INVALID, changes[i].words);
    }
    clade_module *module = good.module;
    expect_bad_pipeline((clade_pipeline_desc){nullptr, module, "absent", layout, 5, 4, {2}},
                        CLADE_ERROR_INVALID, "no kernel 'absent'");
    expect_bad_pipeline((clade_pipeline_desc){nullptr, module, "combine", layout, 4, 4, {2}},
                        CLADE_ERROR_INVALID, "5 pointer parameters");
    expect_bad_pipeline((clade_pipeline_desc){nullptr, module, "combine", layout, 5, 8, {2}},
                        CLADE_ERROR_INVALID, "inline_size 8");
    expect_bad_pipeline((clade_pipeline_desc){nullptr, module, "combine", layout, 5, 4, {0}},
                        CLADE_ERROR_INVALID, "set workgroup_size");
    expect_bad_pipeline((clade_pipeline_desc){nullptr, module, "combine", layout, 5, 4, {1 << 20}},
                        CLADE_ERROR_LIMIT, "work-group");
    expect_bad_pipeline((clade_pipeline_desc){nullptr, module, "store", &one_output, 1, 0, {4}},
                        CLADE_ERROR_INVALID, "reqd_work_group_size(2");
}

static void a_bind_group_must_match_its_layout() {
    clade_pipeline *pipeline = test_pipeline(combine_desc());
    const clade_device_info *info = clade_device_get_info(device);
    clade_buffer *buffer = test_buffer(nullptr, 4096),
                 *large = test_buffer(nullptr, info->max_uniform_size + 4);
    const struct {
        clade_binding uniform;
        size_t count;
        clade_status status;
        const char *words;
    } cases[] = {
        {{7, buffer, 0, 0}, 1, CLADE_ERROR_INVALID, "group 0, binding 7: missing"},
        {{8, buffer, 0, 0}, 2, CLADE_ERROR_INVALID, "binding 8: the layout has no such binding"},
        {{2, buffer, 0, 0}, 2, CLADE_ERROR_INVALID, "bound twice"},
        {{7, nullptr, 0, 0}, 2, CLADE_ERROR_INVALID, "buffer is NULL"},
        {{7, buffer, 0, 4}, 2, CLADE_ERROR_INVALID, "needs 8 bytes"},
        {{7, buffer, 0, 4100}, 2, CLADE_ERROR_INVALID, "outside"},
        {{7, buffer, 4096, 0}, 2, CLADE_ERROR_INVALID, "leaves nothing"},
        {{7, buffer, 4, 8}, 2, CLADE_ERROR_INVALID, "binding alignment"},
        {{7, large, 0, 0}, 2, CLADE_ERROR_LIMIT, "a uniform holds"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        clade_binding bindings[] = {{2, buffer, 0, 0}, cases[i].uniform};
        clade_bind_group *group;
        REFUSED(clade_bind_group_create(
                    device, &(clade_bind_group_desc){"bad", pipeline, 0, bindings, cases[i].count}, &group),
                cases[i].status, cases[i].words);
    }
}

static void a_group_serves_any_pipeline_with_its_layout_and_no_other() {
    clade_pipeline_desc desc = combine_desc();
    clade_pipeline *combine = test_pipeline(desc);
    desc = (clade_pipeline_desc){
        .module = desc.module, .entry = "store", .bindings = &one_output, .binding_count = 1};
    clade_buffer *out = test_buffer(nullptr, 12);
    clade_binding binding = {.buffer = out};
    clade_recorder *now = clade_immediate(device);
    clade_dispatch_desc dispatch = {.pipeline = test_pipeline(desc)};
    REFUSED(clade_dispatch(now, &dispatch, 1, 1, 1), CLADE_ERROR_INVALID, "no bind group is set");
    dispatch.groups[0] = test_group(combine, 1, &binding, 1);
    REFUSED(clade_dispatch(now, &dispatch, 1, 1, 1), CLADE_ERROR_INVALID, "must be read-write");
    dispatch.groups[1] = dispatch.groups[0] = test_group(test_pipeline(desc), 0, &binding, 1);
    REFUSED(clade_dispatch(now, &dispatch, 1, 1, 1), CLADE_ERROR_INVALID, "group 1: takes 0 bindings");
    EXPECT_WORDS(read_back(out), 0, 0, 0);
    dispatch.groups[1] = nullptr;
    MUST(clade_dispatch(now, &dispatch, 1, 1, 1));
    EXPECT_WORDS(read_back(out), 5, 5, 0);
}

static void a_kept_module_is_given_again_for_the_same_text() {
    char text[] = "kernel void set(global uint *word) { *word = WORD + 1; }";
    clade_module *modules[4];
    for (uint32_t i = 0; i < 4; i++) {
        text[sizeof text - 5] = i == 3 ? '3' : '1';
        clade_module_desc desc = {"kept", text, &(clade_define){"WORD", i == 2 ? "6" : "4"}, 1,
                                  .is_kept = true};
        MUST(clade_module_create(device, &desc, &modules[i]));
        clade_buffer *word = test_buffer(nullptr, sizeof i);
        MUST(
            clade_run(clade_immediate(device), &(clade_run_desc){modules[i], "set", &word, .binding_count = 1,
                                                                 .workgroups = {1}, .workgroup_size = {1}}));
        EXPECT_WORDS(read_back(word), i < 2 ? 5 : 7);
        clade_module_release(modules[i]);
    }
    CU_ASSERT(modules[0] == modules[1] && modules[1] != modules[2] && modules[1] != modules[3]);
}

CU_TestInfo pipeline_tests[] = {
    TEST(a_kept_module_is_given_again_for_the_same_text),
    TEST(four_groups_bind_sparse_numbers_and_ranges),
    TEST(defines_are_text_whatever_they_hold),
    TEST(a_build_log_has_the_users_line_numbers),
    TEST(a_layout_must_match_its_kernel),
    TEST(a_bind_group_must_match_its_layout),
    TEST(a_group_serves_any_pipeline_with_its_layout_and_no_other),
    CU_TEST_INFO_NULL,
};
