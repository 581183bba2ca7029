#include "support/kernels.h"

enum {
    SIDE = 8,
    CELLS = SIDE * SIDE * SIDE
};

static const clade_module_desc add_module = {
    .source = "kernel void add(global uint *grid, uint amount) {\n"
              "    grid[get_global_id(0) + 8 * (get_global_id(1) + 8 * get_global_id(2))] += amount;\n"
              "}\n"};

static const clade_binding_layout add_layout = {};

static clade_pipeline_desc add_pipeline(clade_module *module) {
    return (clade_pipeline_desc){nullptr, module, "add", &add_layout, 1, sizeof(uint32_t), {2, 2}};
}

static clade_dispatch_desc adder(clade_buffer *grid, const uint32_t *amount) {
    clade_pipeline *pipeline = test_pipeline(add_pipeline(test_module(add_module)));
    return (clade_dispatch_desc){
        pipeline, {test_group(pipeline, 0, &(clade_binding){.buffer = grid}, 1)}, amount, sizeof *amount};
}

/* The cells that x by y by z work-groups cover hold `value`, and the others 0. */
static void expect_block(clade_buffer *grid, const uint32_t groups[3], uint32_t value) {
    uint32_t expected[CELLS];
    for (uint32_t i = 0; i < CELLS; i++)
        expected[i] =
            i % SIDE < 2 * groups[0] && i / SIDE % SIDE < 2 * groups[1] && i / SIDE / SIDE < groups[2] ? value
                                                                                                       : 0;
    EXPECT_BYTES(read_back(grid), expected, sizeof expected);
}

static void dispatches_cover_one_to_three_dimensions_directly_and_indirectly() {
    const uint32_t shapes[][3] = {{3, 1, 1}, {2, 4, 1}, {1, 3, 5}, {0, 1, 1}, {2, 2, 0}}, one = 1;
    clade_buffer *grid = test_buffer(nullptr, CELLS * sizeof one), *counts = test_buffer(nullptr, 16),
                 *staged = test_buffer(nullptr, 12);
    clade_dispatch_desc dispatch = adder(grid, &one);
    /* Recorded once; the counts come from an earlier command of the same list. */
    clade_recorder *list = test_recorder();
    MUST(clade_copy(list, &(clade_copy_desc){staged, 0, counts, 4, 12}));
    MUST(clade_dispatch_indirect(list, &dispatch, counts, 4));
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        MUST(clade_fill(clade_immediate(device), grid, 0, clade_buffer_size(grid), 0));
        MUST(clade_dispatch(clade_immediate(device), &dispatch, shapes[i][0], shapes[i][1], shapes[i][2]));
        expect_block(grid, shapes[i], 1);
        MUST(clade_buffer_write(staged, 0, shapes[i], sizeof shapes[i]));
        MUST(clade_submit(list));
        expect_block(grid, shapes[i], 2);
    }
}

static void a_list_runs_only_when_submitted_and_keeps_its_inline_data() {
    uint32_t amount = 1;
    const uint32_t shape[] = {1, 1, 1};
    clade_buffer *grid = test_buffer(nullptr, CELLS * sizeof amount);
    clade_dispatch_desc dispatch = adder(grid, &amount);
    clade_recorder *list = test_recorder();
    for (; amount <= 100; amount++)
        MUST(clade_dispatch(list, &dispatch, 1, 1, 1));
    REFUSED(clade_dispatch(list, &dispatch, 1 << 16, 1 << 16, 1), CLADE_ERROR_LIMIT, "work-groups");
    REFUSED(clade_dispatch_indirect(list, &dispatch, grid, 2), CLADE_ERROR_INVALID, "multiple of 4");
    REFUSED(clade_dispatch_indirect(list, &dispatch, test_buffer(nullptr, 8), 0), CLADE_ERROR_INVALID,
            "outside");
    dispatch.inline_size = 2;
    REFUSED(clade_dispatch(list, &dispatch, 1, 1, 1), CLADE_ERROR_INVALID, "inline data");
    expect_block(grid, shape, 0);
    MUST(clade_submit(list));
    MUST(clade_submit(list));
    clade_recorder_reset(list);
    MUST(clade_submit(list));
    expect_block(grid, shape, 2 * 5050);
}

static void handles_can_go_while_their_work_is_recorded_or_running() {
    const uint32_t amount = 3, shape[] = {4, 4, 8};
    clade_device *own;
    clade_module *module;
    clade_buffer *grid, *result;
    clade_recorder *list;
    clade_dispatch_desc dispatch = {.inline_data = &amount, .inline_size = sizeof amount};
    clade_buffer_desc buffer = {.size = CELLS * sizeof amount};
    MUST(clade_device_create(nullptr, &own));
    MUST(clade_module_create(own, &add_module, &module));
    clade_pipeline_desc pipeline = add_pipeline(module);
    MUST(clade_pipeline_create(own, &pipeline, &dispatch.pipeline));
    MUST(clade_buffer_create(own, &buffer, &grid));
    MUST(clade_buffer_create(own, &buffer, &result));
    MUST(clade_bind_group_create(
        own, &(clade_bind_group_desc){nullptr, dispatch.pipeline, 0, &(clade_binding){.buffer = grid}, 1},
        &dispatch.groups[0]));
    MUST(clade_recorder_create(own, &list));
    clade_device_release(own);
    clade_module_release(module);
    MUST(clade_dispatch(list, &dispatch, shape[0], shape[1], shape[2]));
    MUST(clade_copy(list, &(clade_copy_desc){grid, 0, result, 0, buffer.size}));
    clade_pipeline_release(dispatch.pipeline);
    clade_bind_group_release(dispatch.groups[0]);
    clade_buffer_release(grid);
    for (int i = 0; i < 20; i++)
        MUST(clade_submit(list));
    clade_recorder_release(list);
    expect_block(result, shape, 20 * amount);
    clade_buffer_release(result);
}

static void timestamps_come_back_labelled_and_in_order() {
    const uint32_t one = 1;
    clade_dispatch_desc dispatch = adder(test_buffer(nullptr, CELLS * sizeof one), &one);
    clade_recorder *recorders[] = {test_recorder(), clade_immediate(device)};
    for (size_t i = 0; i < 2; i++) {
        MUST(clade_timestamp(recorders[i], "before"));
        MUST(clade_dispatch(recorders[i], &dispatch, 4, 4, 8));
        MUST(clade_timestamp(recorders[i], "after"));
        MUST(clade_submit(recorders[i]));
        MUST(clade_submit(recorders[i]));
        clade_time times[3];
        size_t count;
        MUST(clade_recorder_get_times(recorders[i], times, COUNT_OF(times), &count));
        CU_ASSERT_EQUAL(count, 2);
        CU_ASSERT_STRING_EQUAL(times[0].label, "before");
        CU_ASSERT_STRING_EQUAL(times[1].label, "after");
        CU_ASSERT(times[0].nanoseconds == 0 && times[1].nanoseconds > 0);
        clade_recorder_reset(recorders[i]);
        MUST(clade_recorder_get_times(recorders[i], nullptr, 0, &count));
        CU_ASSERT_EQUAL(count, 0);
    }
}

CU_TestInfo recorder_tests[] = {
    TEST(dispatches_cover_one_to_three_dimensions_directly_and_indirectly),
    TEST(a_list_runs_only_when_submitted_and_keeps_its_inline_data),
    TEST(handles_can_go_while_their_work_is_recorded_or_running),
    TEST(timestamps_come_back_labelled_and_in_order),
    CU_TEST_INFO_NULL,
};
