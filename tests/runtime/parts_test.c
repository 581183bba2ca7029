/* Ordinary kernels over parts of one buffer, which overlap from one dispatch to the next. */
#include "runtime/device.h"
#include "support/kernels.h"
#include "support/surroundings.h"

#include <stdio.h>

enum {
    STEPS = 6,
    LISTS = 4,
    GROUP = 4,
};

static const char source[] =
    "struct terms { uint first, second; };\n"
    "kernel void mix_in(global uint *out, uint4 terms, constant uint *factor, unsigned int count,\n"
    "                   global const volatile uint *restrict in, unsigned char extra) {\n"
    "#if SHARES\n"
    "    local uint shared[4];\n"
    "    shared[get_local_id(0)] = in[get_local_id(0)];\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "#else\n"
    "    global const volatile uint *shared = in;\n"
    "#endif\n"
    "    for (uint i = get_local_id(0); i < count; i += 4)\n"
    "        out[i] = out[i] * *factor + shared[3 - i % 4] + terms.w + extra;\n"
    "}\n"
    "kernel void add(struct terms terms, global uint *out) { *out += terms.second; } // no newline";

typedef struct values {
    uint32_t terms[4], count;
    uint8_t extra, padding[11];
} values;

typedef struct mixing {
    size_t out, factor, in; /* words */
    values given;
} mixing;

static mixing random_mixing(size_t step) {
    size_t first = random_below(STEPS - 1), end = first + 1 + random_below(STEPS - 1 - first), others[2];
    for (int i = 0; i < 2; i++)
        do
            others[i] = random_below(STEPS);
        while (others[i] >= first && others[i] < end);
    uint32_t count = (uint32_t)((end - first) * step - random_below(step));
    return (mixing){first * step,
                    others[0] * step,
                    others[1] * step,
                    {{[3] = (uint32_t)next_random(&seed)}, count, (uint8_t)random_below(256)}};
}

static void record_mixing(clade_recorder *recorder, clade_module *module, clade_buffer *buffer, mixing call) {
    clade_recorder_reset(recorder);
    MUST(clade_run(recorder,
                   &(clade_run_desc){.module = module,
                                     .entry = "mix_in",
                                     BINDINGS({0, buffer, call.out * 4, call.given.count * sizeof(uint32_t)},
                                              {1, buffer, call.factor * 4, 4},
                                              {2, buffer, call.in * 4, GROUP * sizeof(uint32_t)}),
                                     .inline_data = &call.given,
                                     .inline_size = sizeof call.given,
                                     .workgroup_size = {GROUP},
                                     .workgroups = {1}}));
}

static void mirror_mixing(uint32_t *words, mixing call) {
    for (size_t i = 0; i < call.given.count; i++)
        words[call.out + i] = words[call.out + i] * words[call.factor] + words[call.in + 3 - i % 4] +
                              call.given.terms[3] + call.given.extra;
}

static void check_random_parts() {
    size_t step = clade_device_get_info(device)->binding_alignment / 4, size = STEPS * step * 4;
    uint32_t *words = test_memory(size);
    generate_keys(CLADE_U32, KEYS_UNIFORM, seed, words, STEPS * step);
    clade_buffer *buffer = test_buffer(words, size);
    /* Local memory in a kernel that another calls is up to the driver, and Oclgrind has none. */
    clade_define shares = {"SHARES", is_small_run ? "0" : "1"};
    clade_module *module = test_module((clade_module_desc){nullptr, source, &shares, 1});
    clade_recorder *lists[LISTS];
    mixing calls[LISTS];
    for (size_t round = 0; round < (is_small_run ? 30 : 500); round++) {
        size_t own = round < LISTS ? round : random_below(LISTS);
        if (round < LISTS)
            lists[own] = test_recorder();
        if (round < LISTS || random_below(2))
            record_mixing(lists[own], module, buffer, calls[own] = random_mixing(step));
        MUST(clade_submit(lists[own]));
        mirror_mixing(words, calls[own]);
    }
    const uint32_t terms[] = {1, 20};
    MUST(run_now((clade_run_desc){.module = module,
                                  .entry = "add",
                                  BINDINGS({0, buffer, step * 4, 4}),
                                  .inline_data = terms,
                                  .inline_size = sizeof terms,
                                  .workgroup_size = {1},
                                  .workgroups = {1}}));
    words[step] += terms[1];
    EXPECT_BYTES(read_back(buffer), words, size);
}

static void overlapping_parts_come_and_go() {
    check_random_parts();
}

static void so_they_do_without_sub_buffers() {
    switch_device((clade_device_desc){});
    device->object.context->shuns_sub_buffers = true;
    check_random_parts();
}

static void a_part_runs_the_code_that_its_pipeline_was_made_from() {
    switch_device((clade_device_desc){});
    device->object.context->shuns_sub_buffers = true;
    const char *path = path_in(test_directory(), "word.h");
    char text[1000];
    snprintf(text, sizeof text, "#include \"%s\"\nkernel void store(global uint *out) { *out = WORD; }",
             path);
    write_file(path, "#define WORD 1", 14);
    clade_pipeline *pipeline =
        test_pipeline((clade_pipeline_desc){.module = module_of(text), "store", .workgroup_size = {1}});
    write_file(path, "#define WORD 2", 14);
    size_t step = clade_device_get_info(device)->binding_alignment;
    clade_buffer *buffer = test_buffer(nullptr, 2 * step);
    MUST(clade_dispatch(
        clade_immediate(device),
        &(clade_dispatch_desc){pipeline, {test_group(pipeline, 0, &(clade_binding){0, buffer, step}, 1)}}, 1,
        1, 1));
    EXPECT_WORDS((const char *)read_back(buffer) + step, 1);
}

CU_TestInfo parts_tests[] = {
    TEST(overlapping_parts_come_and_go),
    TEST(so_they_do_without_sub_buffers),
    TEST(a_part_runs_the_code_that_its_pipeline_was_made_from),
    CU_TEST_INFO_NULL,
};
