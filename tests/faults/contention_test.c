/* Each primitive gives the same bits over and over while another queue competes for the device. A GPU, or
 * CLADE_TEST_FULL, gets 1,000 repeats; any other device gets 10. */
#include "support/kernels.h"
#include "support/repertoire.h"

#include <clade/opencl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    QUEUED_LISTS = 4 /* between two waits of the rival */
};

static const char comparison[] = "kernel void compare(global const uint *a, global const uint *b, global "
                                 "uint *differences, uint count) {\n"
                                 "    size_t i = get_global_id(0);\n"
                                 "    if (i < count && a[i] != b[i])\n"
                                 "        *differences = 1;\n"
                                 "}";

/* The results are compared on the device, so that no readback gives the queue a rest. */
typedef struct bench {
    uint32_t count;
    const uint32_t *words;
    clade_buffer *input, *ranks, *results, *differences;
    clade_module *module;
} bench;

typedef struct rival {
    pthread_t thread;
    clade_device *device;
    clade_recorder *list;
    atomic_bool is_stopped, has_failed;
    atomic_size_t rounds;
} rival;

static bool is_gpu() {
    return clade_device_get_info(device)->type == CLADE_DEVICE_GPU;
}

static bench prepare_bench() {
    uint32_t count = is_gpu() ? 2100001 : 60001, result_count = 2 * count + 1;
    uint32_t *words = test_memory(result_count * sizeof *words), *ranks = test_memory(count * sizeof *ranks);
    for (size_t i = 0; i < result_count; i++)
        words[i] = (uint32_t)next_random(&seed) & ~(1U << 30); /* finite as a float */
    write_ranks(ranks, count);
    return (bench){count,
                   words,
                   test_buffer(words, result_count * sizeof *words),
                   test_buffer(ranks, count * sizeof *ranks),
                   test_buffer(nullptr, result_count * sizeof *words),
                   test_buffer(nullptr, sizeof *words),
                   module_of(comparison)};
}

/* Runs the call once, and adds to `list` a run that must give the same. */
static void record_repeat(const bench *on, const primitive_call *call, clade_recorder *list) {
    size_t count = on->count, size = clade_buffer_size(on->results);
    uint32_t result_count = 2 * on->count + 1;
    clade_buffer *first = test_buffer(on->words, size);
    MUST(clade_copy(list, &(clade_copy_desc){on->input, 0, on->results, 0, size}));
    for (int is_repeat = 0; is_repeat < 2; is_repeat++) {
        clade_buffer *results = is_repeat ? on->results : first;
        call_arrays arrays = {clade_device_array(CLADE_U32, on->input, 1, count),
                              clade_device_array(CLADE_U32, on->ranks, 0, count),
                              clade_device_array(CLADE_U32, results, 0, count),
                              clade_device_array(CLADE_U32, results, count, count),
                              clade_device_array(CLADE_U32, results, 2 * count, 1)};
        MUST(call->record(is_repeat ? list : clade_immediate(device), arrays));
    }
    CU_ASSERT(memcmp(read_back(first), on->words, size) != 0);
    MUST(
        clade_run(list, &(clade_run_desc){on->module, "compare", BUFFERS(first, on->results, on->differences),
                                          &result_count, sizeof result_count, .elements = result_count,
                                          .workgroup_size = {64}}));
}

static void *compete(void *untyped) {
    rival *self = untyped;
    while (!self->is_stopped && !self->has_failed) {
        clade_status status = clade_submit(self->list);
        if (status == CLADE_OK && ++self->rounds % QUEUED_LISTS == 0)
            status = clade_device_wait(self->device);
        self->has_failed = status != CLADE_OK;
    }
    return nullptr;
}

static void stop(void *untyped) {
    rival *self = untyped;
    self->is_stopped = true;
    pthread_join(self->thread, nullptr);
}

/* In the same context, since a GPU runs the kernels of two contexts by turns rather than side by side. */
static void switch_to_second_queue() {
    cl_command_queue queue =
        clCreateCommandQueue(clade_device_cl_context(device), clade_device_cl_id(device), 0, nullptr);
    clade_device *second;
    MUST(clade_device_adopt(queue, nullptr, &second));
    clReleaseCommandQueue(queue);
    switch_to(second);
}

static void primitives_repeat_themselves_beside_a_busy_queue() {
    size_t repeats = is_gpu() || getenv("CLADE_TEST_FULL") ? 1000 : 10;
    bench own = prepare_bench();
    clade_recorder **lists = test_memory(repertoire_size * sizeof(clade_recorder *));
    for (size_t i = 0; i < repertoire_size; i++)
        record_repeat(&own, &repertoire[i], lists[i] = test_recorder());

    switch_to_second_queue();
    bench other = prepare_bench();
    rival *busy = test_copy(&(rival){.device = device, .list = test_recorder()}, sizeof *busy);
    for (size_t i = 0; i < repertoire_size; i++)
        if (strcmp(repertoire[i].name, "radix_sort") == 0 || strcmp(repertoire[i].name, "scan") == 0)
            record_repeat(&other, &repertoire[i], busy->list);
    CU_ASSERT_FATAL(pthread_create(&busy->thread, nullptr, compete, busy) == 0);
    release_later(busy, stop);

    for (size_t i = 0; i < repertoire_size; i++) {
        MUST(clade_buffer_write(own.differences, 0, &(uint32_t){}, sizeof(uint32_t)));
        for (size_t repeat = 0; repeat < repeats; repeat++)
            MUST(clade_submit(lists[i]));
        expect_bytes(read_back(own.differences), &(uint32_t){}, sizeof(uint32_t), repertoire[i].name,
                     __FILE__, __LINE__);
    }
    size_t rounds = busy->rounds;
    printf("%zu repeats of %u elements, beside %zu rounds ... ", repeats, own.count, rounds);
    CU_ASSERT(rounds > QUEUED_LISTS && !busy->has_failed);
    EXPECT_WORDS(read_back(other.differences), 0);
}

CU_TestInfo contention_tests[] = {
    TEST(primitives_repeat_themselves_beside_a_busy_queue),
    CU_TEST_INFO_NULL,
};
