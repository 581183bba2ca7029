#include "support/driver_calls.h"
#include "support/surroundings.h"

#include <clade/opencl.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static clade_device_info open_and_describe(const clade_device_desc *desc) {
    clade_device *opened;
    MUST(clade_device_create(desc, &opened));
    clade_device_info info = *clade_device_get_info(opened);
    clade_device_release(opened);
    return info;
}

static clade_status create_with_variable(const char *name, const char *value, clade_device **opened) {
    set_variable(name, value);
    return clade_device_create(nullptr, opened);
}

static void the_default_is_a_gpu_if_there_is_one() {
    clade_device_info infos[16];
    size_t count, counted;
    MUST(clade_device_list(infos, COUNT_OF(infos), &count));
    MUST(clade_device_list(nullptr, 0, &counted));
    CU_ASSERT(count > 0 && count == counted);
    bool has_gpu = false;
    for (size_t i = 0; i < count && i < COUNT_OF(infos); i++) {
        CU_ASSERT(infos[i].index == i && infos[i].name[0] && infos[i].max_workgroup_size > 0);
        has_gpu |= infos[i].type == CLADE_DEVICE_GPU;
    }
    CU_ASSERT_EQUAL(open_and_describe(&(clade_device_desc){.selector = ""}).type == CLADE_DEVICE_GPU,
                    has_gpu);
}

static void a_selector_is_an_index_or_part_of_a_name() {
    const clade_device_info *info = clade_device_get_info(device);
    char selector[sizeof info->name];
    snprintf(selector, sizeof selector, "%u", info->index);
    CU_ASSERT_EQUAL(open_and_describe(&(clade_device_desc){.selector = selector}).index, info->index);
    for (size_t i = 0; i + 1 < sizeof selector; i++)
        selector[i] = (char)toupper((unsigned char)info->name[i + 1]);
    CU_ASSERT_STRING_EQUAL(open_and_describe(&(clade_device_desc){.selector = selector}).name, info->name);
}

static void a_selector_that_matches_nothing_lists_the_devices() {
    clade_device *opened = device;
    const char *name = clade_device_get_info(device)->name;
    REFUSED(create_with_variable("CLADE_DEVICE", "no such %s device", &opened), CLADE_ERROR_NO_DEVICE, name);
    REFUSED(create_with_variable("CLADE_DEVICE", "99", &opened), CLADE_ERROR_NO_DEVICE, "'99'");
    CU_ASSERT_PTR_NULL(opened);
}

static void the_profile_can_be_forced() {
    clade_device *opened;
    MUST(create_with_variable("CLADE_PROFILE", "minimal", &opened));
    CU_ASSERT_EQUAL(clade_device_get_info(opened)->profile, CLADE_PROFILE_MINIMAL);
    clade_device_release(opened);
    CU_ASSERT_EQUAL(open_and_describe(&(clade_device_desc){.profile = CLADE_PROFILE_GPU}).profile,
                    CLADE_PROFILE_GPU);
    REFUSED(create_with_variable("CLADE_PROFILE", "fast", &opened), CLADE_ERROR_INVALID,
            "gpu, cpu or minimal");
}

static void scratch_memory_gives_way_at_the_memory_limit() {
    clade_device *small;
    MUST(clade_device_create(&(clade_device_desc){.memory_limit = 4096}, &small));
    uint32_t keys[1024] = {3, 2, 1};
    clade_sort_desc sort = {.keys = clade_host_array(CLADE_U32, keys, COUNT_OF(keys))};
    REFUSED(clade_sort(clade_immediate(small), &sort), CLADE_ERROR_OUT_OF_MEMORY, "out of device memory");
    EXPECT_WORDS(keys, 3, 2, 1);
    clade_buffer *all, *more;
    MUST(clade_buffer_create(small, &(clade_buffer_desc){.size = 4096}, &all));
    REFUSED(clade_buffer_create(small, &(clade_buffer_desc){"more", 4, nullptr}, &more),
            CLADE_ERROR_OUT_OF_MEMORY, "'more'");
    REFUSED(clade_fill(clade_immediate(device), all, 0, 4, 0), CLADE_ERROR_INVALID, "another device");
    clade_buffer_release(all);
    clade_device_release(small);
}

static void the_power_preference_picks_among_gpus() {
    pretends_two_gpus = true;
    clade_device_info fast = open_and_describe(&(clade_device_desc){.selector = ""}),
                      frugal =
                          open_and_describe(&(clade_device_desc){.selector = "", .power = CLADE_POWER_LOW});
    pretends_two_gpus = false;
    CU_ASSERT(!fast.shares_host_memory && frugal.shares_host_memory && fast.index != frugal.index);
    clade_device *opened;
    REFUSED(clade_device_create(&(clade_device_desc){.power = 7}, &opened), CLADE_ERROR_INVALID,
            "clade_power");
}

static void native_handles_reach_the_same_memory() {
    uint32_t word = 77;
    cl_mem memory = clade_buffer_cl_mem(test_buffer(&word, sizeof word));
    word = 0;
    clEnqueueReadBuffer(clade_device_cl_queue(device), memory, CL_TRUE, 0, sizeof word, &word, 0, nullptr,
                        nullptr);
    CU_ASSERT_EQUAL(word, 77);
    cl_device_id id = nullptr;
    clGetContextInfo(clade_device_cl_context(device), CL_CONTEXT_DEVICES, sizeof(cl_device_id), &id, nullptr);
    CU_ASSERT_PTR_EQUAL(id, clade_device_cl_id(device));
}

static void usage_counts_bytes_launches_and_waits() {
    clade_device_usage before = clade_device_get_usage(device);
    clade_buffer *buffer = test_buffer(nullptr, 400);
    clade_recorder *recorder = test_recorder();
    MUST(clade_fill(recorder, buffer, 0, 400, 1));
    MUST(clade_copy(recorder, &(clade_copy_desc){buffer, 0, buffer, 200, 200}));
    MUST(clade_submit(recorder));
    MUST(clade_submit(recorder));
    MUST(clade_device_wait(device));
    read_back(buffer);
    clade_device_usage after = clade_device_get_usage(device);
    CU_ASSERT_EQUAL(after.buffer_bytes - before.buffer_bytes, 400);
    CU_ASSERT_EQUAL(after.launches - before.launches, 4);
    CU_ASSERT_EQUAL(after.waits - before.waits, 2);
}

CU_TestInfo device_tests[] = {
    TEST(usage_counts_bytes_launches_and_waits),
    TEST(the_default_is_a_gpu_if_there_is_one),
    TEST(a_selector_is_an_index_or_part_of_a_name),
    TEST(a_selector_that_matches_nothing_lists_the_devices),
    TEST(the_profile_can_be_forced),
    TEST(scratch_memory_gives_way_at_the_memory_limit),
    TEST(the_power_preference_picks_among_gpus),
    TEST(native_handles_reach_the_same_memory),
    CU_TEST_INFO_NULL,
};
