/* Kernels that declare their own layout. */
#include "support/driver_calls.h"
#include "support/kernels.h"

#include <stdio.h>
#include <string.h>

static const char gather_source[] =
    WGSL "#ifndef BIAS\n"
         "#define BIAS 0\n"
         "#endif\n"
         "typedef struct { u32 factor, index; } settings;\n"
         "COMPUTE(gather, WORKGROUP_SIZE(2, 1, 1),\n"
         "        STORAGE(2, 700, read_write, u32, out)\n"
         "        UNIFORM(0, 5, settings, given)\n"
         "        IMMEDIATE(u32, extra)\n"
         "        STORAGE(0, 1, read, u32, in)) {\n"
         "    u32 i = global_invocation_id.x;\n"
         "    if (i >= arrayLength(out))\n"
         "        return;\n"
         "    out[i] = i == 0 ? 100 * workgroup_size.x + arrayLength(in)\n"
         "                    : AT(in, given->index + i) * given->factor + extra + BIAS;\n"
         "}\n";

static const uint32_t ramp[] = {1, 2, 3, 4, 5}, extra = 1000;

static clade_dispatch_desc bind_gather(clade_pipeline *pipeline, clade_binding in, clade_binding given,
                                       clade_binding out) {
    return (clade_dispatch_desc){
        pipeline,
        {test_group(pipeline, 0, (clade_binding[]){in, given}, 2), nullptr, test_group(pipeline, 2, &out, 1)},
        &extra,
        sizeof extra};
}

static const uint32_t *run_gather(clade_pipeline_desc desc) {
    clade_pipeline *pipeline = test_pipeline(desc);
    clade_buffer *out = test_buffer(nullptr, 24);
    clade_dispatch_desc dispatch = bind_gather(
        pipeline, (clade_binding){1, test_buffer(ramp, sizeof ramp), 0, 16},
        (clade_binding){5, test_buffer((uint32_t[]){10, 1}, 8)}, (clade_binding){700, out, 0, 20});
    MUST(clade_dispatch(clade_immediate(device), &dispatch, clade_pipeline_workgroup_count(pipeline, 5), 1,
                        1));
    return read_back(out);
}

static void the_layout_lengths_and_bounds_come_from_the_kernel() {
    clade_pipeline_desc desc = {.module = module_of(gather_source), .entry = "gather"};
    EXPECT_WORDS(run_gather(desc), 204, 1030, 1040, 1040, 1040, 0);
    clade_pipeline *pipeline = test_pipeline(desc);
    const clade_pipeline_info *info = clade_pipeline_get_info(pipeline);
    const clade_binding_layout *own = info->bindings;
    CU_ASSERT_FATAL(info->binding_count == 3);
    EXPECT_WORDS(info->workgroup_size, 2, 1, 1);
    CU_ASSERT(own[0].group == 2 && own[0].binding == 700 && own[0].kind == CLADE_BINDING_READ_WRITE);
    CU_ASSERT(own[1].kind == CLADE_BINDING_UNIFORM && own[1].min_size == 8 &&
              own[2].kind == CLADE_BINDING_READ_ONLY);
    CU_ASSERT(clade_pipeline_workgroup_count(pipeline, 0) == 0 &&
              clade_pipeline_workgroup_count(pipeline, UINT32_MAX) == 1U << 31);
}

static void constants_and_the_workgroup_size_can_be_overridden() {
    clade_pipeline_desc desc = {.module = module_of(gather_source),
                                .entry = "gather",
                                .workgroup_size = {8},
                                .constants = &(clade_define){"BIAS", "7"},
                                .constant_count = 1};
    EXPECT_WORDS(run_gather(desc), 804, 1037, 1047, 1047, 1047, 0);
    desc.constants = &(clade_define){"BIA", "7"};
    expect_bad_pipeline(desc, CLADE_ERROR_INVALID, "no constant 'BIA'");
    desc.constants = &(clade_define){"BIAS", "seven"};
    expect_bad_pipeline(desc, CLADE_ERROR_COMPILE, "seven");
    desc.constant_count = 0;
    desc.workgroup_size[0] = 1 << 20;
    expect_bad_pipeline(desc, CLADE_ERROR_LIMIT, "work-group");
}

static void an_explicit_layout_is_checked_against_the_declarations() {
    clade_binding_layout layout[] = {
        {0, 1, CLADE_BINDING_READ_ONLY}, {2, 700}, {0, 5, CLADE_BINDING_UNIFORM}, {3, 0}};
    clade_pipeline_desc desc = {
        .module = module_of(gather_source), .entry = "gather", .bindings = layout, .binding_count = 3};
    EXPECT_WORDS(run_gather(desc), 204, 1030);
    desc.binding_count = 4;
    CU_ASSERT_EQUAL(clade_pipeline_get_info(test_pipeline(desc))->binding_count, 4);
    desc.binding_count = 2;
    expect_bad_pipeline(desc, CLADE_ERROR_INVALID, "declares group 0, binding 5, but the layout lacks it");
    desc.binding_count = 3;
    layout[2].min_size = 4;
    expect_bad_pipeline(desc, CLADE_ERROR_INVALID, "needs 8 bytes");
    layout[2].kind = CLADE_BINDING_READ_ONLY;
    expect_bad_pipeline(desc, CLADE_ERROR_INVALID, "group 0, binding 5 is read-only");
    clade_module *twice = module_of(
        WGSL
        "COMPUTE(k, WORKGROUP_SIZE(1, 1, 1), STORAGE(0, 3, read, u32, a) STORAGE(0, 3, read, u32, b)) {}");
    expect_bad_pipeline((clade_pipeline_desc){.module = twice, .entry = "k"}, CLADE_ERROR_INVALID,
                        "group 0, binding 3 is listed twice");
}

static void dynamic_offsets_go_by_group_and_number() {
    const clade_binding_layout layout[] = {{2, 700, CLADE_BINDING_READ_WRITE, 0, true},
                                           {0, 5, CLADE_BINDING_UNIFORM, 0, true},
                                           {0, 1, CLADE_BINDING_READ_ONLY}};
    clade_pipeline *pipeline =
        test_pipeline((clade_pipeline_desc){nullptr, module_of(gather_source), "gather", layout, 3});
    const uint32_t settings[130] = {[64] = 10, [128] = 20};
    clade_buffer *out = test_buffer(nullptr, 776);
    clade_dispatch_desc dispatch = bind_gather(
        pipeline, (clade_binding){1, test_buffer(ramp, sizeof ramp)},
        (clade_binding){5, test_buffer(settings, sizeof settings), 256, 8}, (clade_binding){700, out, 0, 8});
    clade_recorder *list = test_recorder();
    REFUSED(clade_dispatch(list, &dispatch, 1, 1, 1), CLADE_ERROR_INVALID, "takes 2 dynamic offsets");
    uint32_t offsets[] = {0, 768};
    dispatch.dynamic_offsets = offsets;
    dispatch.dynamic_offset_count = 2;
    MUST(clade_dispatch(list, &dispatch, 1, 1, 1));
    offsets[0] = offsets[1] = 256;
    MUST(clade_dispatch(list, &dispatch, 1, 1, 1));
    offsets[1] = 1024;
    REFUSED(clade_dispatch(list, &dispatch, 1, 1, 1), CLADE_ERROR_INVALID,
            "group 2, binding 700: dynamic offset 1024");
    offsets[1] = 4;
    REFUSED(clade_dispatch(list, &dispatch, 1, 1, 1), CLADE_ERROR_INVALID, "binding alignment");
    MUST(clade_submit(list));
    const uint32_t expected[194] = {[64] = 205, 1040, [192] = 205, 1020};
    EXPECT_BYTES(read_back(out), expected, sizeof expected);
}

static void immediates_lie_as_in_a_c_struct() {
    const struct {
        uint32_t first, four[4];
        uint64_t wide;
    } values = {1, {20, 0, 0, 300}, 4000};
    clade_module *module = module_of(
        WGSL "typedef struct { u32 each[4]; } four;\n"
             "COMPUTE(k, WORKGROUP_SIZE(1, 1, 1), IMMEDIATE(u32, a) IMMEDIATE(four, b) IMMEDIATE(ulong, c)\n"
             "        STORAGE(0, 0, read_write, u32, sum)) { *sum = a + b.each[0] + b.each[3] + c; }");
    clade_buffer *sum = test_buffer(nullptr, 4);
    MUST(run_now((clade_run_desc){module, "k", BUFFERS(sum), &values, sizeof values, .elements = 1}));
    EXPECT_WORDS(read_back(sum), 4321);
}

/* Each work-group leaves its memory dirty, and some leave early. */
static const char census_source[] =
    WGSL "COMPUTE(census, WORKGROUP_SIZE(4, 2, 1),\n"
         "        STORAGE(0, 0, read_write, vec4u, out)\n"
         "        WORKGROUP(u32, votes, 11)) {\n"
         "    u32 group = workgroup_id.x + num_workgroups.x * (workgroup_id.y + num_workgroups.y * "
         "workgroup_id.z);\n"
         "    if (group % 5 == 4)\n"
         "        return;\n"
         "    atomic_add(&AT(votes, 99), local_invocation_index + local_invocation_id.y);\n"
         "    workgroupBarrier();\n"
         "    if (local_invocation_index == 7)\n"
         "        out[group] += (vec4u)(global_invocation_id, votes[10] + 100 * num_workgroups.z);\n"
         "}\n";

static void indirect_dispatches_match_direct_ones_with_no_host_wait() {
    const uint32_t shapes[][3] = {
        {3, 1, 1}, {0, 5, 1}, {2, 3, 4}, {7, 2, 0}, {is_small_run ? 7 : 211, 5, is_small_run ? 2 : 13}};
    const uint32_t *largest = shapes[COUNT_OF(shapes) - 1];
    size_t size = (size_t)16 * largest[0] * largest[1] * largest[2];
    clade_pipeline *pipeline =
        test_pipeline((clade_pipeline_desc){.module = module_of(census_source), .entry = "census"});
    clade_buffer *out = test_buffer(nullptr, size), *counts = test_buffer(nullptr, 16);
    clade_dispatch_desc dispatch = {pipeline, {test_group(pipeline, 0, &(clade_binding){0, out}, 1)}};
    clade_recorder *list = test_recorder();
    MUST(clade_fill(list, out, 0, size, 0));
    MUST(clade_dispatch_indirect(list, &dispatch, counts, 4));
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const uint32_t *shape = shapes[i];
        MUST(clade_buffer_write(counts, 4, shape, 12));
        take_driver_calls();
        MUST(clade_submit(list));
        driver_calls calls = take_driver_calls();
        CU_ASSERT_EQUAL(calls.reads + calls.allocations + calls.compilations, 0);
        MUST(clade_dispatch(clade_immediate(device), &dispatch, shape[0], shape[1], shape[2]));
        uint32_t (*expected)[4] = test_memory(size);
        for (uint32_t g = 0; g < shape[0] * shape[1] * shape[2]; g++) {
            uint32_t once[] = {g % shape[0] * 4 + 3, g / shape[0] % shape[1] * 2 + 1, g / shape[0] / shape[1],
                               32 + 100 * shape[2]};
            for (size_t k = 0; k < 4 && g % 5 != 4; k++)
                expected[g][k] = 2 * once[k];
        }
        EXPECT_BYTES(read_back(out), expected, size);
    }
    MUST(clade_check_faults(device));
    MUST(clade_buffer_write(counts, 4, (uint32_t[]){1 << 16, 1 << 16, 1}, 12));
    MUST(clade_submit(list));
    EXPECT_BYTES(read_back(out), test_memory(size), size);
    REFUSED(clade_check_faults(device), CLADE_ERROR_INVALID, "indirect dispatch");
    REFUSED(clade_dispatch_indirect(list, &dispatch, out, 0), CLADE_ERROR_INVALID,
            "also in the indirect counts");
}

static void the_header_is_found_however_an_editor_saved_the_line() {
    const char *const starts[] = {"\xEF\xBB\xBF#include <clade/wgsl.cl>\r\n\r\n",
                                  "\n\t#  include \"clade/wgsl.cl\" // why\n",
                                  "// old\r#include<clade/wgsl.cl>\r"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        char *source = test_memory(200);
        snprintf(source, 200, "%sCOMPUTE(k, WORKGROUP_SIZE(1, 1, 1), ) { u32 word = missing; }", starts[i]);
        clade_module *module;
        REFUSED(clade_module_create(device, &(clade_module_desc){.source = source}, &module),
                CLADE_ERROR_COMPILE, "source:3:");
        CU_ASSERT(strstr(clade_last_error(), "'missing'") && !strstr(clade_last_error(), "wgsl.cl'"));
    }
}

CU_TestInfo compute_tests[] = {
    TEST(the_layout_lengths_and_bounds_come_from_the_kernel),
    TEST(constants_and_the_workgroup_size_can_be_overridden),
    TEST(an_explicit_layout_is_checked_against_the_declarations),
    TEST(dynamic_offsets_go_by_group_and_number),
    TEST(immediates_lie_as_in_a_c_struct),
    TEST(indirect_dispatches_match_direct_ones_with_no_host_wait),
    TEST(the_header_is_found_however_an_editor_saved_the_line),
    CU_TEST_INFO_NULL,
};
