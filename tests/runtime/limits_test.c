/* Usages, and WebGPU's presets. */
#include "support/kernels.h"
#include "support/scenes.h"

#include <stdio.h>

static void a_buffer_serves_only_its_usages() {
    clade_recorder *now = clade_immediate(device);
    clade_buffer *any = test_buffer(nullptr, 16),
                 *uniform = test_buffer_for(CLADE_USAGE_UNIFORM, (uint32_t[4]){1}, 16), *bad;
    uint32_t word = 0;
    REFUSED(clade_buffer_write(uniform, 0, &word, 4), CLADE_ERROR_INVALID, "USAGE_COPY_DST");
    REFUSED(clade_buffer_read(uniform, 0, &word, 4), CLADE_ERROR_INVALID, "USAGE_COPY_SRC");
    REFUSED(clade_fill(now, uniform, 0, 4, 0), CLADE_ERROR_INVALID, "USAGE_COPY_DST");
    REFUSED(clade_copy(now, &(clade_copy_desc){uniform, 0, any, 0, 4}), CLADE_ERROR_INVALID,
            "USAGE_COPY_SRC");
    REFUSED(clade_copy(now, &(clade_copy_desc){any, 0, uniform, 0, 4}), CLADE_ERROR_INVALID,
            "USAGE_COPY_DST");
    REFUSED(clade_buffer_map(uniform, CLADE_USAGE_MAP_READ, 0, 0), CLADE_ERROR_INVALID, "USAGE_MAP_READ");
    REFUSED(clade_dispatch_indirect(now, &(clade_dispatch_desc){}, uniform, 0), CLADE_ERROR_INVALID,
            "USAGE_INDIRECT");
    REFUSED(clade_sort(now, &(clade_sort_desc){.keys = clade_device_array(CLADE_U32, uniform, 0, 4)}),
            CLADE_ERROR_INVALID, "USAGE_STORAGE");
    const uint32_t usages[] = {CLADE_USAGE_MAP_READ | CLADE_USAGE_STORAGE,
                               CLADE_USAGE_MAP_WRITE | CLADE_USAGE_COPY_DST, 0x10};
    for (size_t i = 0; i < COUNT_OF(usages); i++)
        REFUSED(clade_buffer_create(device, &(clade_buffer_desc){"odd", 4, nullptr, usages[i]}, &bad),
                CLADE_ERROR_INVALID, "'odd': usage");
}

static const char source[] = WGSL "#ifndef WORDS\n"
                                  "#define WORDS 1\n"
                                  "#endif\n"
                                  "COMPUTE(move, WORKGROUP_SIZE(1, 1, 1), STORAGE(0, 0, read, u32, from) "
                                  "STORAGE(0, 1, read_write, u32, to)\n"
                                  "        WORKGROUP(u32, tile, WORDS)) {\n"
                                  "    *to = *from + AT(tile, *from);\n"
                                  "}\n";

/* `count` bindings like `more` join the kernel's two. */
static clade_status make_pipeline(clade_module *module, clade_binding_layout more, uint32_t count,
                                  bool ignores_preset) {
    clade_binding_layout layout[20] = {{0, 0, CLADE_BINDING_READ_ONLY}, {0, 1}};
    for (uint32_t i = 0; i < count; i++, more.binding++)
        layout[2 + i] = more;
    clade_pipeline *pipeline;
    clade_status status = clade_pipeline_create(
        device,
        &(clade_pipeline_desc){nullptr, module, "move", layout, 2 + count, .ignores_preset = ignores_preset},
        &pipeline);
    clade_pipeline_release(pipeline);
    return status;
}

static void presets_limit_pipelines() {
    uint32_t widest = clade_device_get_info(device)->max_workgroup_size;
    widest = widest < 256 ? widest : 256;
    char allowance[32];
    snprintf(allowance, sizeof allowance, "allows %u", widest);
    for (clade_limits preset = CLADE_LIMITS_DEFAULT; preset <= CLADE_LIMITS_DOWNLEVEL; preset++) {
        switch_device((clade_device_desc){.limits = preset});
        uint32_t storage = preset == CLADE_LIMITS_DEFAULT ? 8 : 4;
        const clade_device_info *info = clade_device_get_info(device);
        CU_ASSERT(info->limits == preset && info->max_storage_bindings == storage &&
                  info->max_workgroup_size == widest);
        clade_module *module = module_of(source);
        const struct {
            clade_binding_layout more;
            uint32_t most;
            const char *words;
        } cases[] = {{{1, 0}, storage - 2, "storage bindings"},
                     {{1, 0, CLADE_BINDING_UNIFORM}, 12, "binding 12 is one more than the 12 uniform"},
                     {{1, 0, CLADE_BINDING_UNIFORM, 0, true}, 8, "dynamic uniform"},
                     {{1, 999}, 1, "numbers up to 999"}};
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            MUST(make_pipeline(module, cases[i].more, cases[i].most, false));
            REFUSED(make_pipeline(module, cases[i].more, cases[i].most + 1, false), CLADE_ERROR_LIMIT,
                    cases[i].words);
            MUST(make_pipeline(module, cases[i].more, cases[i].most + 1, true));
        }
        expect_bad_pipeline((clade_pipeline_desc){nullptr, module, "move", .workgroup_size = {32, 16}},
                            CLADE_ERROR_LIMIT, allowance);
        expect_bad_pipeline((clade_pipeline_desc){nullptr, module, "move", .workgroup_size = {1, 1, 65}},
                            CLADE_ERROR_LIMIT, "along z");
        expect_bad_pipeline(
            (clade_pipeline_desc){nullptr, module, "move", .constants = &(clade_define){"WORDS", "4097"}, 1},
            CLADE_ERROR_LIMIT, "local memory");
    }
}

static void presets_add_the_rules_of_webgpu() {
    switch_device((clade_device_desc){.limits = CLADE_LIMITS_DEFAULT});
    clade_recorder *now = clade_immediate(device);
    clade_module *module = module_of(source);
    clade_buffer *from = test_buffer((uint32_t[130]){[64] = 9}, 520), *to = test_buffer(nullptr, 8), *large;
    MUST(run_now((clade_run_desc){module, "move", BINDINGS({0, from, 256}, {1, to}), .elements = 1}));
    EXPECT_WORDS(read_back(to), 9, 0);
    REFUSED(run_now((clade_run_desc){module, "move", BINDINGS({0, from, 128}, {1, to})}), CLADE_ERROR_INVALID,
            "alignment, 256");
    REFUSED(run_now((clade_run_desc){module, "move", BINDINGS({0, from, 0, 6}, {1, to})}),
            CLADE_ERROR_INVALID, "whole words");
    REFUSED(run_now((clade_run_desc){module, "move", BINDINGS({0, from, 0, 4}, {1, from, 512})}),
            CLADE_ERROR_INVALID, "cannot be read through group 0, binding 0");
    REFUSED(run_now((clade_run_desc){module, "move", BUFFERS(from, to), .workgroups = {1, 65536}}),
            CLADE_ERROR_LIMIT, "65535 a side");
    REFUSED(clade_copy(now, &(clade_copy_desc){from, 0, from, 8, 4}), CLADE_ERROR_INVALID,
            "both source and destination");
    REFUSED(clade_copy(now, &(clade_copy_desc){from, 2, to, 0, 4}), CLADE_ERROR_INVALID, "multiples of 4");
    REFUSED(clade_buffer_write(to, 0, "abc", 3), CLADE_ERROR_INVALID, "multiples of 4");
    REFUSED(clade_buffer_map(to, CLADE_USAGE_MAP_READ, 4, 4), CLADE_ERROR_INVALID, "multiple of 8");
    REFUSED(clade_buffer_create(device, &(clade_buffer_desc){.size = (256 << 20) + 4}, &large),
            CLADE_ERROR_LIMIT, "largest buffer");
    if (clade_device_get_info(device)->max_buffer_size > 128 << 20)
        REFUSED(run_now((clade_run_desc){module, "move", BUFFERS(test_buffer(nullptr, (128 << 20) + 4), to)}),
                CLADE_ERROR_LIMIT, "holds up to 134217728");
}

static void primitives_and_physics_work_under_the_lowest_preset() {
    switch_device((clade_device_desc){.limits = CLADE_LIMITS_DOWNLEVEL});
    uint32_t keys[] = {3, 1, 2};
    MUST(clade_sort(clade_immediate(device),
                    &(clade_sort_desc){.keys = clade_host_array(CLADE_U32, keys, 3)}));
    EXPECT_WORDS(keys, 1, 2, 3);
    clade_world *world = test_world(sleepless());
    add(world, ground(true));
    clade_body_id cube = add(world, cube_at(0, 0.5f, 0));
    run(world, is_small_run ? 1 : 20);
    EXPECT_NEAR(state_of(world, cube).position.y, 0.5, 0.01);
}

CU_TestInfo limits_tests[] = {
    TEST(a_buffer_serves_only_its_usages),
    TEST(presets_limit_pipelines),
    TEST(presets_add_the_rules_of_webgpu),
    TEST(primitives_and_physics_work_under_the_lowest_preset),
    CU_TEST_INFO_NULL,
};
