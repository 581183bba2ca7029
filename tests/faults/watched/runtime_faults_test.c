#include "faults/watched/sweep.h"
#include "runtime/device.h"
#include "support/kernels.h"
#include "support/surroundings.h"

#include <clade/opencl.h>
#include <stdio.h>
#include <string.h>

static const char source[] = WGSL "COMPUTE(add, WORKGROUP_SIZE(1, 1, 1), STORAGE(0, 0, read_write, "
                                  "u32, total) IMMEDIATE(u32, term)) { *total += term; }";
static const char plain_source[] = "kernel void twice(global uint *words) { words[get_global_id(0)] *= 2; }";

/* A program that makes every kind of object and command. */
typedef struct tour {
    clade_pipeline *adder, *doubler;
    struct made {
        clade_buffer *data, *counts, *adopted;
        clade_bind_group *whole, *part;
        clade_recorder *list;
        clade_trace *trace;
        cl_event event;
        uint32_t result;
    } made;
} tour;

static clade_status make_objects(const tour *self, struct made *made) {
    CLADE_TRY(clade_buffer_create(device, &(clade_buffer_desc){.size = 64}, &made->data));
    CLADE_TRY(
        clade_buffer_create(device, &(clade_buffer_desc){.size = 12, (uint32_t[]){1, 1, 1}}, &made->counts));
    CLADE_TRY(clade_buffer_adopt(device, clade_buffer_cl_mem(made->counts), nullptr, &made->adopted));
    clade_binding whole = {.buffer = made->data}, part = {.buffer = made->data, .size = 4};
    CLADE_TRY(clade_bind_group_create(device, &(clade_bind_group_desc){"whole", self->adder, 0, &whole, 1},
                                      &made->whole));
    CLADE_TRY(clade_bind_group_create(device, &(clade_bind_group_desc){"part", self->doubler, 0, &part, 1},
                                      &made->part));
    return clade_recorder_create(device, &made->list);
}

/* Leaves (5 + 3 + 3) * 2 in the second word. */
static clade_status record_commands(const tour *self, const struct made *made) {
    clade_dispatch_desc add = {self->adder, {made->whole}, &(uint32_t){3}, sizeof(uint32_t)},
                        twice = {self->doubler, {made->part}};
    CLADE_TRY(clade_timestamp(made->list, "start"));
    CLADE_TRY(clade_fill(made->list, made->data, 0, 4, 5));
    CLADE_TRY(clade_dispatch(made->list, &add, 1, 1, 1));
    CLADE_TRY(clade_dispatch_indirect(made->list, &add, made->counts, 0));
    CLADE_TRY(clade_dispatch_indirect(made->list, &twice, made->adopted, 0));
    return clade_copy(made->list, &(clade_copy_desc){made->data, 0, made->data, 4, 4});
}

static clade_status read_result(struct made *made) {
    bool is_ready;
    void *mapped;
    CLADE_TRY(clade_buffer_map(made->data, CLADE_USAGE_MAP_READ, 4, 4));
    CLADE_TRY(clade_buffer_poll(made->data, &is_ready));
    CLADE_TRY(clade_buffer_get_mapped(made->data, &mapped));
    made->result = *(uint32_t *)mapped;
    return clade_buffer_unmap(made->data);
}

static clade_status attempt_tour(void *subject) {
    tour *self = subject;
    struct made *made = &self->made;
    CLADE_TRY(make_objects(self, made));
    CLADE_TRY(record_commands(self, made));
    CLADE_TRY(clade_trace_begin(device));
    CLADE_TRY(clade_submit(made->list));
    CLADE_TRY(clade_device_create_cl_event(device, &made->event));
    CLADE_TRY(clade_device_follow_cl_events(device, &made->event, 1));
    CLADE_TRY(clade_trace_end(device, &made->trace));
    CLADE_TRY(clade_recorder_get_times(made->list, &(clade_time){}, 1, &(size_t){}));
    CLADE_TRY(clade_check_faults(device));
    return read_result(made);
}

static void verify_tour(void *subject, outcome result) {
    struct made *made = &((tour *)subject)->made;
    if (result.has_succeeded)
        CU_ASSERT(made->result == 22 && clade_trace_get_data(made->trace)->span_count == 5);
    if (!made->trace)
        (void)clade_trace_end(device, &made->trace);
    clade_trace_release(made->trace);
    if (made->event)
        clReleaseEvent(made->event);
    clade_recorder_release(made->list);
    clade_bind_group_release(made->whole);
    clade_bind_group_release(made->part);
    clade_buffer_release(made->data);
    clade_buffer_release(made->counts);
    clade_buffer_release(made->adopted);
    *made = (struct made){};
}

static void a_recording_and_its_submission_fail_cleanly() {
    switch_to_watched_device((clade_device_desc){});
    tour self = {test_pipeline((clade_pipeline_desc){.module = module_of(source), "add"}),
                 test_pipeline((clade_pipeline_desc){
                     .module = module_of(plain_source), "twice", .workgroup_size = {1}})};
    sweep((ordeal){&self, attempt_tour, verify_tour}, passing_fault);
    sweep((ordeal){&self, attempt_tour, verify_tour}, lasting_fault);
}

typedef struct compilation {
    clade_buffer *total;
    clade_module *module;
    const char *emptied_cache; /* optional: so that each module is stored rather than loaded */
} compilation;

static clade_status attempt_compilation(void *subject) {
    compilation *self = subject;
    if (!self->module)
        CLADE_TRY(clade_module_create(device, &(clade_module_desc){.source = source}, &self->module));
    return run_now((clade_run_desc){self->module, "add", BUFFERS(self->total), &(uint32_t){7},
                                    sizeof(uint32_t), .elements = 1});
}

static void verify_compilation(void *subject, outcome result) {
    compilation *self = subject;
    if (!result.is_lost)
        EXPECT_WORDS(read_back(self->total), result.has_succeeded ? 7 : 0);
    MUST(clade_fill(clade_immediate(device), self->total, 0, 4, 0));
    if (result.has_succeeded) {
        clade_module_release(self->module);
        self->module = nullptr;
    }
    for (const char *entry; self->emptied_cache && list_directory(self->emptied_cache, &entry) > 0;)
        CU_ASSERT_FATAL(remove(entry) == 0);
}

static void a_module_fails_cleanly_on_its_way_through_the_cache() {
    const char *cache = test_directory();
    switch_to_watched_device((clade_device_desc){.cache_directory = cache});
    compilation self = {test_buffer(nullptr, 4), .emptied_cache = cache};
    sweep((ordeal){&self, attempt_compilation, verify_compilation}, at_each_place(passing_fault));
    self.emptied_cache = nullptr;
    verify_compilation(&self, (outcome){attempt_compilation(&self) == CLADE_OK});
    sweep((ordeal){&self, attempt_compilation, verify_compilation}, at_each_place(passing_fault));
}

typedef struct round_trip {
    size_t size;
    uint32_t *sent, *received;
    clade_buffer *buffer;
} round_trip;

static clade_status attempt_round_trip(void *subject) {
    round_trip *self = subject;
    CLADE_TRY(clade_buffer_write(self->buffer, 0, self->sent, self->size));
    return clade_buffer_read(self->buffer, 0, self->received, self->size);
}

static void verify_round_trip(void *subject, outcome result) {
    round_trip *self = subject;
    CU_ASSERT(!result.has_succeeded || memcmp(self->received, self->sent, self->size) == 0);
    for (size_t i = 0; i < self->size / sizeof *self->sent; i += 1000)
        self->sent[i] = (uint32_t)next_random(&seed);
}

static void a_transfer_through_pinned_memory_fails_cleanly() {
    switch_to_watched_device((clade_device_desc){});
    device->object.context->staging.threads = 2;
    size_t size = 9 << 19;
    round_trip self = {size, test_memory(size), test_memory(size), test_buffer(nullptr, size)};
    sweep((ordeal){&self, attempt_round_trip, verify_round_trip}, lasting_fault);
    sweep((ordeal){&self, attempt_round_trip, verify_round_trip}, passing_fault);
}

/* With a new module each time, whose second entry has yet to be compiled. */
static clade_status attempt_parts(void *buffer) {
    static const char text[] = "kernel void add(global uint *sum, constant uint *term) { *sum += *term; }";
    size_t step = clade_device_get_info(device)->binding_alignment;
    clade_module *module;
    CLADE_TRY(clade_module_create(device, &(clade_module_desc){.source = text}, &module));
    clade_status status = run_now((clade_run_desc){.module = module,
                                                   .entry = "add",
                                                   BINDINGS({0, buffer, step, 4}, {1, buffer, 0, 4}),
                                                   .workgroup_size = {1},
                                                   .workgroups = {1}});
    clade_module_release(module);
    return status;
}

static void verify_parts(void *buffer, outcome result) {
    size_t step = clade_device_get_info(device)->binding_alignment;
    uint32_t sum;
    MUST(clade_buffer_read(buffer, step, &sum, sizeof sum));
    CU_ASSERT(result.is_lost || sum == (result.has_succeeded ? 14 : 7));
    MUST(clade_fill(clade_immediate(device), buffer, 0, 2 * step, 7));
}

static void parts_of_a_buffer_fail_cleanly_without_sub_buffers() {
    switch_to_watched_device((clade_device_desc){});
    device->object.context->shuns_sub_buffers = true;
    clade_buffer *buffer = test_buffer(nullptr, 2 * (size_t)clade_device_get_info(device)->binding_alignment);
    MUST(clade_fill(clade_immediate(device), buffer, 0, clade_buffer_size(buffer), 7));
    sweep((ordeal){buffer, attempt_parts, verify_parts}, at_each_place(passing_fault));
}

static clade_status attempt_creation(void *created) {
    return clade_device_create(&(clade_device_desc){.selector = clade_device_get_info(device)->name},
                               created);
}

static clade_status attempt_adoption(void *created) {
    return clade_device_adopt(clade_device_cl_queue(device), nullptr, created);
}

/* A limit that was read as 0 would be divided by. */
static void verify_device(void *subject, outcome result) {
    clade_device *created = *(clade_device **)subject;
    CU_ASSERT_FATAL(result.has_succeeded == (created != nullptr));
    if (!created)
        return;
    const clade_device_info *info = clade_device_get_info(created), *known = clade_device_get_info(device);
#define EXPECT_KNOWN(limit) CU_ASSERT_EQUAL(info->limit, known->limit)
    EXPECT_KNOWN(compute_units);
    EXPECT_KNOWN(max_workgroup_size);
    EXPECT_KNOWN(max_workgroup_side[0]);
    EXPECT_KNOWN(binding_alignment);
    EXPECT_KNOWN(max_uniform_size);
    EXPECT_KNOWN(local_memory_size);
    CU_ASSERT(info->max_buffer_size > 0 && info->memory_size > 0 && info->max_storage_size > 0);
    clade_device_release(created);
}

static void a_device_opens_whole_or_not_at_all() {
    switch_to_watched_device((clade_device_desc){});
    clade_device *created;
    sweep((ordeal){&created, attempt_creation, verify_device}, passing_fault);
    sweep((ordeal){&created, attempt_adoption, verify_device}, passing_fault);
}

static void a_lost_device_stays_lost_and_another_takes_over() {
    switch_to_watched_device((clade_device_desc){});
    uint32_t words[] = {2, 1};
    clade_sort_desc sort = {clade_host_array(CLADE_U32, words, 2)};
    clade_buffer *buffer = test_buffer(words, sizeof words), *refused;
    clade_recorder *list = test_recorder();
    MUST(clade_fill(list, buffer, 0, 4, 0));
    /* What a read gives when a command before it has failed. */
    arm((fault){CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST});
    clade_status first = clade_buffer_read(buffer, 0, words, sizeof words);
    disarm();
    REFUSED(first, CLADE_ERROR_DEVICE_LOST, "reading buffer 'test': device '");
    const char *cause = "is lost: its queue failed with OpenCL error -14";
    REFUSED(clade_device_wait(device), CLADE_ERROR_DEVICE_LOST, cause);
    REFUSED(clade_check_faults(device), CLADE_ERROR_DEVICE_LOST, cause);
    REFUSED(clade_submit(list), CLADE_ERROR_DEVICE_LOST, cause);
    REFUSED(clade_fill(clade_immediate(device), buffer, 0, 4, 0), CLADE_ERROR_DEVICE_LOST, cause);
    REFUSED(clade_buffer_read(buffer, 0, words, 4), CLADE_ERROR_DEVICE_LOST, cause);
    REFUSED(clade_buffer_write(buffer, 0, words, 4), CLADE_ERROR_DEVICE_LOST, cause);
    REFUSED(clade_buffer_map(buffer, CLADE_USAGE_MAP_READ, 0, 0), CLADE_ERROR_DEVICE_LOST, cause);
    REFUSED(clade_buffer_create(device, &(clade_buffer_desc){}, &refused), CLADE_ERROR_DEVICE_LOST, cause);
    REFUSED(clade_device_create_cl_event(device, &(cl_event){}), CLADE_ERROR_DEVICE_LOST, cause);
    REFUSED(clade_sort(clade_immediate(device), &sort), CLADE_ERROR_DEVICE_LOST, cause);
    EXPECT_WORDS(words, 2, 1);
    switch_device((clade_device_desc){});
    MUST(clade_sort(clade_immediate(device), &sort));
    EXPECT_WORDS(words, 1, 2);
}

CU_TestInfo runtime_faults_tests[] = {
    TEST(a_recording_and_its_submission_fail_cleanly),
    TEST(a_module_fails_cleanly_on_its_way_through_the_cache),
    TEST(a_transfer_through_pinned_memory_fails_cleanly),
    TEST(parts_of_a_buffer_fail_cleanly_without_sub_buffers),
    TEST(a_lost_device_stays_lost_and_another_takes_over),
    TEST(a_device_opens_whole_or_not_at_all),
    CU_TEST_INFO_NULL,
};
