/* The one-call form, and ordinary kernels with no layout. */
#include "support/driver_calls.h"
#include "support/kernels.h"

static const char source[] =
    "#ifndef SHIFT\n"
    "#define SHIFT 0\n"
    "#endif\n"
    "kernel void axpy(uchar count, global const uint *x, ulong a, global uint *y, constant uint *c, uint b) "
    "{\n"
    "    size_t i = get_global_id(0);\n"
    "    if (i < count)\n"
    "        y[i] += (uint)(a >> 32) * x[i] + b + *c + SHIFT;\n"
    "}\n"
    "typedef struct { uint first, second, third; } triple;\n"
    "kernel void unpack(global uint *out, triple given) { *out = given.first + given.third; }\n"
    "kernel void pair(global uint *a, global uint *b) { *a = 1; *b = 2; }\n"
    "kernel void staged(local uint *tile) {}\n";

static const struct {
    uint8_t count;
    uint64_t a;
    uint32_t b;
} values = {3, 10ULL << 32, 200};

static clade_run_desc axpy_on(clade_module *module) {
    return (clade_run_desc){module,
                            "axpy",
                            .inline_data = &values,
                            .inline_size = sizeof values,
                            .elements = 3,
                            .workgroup_size = {2}};
}

static void an_ordinary_kernel_binds_in_order_and_compiles_once() {
    clade_buffer *buffers[] = {test_buffer((uint32_t[]){1, 2, 3}, 12), test_buffer(nullptr, 16),
                               test_buffer((uint32_t[]){5}, 4)};
    clade_run_desc run = axpy_on(module_of(source)), shifted;
    run.buffers = buffers;
    run.binding_count = 3;
    shifted = run;
    shifted.constants = &(clade_define){"SHIFT", "1000"};
    shifted.constant_count = 1;
    for (int round = 0; round < 2; round++) {
        take_driver_calls();
        MUST(run_now(run));
        MUST(run_now(shifted));
    }
    driver_calls calls = take_driver_calls();
    CU_ASSERT_EQUAL(calls.allocations + calls.compilations, 0);
    EXPECT_WORDS(read_back(buffers[1]), 2860, 2900, 2940, 0);
    MUST(run_now((clade_run_desc){
        run.module, "unpack", BUFFERS(buffers[1]), (uint32_t[]){1, 2, 30}, 12, {1}, .workgroup_size = {1}}));
    EXPECT_WORDS(read_back(buffers[1]), 31, 2900);
    expect_bad_pipeline((clade_pipeline_desc){.module = run.module, .entry = "staged", .workgroup_size = {1}},
                        CLADE_ERROR_INVALID, "local pointer");
}

static void listed_bindings_are_checked_like_a_bind_group() {
    clade_module *module = module_of(source);
    size_t step = clade_device_get_info(device)->binding_alignment;
    clade_buffer *buffer = test_buffer(nullptr, 2 * step);
    const struct {
        clade_binding second;
        const char *words;
    } cases[] = {
        {{0, buffer}, "'pair', group 0, binding 0: bound twice"},
        {{1, buffer, .group = 1}, "group 1, binding 1: the kernel has no such binding"},
        {{1, buffer}, "binding 0: writes to a range of buffer 'test' that is also in group 0, binding 1"},
        {{1, buffer, 4}, "binding alignment"},
        {{1, test_buffer_for(CLADE_USAGE_UNIFORM, nullptr, 4)}, "without CLADE_USAGE_STORAGE"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        REFUSED(run_now((clade_run_desc){module, "pair", BINDINGS({0, buffer, 0, 4}, cases[i].second),
                                         .elements = 1, .workgroup_size = {1}}),
                CLADE_ERROR_INVALID, cases[i].words);
    clade_run_desc run = {module, "pair", BINDINGS({1, buffer, 0, 4}, {0, buffer, step}), .workgroups = {1},
                          .workgroup_size = {1}};
    MUST(run_now(run));
    const uint32_t *words = read_back(buffer);
    CU_ASSERT(words[0] == 2 && words[step / 4] == 1);
    run.binding_count = 1;
    REFUSED(run_now(run), CLADE_ERROR_INVALID, "group 0, binding 0: missing");
    run.elements = 1;
    REFUSED(run_now(run), CLADE_ERROR_INVALID, "either workgroups or elements");
    switch_device((clade_device_desc){});
    REFUSED(run_now(run), CLADE_ERROR_INVALID, "another device");
    REFUSED(
        run_now((clade_run_desc){module_of(source), "pair", BUFFERS(buffer, buffer), .workgroup_size = {1}}),
        CLADE_ERROR_INVALID, "group 0, binding 0: binding: buffer 'test' belongs to another device");
}

CU_TestInfo run_tests[] = {
    TEST(an_ordinary_kernel_binds_in_order_and_compiles_once),
    TEST(listed_bindings_are_checked_like_a_bind_group),
    CU_TEST_INFO_NULL,
};
