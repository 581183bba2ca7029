/* Two threads on one device. The test command runs this under ThreadSanitizer too. */
#include "support/kernels.h"

#include <pthread.h>

typedef struct worker {
    pthread_t thread;
    clade_module *module;
    clade_buffer *total; /* which both add to */
    uint32_t base;
    bool is_right;
} worker;

static size_t rounds() {
    return is_small_run ? 2 : 100;
}

static clade_status use_own_list(worker *self, clade_recorder *list, clade_buffer *keys) {
    const uint32_t base = self->base, unsorted[] = {base + 2, base, base + 1};
    clade_recorder_reset(list);
    CLADE_TRY(clade_buffer_write(keys, 0, unsorted, sizeof unsorted));
    CLADE_TRY(clade_sort(list, &(clade_sort_desc){.keys = clade_device_array(CLADE_U32, keys, 0, 3)}));
    CLADE_TRY(clade_run(list, &(clade_run_desc){self->module, "add", BUFFERS(self->total), &base, sizeof base,
                                                .elements = 1}));
    CLADE_TRY(clade_submit(list));
    void *sorted;
    CLADE_TRY(clade_buffer_map(keys, CLADE_USAGE_MAP_READ, 0, 0));
    CLADE_TRY(clade_buffer_get_mapped(keys, &sorted));
    for (uint32_t i = 0; i < 3; i++)
        self->is_right &= ((uint32_t *)sorted)[i] == base + i;
    return clade_buffer_unmap(keys);
}

static clade_status use_immediate(worker *self) {
    uint32_t keys[] = {self->base + 2, self->base, self->base + 1};
    CLADE_TRY(clade_sort(clade_immediate(device),
                         &(clade_sort_desc){.keys = clade_host_array(CLADE_U32, keys, 3)}));
    for (uint32_t i = 0; i < 3; i++)
        self->is_right &= keys[i] == self->base + i;
    return run_now((clade_run_desc){self->module, "add", BUFFERS(self->total), &self->base, sizeof self->base,
                                    .elements = 1});
}

static void *work(void *untyped) {
    worker *self = untyped;
    clade_recorder *list = nullptr;
    clade_buffer *keys = nullptr;
    bool succeeded = clade_recorder_create(device, &list) == CLADE_OK &&
                     clade_buffer_create(device, &(clade_buffer_desc){.size = 12}, &keys) == CLADE_OK;
    for (size_t round = 0; round < rounds() && succeeded; round++)
        succeeded = use_own_list(self, list, keys) == CLADE_OK && use_immediate(self) == CLADE_OK;
    self->is_right &= succeeded;
    clade_buffer_release(keys);
    clade_recorder_release(list);
    return nullptr;
}

static void two_threads_record_and_submit_on_one_device() {
    switch_device((clade_device_desc){});
    clade_module *module = module_of(WGSL "COMPUTE(add, WORKGROUP_SIZE(1, 1, 1), STORAGE(0, 0, read_write, "
                                          "u32, total) IMMEDIATE(u32, term)) { *total += term; }");
    clade_buffer *total = test_buffer(nullptr, 4);
    worker workers[] = {{.module = module, total, 100, true}, {.module = module, total, 70000, true}};
    MUST(clade_trace_begin(device));
    for (size_t i = 0; i < COUNT_OF(workers); i++) {
        CU_ASSERT_FATAL(pthread_create(&workers[i].thread, nullptr, work, &workers[i]) == 0);
        if (is_small_run) /* Oclgrind itself is not thread-safe. */
            pthread_join(workers[i].thread, nullptr);
    }
    for (size_t i = 0; i < COUNT_OF(workers); i++) {
        if (!is_small_run)
            pthread_join(workers[i].thread, nullptr);
        CU_ASSERT(workers[i].is_right);
    }
    EXPECT_WORDS(read_back(total), 2 * 70100 * (uint32_t)rounds());
    clade_trace *trace;
    MUST(clade_trace_end(device, &trace));
    CU_ASSERT_EQUAL(clade_trace_get_data(trace)->span_count, 8 * rounds());
    clade_trace_release(trace);
}

CU_TestInfo threads_tests[] = {
    TEST(two_threads_record_and_submit_on_one_device),
    CU_TEST_INFO_NULL,
};
