/* clade on the caller's own context, queue, memory and events. */
#include "support/kernels.h"

#include <clade/opencl.h>

static void release_queue(void *queue) {
    clReleaseCommandQueue(queue);
}

static void release_memory(void *memory) {
    clReleaseMemObject(memory);
}

static cl_command_queue new_queue(cl_context context, cl_command_queue_properties properties) {
    cl_command_queue queue = clCreateCommandQueue(context, clade_device_cl_id(device), properties, nullptr);
    CU_ASSERT_PTR_NOT_NULL_FATAL(queue);
    release_later(queue, release_queue);
    return queue;
}

/* The caller keeps no reference to the context. */
static cl_command_queue adopt_new_context() {
    cl_device_id id = clade_device_cl_id(device);
    cl_context context = clCreateContext(nullptr, 1, &id, nullptr, nullptr, nullptr);
    cl_command_queue queue = new_queue(context, 0);
    clade_device *adopted;
    MUST(clade_device_adopt(queue, nullptr, &adopted));
    clReleaseContext(context);
    switch_to(adopted);
    return queue;
}

static cl_mem new_memory(cl_mem_flags flags, void *data, size_t size) {
    cl_mem memory =
        clCreateBuffer(clade_device_cl_context(device), flags | CL_MEM_COPY_HOST_PTR, size, data, nullptr);
    release_later(memory, release_memory);
    return memory;
}

static clade_buffer *adopt(cl_mem memory) {
    clade_buffer *buffer;
    MUST(clade_buffer_adopt(device, memory, "theirs", &buffer));
    return keep_buffer(buffer);
}

static clade_status sort_words(clade_buffer *buffer, size_t count) {
    return clade_sort(clade_immediate(device),
                      &(clade_sort_desc){.keys = clade_device_array(CLADE_U32, buffer, 0, count)});
}

static void the_callers_memory_sorts_on_the_callers_queue() {
    cl_mem foreign = clade_buffer_cl_mem(test_buffer(nullptr, 4));
    cl_command_queue queue = adopt_new_context();
    uint32_t words[] = {3, 1, 2};
    cl_mem memory = new_memory(CL_MEM_READ_WRITE, words, sizeof words);
    MUST(sort_words(adopt(memory), 3));
    clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, sizeof words, words, 0, nullptr, nullptr);
    EXPECT_WORDS(words, 1, 2, 3);
    clade_buffer *refused;
    REFUSED(clade_buffer_adopt(device, foreign, nullptr, &refused), CLADE_ERROR_INVALID, "another context");
    REFUSED(clade_buffer_adopt(device, new_memory(CL_MEM_WRITE_ONLY, words, 4), nullptr, &refused),
            CLADE_ERROR_INVALID, "WRITE_ONLY");
    REFUSED(sort_words(adopt(new_memory(CL_MEM_READ_ONLY, words, 12)), 3), CLADE_ERROR_INVALID,
            "'theirs' was made with CL_MEM_READ_ONLY");
    REFUSED(clade_timestamp(clade_immediate(device), "now"), CLADE_ERROR_INVALID, "PROFILING_ENABLE");
    REFUSED(clade_trace_begin(device), CLADE_ERROR_INVALID, "PROFILING_ENABLE");
}

static void an_adopted_sub_buffer_is_known_to_lie_in_its_parent() {
    size_t step = clade_device_get_info(device)->binding_alignment;
    cl_mem parent = new_memory(CL_MEM_READ_WRITE, test_memory(3 * step), 3 * step);
    cl_mem part = clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                    &(cl_buffer_region){step, 2 * step}, nullptr);
    release_later(part, release_memory);
    clade_buffer *whole = adopt(parent), *tail = adopt(part);
    MUST(run_now((clade_run_desc){module_of("kernel void k(global uint *word) { *word = 5; }"), "k",
                                  BINDINGS({0, tail, step}), .elements = 1, .workgroup_size = {1}}));
    EXPECT_WORDS((const char *)read_back(whole) + 2 * step, 5, 0);
    REFUSED(clade_copy(clade_immediate(device), &(clade_copy_desc){whole, step, tail, 0, 4}),
            CLADE_ERROR_INVALID, "overlap");
    REFUSED(clade_scan(clade_immediate(device),
                       &(clade_scan_desc){clade_device_array(CLADE_U32, whole, step / 4, 4),
                                          clade_device_array(CLADE_U32, tail, 0, 4)}),
            CLADE_ERROR_INVALID, "overlaps");
}

static void an_out_of_order_queue_is_refused() {
    clade_device *adopted;
    cl_command_queue queue =
        new_queue(clade_device_cl_context(device), CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    REFUSED(clade_device_adopt(queue, nullptr, &adopted), CLADE_ERROR_INVALID, "out of order");
    CU_ASSERT_PTR_NULL(adopted);
}

CU_TestInfo interop_tests[] = {
    TEST(the_callers_memory_sorts_on_the_callers_queue),
    TEST(an_adopted_sub_buffer_is_known_to_lie_in_its_parent),
    TEST(an_out_of_order_queue_is_refused),
    CU_TEST_INFO_NULL,
};
