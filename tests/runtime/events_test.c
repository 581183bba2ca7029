/* Work that is held back by an event. Oclgrind cannot run this: it finishes a queue whenever that is flushed.
 */
#include "support/harness.h"

#include <clade/opencl.h>

static void a_readback_does_not_block_and_can_be_polled() {
    clade_buffer *source = test_buffer((uint32_t[]){1, 2, 3, 4}, 16),
                 *staging = test_buffer_for(CLADE_USAGE_MAP_READ | CLADE_USAGE_COPY_DST, nullptr, 16);
    cl_event gate = clCreateUserEvent(clade_device_cl_context(device), nullptr);
    MUST(clade_device_follow_cl_events(device, &gate, 1));
    MUST(clade_copy(clade_immediate(device), &(clade_copy_desc){source, 0, staging, 0, 16}));
    MUST(clade_buffer_map(staging, CLADE_USAGE_MAP_READ, 8, 0));
    bool is_ready = true;
    MUST(clade_buffer_poll(staging, &is_ready));
    CU_ASSERT(!is_ready);
    clSetUserEventStatus(gate, CL_COMPLETE);
    clReleaseEvent(gate);
    void *data;
    MUST(clade_buffer_get_mapped(staging, &data));
    MUST(clade_buffer_poll(staging, &is_ready));
    CU_ASSERT(is_ready);
    EXPECT_WORDS(data, 3, 4);
}

static void events_order_work_in_both_directions() {
    cl_command_queue theirs =
        clCreateCommandQueue(clade_device_cl_context(device), clade_device_cl_id(device), 0, nullptr);
    const uint32_t words[] = {9, 7, 8};
    uint32_t sorted[3] = {};
    clade_buffer *buffer = test_buffer(sorted, sizeof sorted);
    cl_event gate = clCreateUserEvent(clade_device_cl_context(device), nullptr), written, done;
    clEnqueueWriteBuffer(theirs, clade_buffer_cl_mem(buffer), CL_FALSE, 0, sizeof words, words, 1, &gate,
                         &written);
    clFlush(theirs);
    MUST(clade_device_follow_cl_events(device, &written, 1));
    MUST(clade_sort(clade_immediate(device),
                    &(clade_sort_desc){.keys = clade_device_array(CLADE_U32, buffer, 0, 3)}));
    MUST(clade_device_create_cl_event(device, &done));
    clSetUserEventStatus(gate, CL_COMPLETE);
    clEnqueueReadBuffer(theirs, clade_buffer_cl_mem(buffer), CL_TRUE, 0, sizeof sorted, sorted, 1, &done,
                        nullptr);
    EXPECT_WORDS(sorted, 7, 8, 9);
    clReleaseEvent(gate);
    clReleaseEvent(written);
    clReleaseEvent(done);
    clReleaseCommandQueue(theirs);
}

CU_TestInfo events_tests[] = {
    TEST(a_readback_does_not_block_and_can_be_polled),
    TEST(events_order_work_in_both_directions),
    CU_TEST_INFO_NULL,
};
