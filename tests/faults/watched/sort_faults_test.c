#include "faults/watched/sweep.h"
#include "runtime/device.h"
#include "runtime/kernel_cache.h"

#include <stdlib.h>
#include <string.h>

typedef enum sort_form {
    HOST_KEYS,
    HOST_PAIRS,
    HOST_INDICES,
    DEVICE_PAIRS,
    RECORDED_PAIRS,
} sort_form;

/* Each array has the keys, then the values, which are their first positions. */
typedef struct sorting {
    sort_form form;
    size_t count, size;
    uint32_t *unsorted, *sorted, *words;
    clade_buffer *buffer;
    clade_sort_desc desc;
    clade_recorder *list;
    bool is_recorded, forgets_kernels;
} sorting;

static int larger_key_first(const void *left, const void *right) {
    const uint32_t *a = left, *b = right;
    return a[0] != b[0] ? (a[0] < b[0]) - (a[0] > b[0]) : (a[1] > b[1]) - (a[1] < b[1]);
}

static void make_keys(sorting *work) {
    size_t count = work->count;
    uint32_t (*pairs)[2] = test_memory(work->size);
    for (uint32_t i = 0; i < count; i++) {
        pairs[i][0] = work->unsorted[i] = (uint32_t)next_random(&seed);
        pairs[i][1] = work->unsorted[count + i] = i;
    }
    qsort(pairs, count, sizeof *pairs, larger_key_first);
    for (uint32_t i = 0; i < count; i++) {
        work->sorted[i] = pairs[i][0];
        work->sorted[count + i] = work->form == HOST_KEYS ? i : pairs[i][1];
    }
}

static void unsort(sorting *work) {
    memcpy(work->words, work->unsorted, work->size);
    if (work->buffer)
        MUST(clade_buffer_write(work->buffer, 0, work->words, work->size));
}

static sorting prepare_sort(sort_form form, size_t count, clade_sort_algorithm algorithm) {
    size_t size = 2 * count * sizeof(uint32_t);
    sorting work = {form,
                    count,
                    size,
                    test_memory(size),
                    test_memory(size),
                    test_memory(size),
                    .buffer = form >= DEVICE_PAIRS ? test_buffer(nullptr, size) : nullptr,
                    .desc = {.descending = true, .algorithm = algorithm}};
    clade_array halves[2];
    for (size_t i = 0; i < 2; i++)
        halves[i] = work.buffer ? clade_device_array(CLADE_U32, work.buffer, i * count, count)
                                : clade_host_array(CLADE_U32, work.words + i * count, count);
    work.desc.keys = halves[0];
    if (form != HOST_KEYS)
        *(form == HOST_INDICES ? &work.desc.indices : &work.desc.values) = halves[1];
    make_keys(&work);
    unsort(&work);
    return work;
}

static clade_status attempt_sort(void *subject) {
    sorting *work = subject;
    if (work->form != RECORDED_PAIRS)
        return clade_sort(clade_immediate(device), &work->desc);
    CLADE_TRY(clade_recorder_create(device, &work->list));
    CLADE_TRY(clade_sort(work->list, &work->desc));
    work->is_recorded = true;
    return clade_submit(work->list);
}

static void expect_contents(sorting *work, const uint32_t *expected, size_t size) {
    if (work->buffer)
        MUST(clade_buffer_read(work->buffer, 0, work->words, work->size));
    EXPECT_BYTES(work->words, expected, size);
}

/* A list that failed to record is empty, and one that failed to run can run again. */
static void verify_list(sorting *work) {
    if (work->is_recorded)
        unsort(work);
    MUST(clade_submit(work->list));
    expect_contents(work, work->is_recorded ? work->sorted : work->unsorted, work->size);
    clade_recorder_release(work->list);
    work->list = nullptr;
    work->is_recorded = false;
}

static void verify_sort(void *subject, outcome result) {
    sorting *work = subject;
    if (result.has_succeeded)
        expect_contents(work, work->sorted, work->size);
    else if (!work->buffer)
        expect_contents(work, work->unsorted, work->form == HOST_INDICES ? work->size / 2 : work->size);
    if (work->list)
        verify_list(work);
    unsort(work);
    if (!work->forgets_kernels) {
        MUST(clade_sort(clade_immediate(device), &work->desc));
        expect_contents(work, work->sorted, work->size);
        unsort(work);
    } else if (result.has_succeeded) {
        cld_kernel_cache_clear(device);
    }
    /* So that each attempt allocates. */
    clade_device_trim(device);
}

static void sweep_sort(sort_form form, size_t count, clade_sort_algorithm algorithm) {
    sorting work = prepare_sort(form, count, algorithm);
    verify_sort(&work, (outcome){attempt_sort(&work) == CLADE_OK});
    sweep((ordeal){&work, attempt_sort, verify_sort}, passing_fault);
    sweep((ordeal){&work, attempt_sort, verify_sort}, lasting_fault);
}

static void host_arrays_are_sorted_or_untouched() {
    switch_to_watched_device((clade_device_desc){});
    sweep_sort(HOST_KEYS, 3000, CLADE_SORT_MERGE);
    sweep_sort(HOST_PAIRS, 3000, CLADE_SORT_RADIX);
    /* Enough for the device to write the indices in place, if it shares the host's memory. */
    sweep_sort(HOST_INDICES, 20000, CLADE_SORT_RADIX);
    /* The keys fit in the parcel and the values do not; then neither does. */
    sweep_sort(HOST_PAIRS, 20000, CLADE_SORT_RADIX);
    sweep_sort(HOST_PAIRS, 40000, CLADE_SORT_RADIX);
    device->object.context->adapter.info.shares_host_memory = false;
    sweep_sort(HOST_PAIRS, 40000, CLADE_SORT_RADIX);
}

static void so_are_those_that_come_back_in_pieces() {
    switch_to_watched_device((clade_device_desc){.profile = CLADE_PROFILE_CPU});
    device->object.context->adapter.info.shares_host_memory = false;
    device->object.context->staging.threads = 2;
    sorting work = prepare_sort(HOST_PAIRS, 540000, CLADE_SORT_RADIX);
    verify_sort(&work, (outcome){attempt_sort(&work) == CLADE_OK});
    sweep((ordeal){&work, attempt_sort, verify_sort}, (fault){CL_OUT_OF_HOST_MEMORY, .only = "clEnqueue"});
    sweep((ordeal){&work, attempt_sort, verify_sort},
          (fault){CL_OUT_OF_HOST_MEMORY, .only = "clWaitForEvents"});
}

static void so_are_those_that_the_device_cannot_hold() {
    size_t count = 12000;
    switch_to_watched_device((clade_device_desc){.profile = CLADE_PROFILE_CPU, .memory_limit = 15 * count});
    sweep_sort(HOST_PAIRS, count, CLADE_SORT_MERGE);
}

static void device_arrays_sort_again_after_any_failure() {
    switch_to_watched_device((clade_device_desc){});
    sweep_sort(DEVICE_PAIRS, 3000, CLADE_SORT_MERGE);
    sweep_sort(DEVICE_PAIRS, 3000, CLADE_SORT_RADIX);
    sweep_sort(RECORDED_PAIRS, 3000, CLADE_SORT_RADIX);
}

static void the_first_sort_fails_cleanly_while_it_compiles() {
    switch_to_watched_device((clade_device_desc){});
    sorting work = prepare_sort(HOST_PAIRS, 100, CLADE_SORT_MERGE);
    work.forgets_kernels = true;
    sweep((ordeal){&work, attempt_sort, verify_sort}, at_each_place(passing_fault));
}

CU_TestInfo sort_faults_tests[] = {
    TEST(host_arrays_are_sorted_or_untouched),
    TEST(so_are_those_that_come_back_in_pieces),
    TEST(so_are_those_that_the_device_cannot_hold),
    TEST(device_arrays_sort_again_after_any_failure),
    TEST(the_first_sort_fails_cleanly_while_it_compiles),
    CU_TEST_INFO_NULL,
};
