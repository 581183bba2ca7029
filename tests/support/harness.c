#include "support/harness.h"

#include "runtime/device.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

clade_device *device;
const char *program_path;
bool is_small_run, has_few_variants;
uint64_t seed;

static struct cleanup {
    struct cleanup *next;
    void *object;
    void (*release)(void *object);
} *cleanups;

void require_success(clade_status status, const char *call, const char *file, unsigned line) {
    if (status != CLADE_OK)
        printf("\n%s:%u: %s\n", file, line, clade_last_error());
    CU_assertImplementation(status == CLADE_OK, line, call, file, "", CU_TRUE);
}

void expect_failure(clade_status status, clade_status expected, const char *words, const char *file,
                    unsigned line) {
    bool matches = status == expected && strstr(clade_last_error(), words);
    if (!matches)
        printf("\n%s:%u: status %d: %s\n", file, line, (int)status, clade_last_error());
    CU_assertImplementation(matches, line, words, file, "", CU_FALSE);
}

void expect_between(double value, double least, double most, const char *name, const char *file,
                    unsigned line) {
    bool is_between = value >= least && value <= most;
    if (!is_between)
        printf("\n%s:%u: %s is %.9g, outside %.9g to %.9g\n", file, line, name, value, least, most);
    CU_assertImplementation(is_between, line, name, file, "", CU_FALSE);
}

void expect_bytes(const void *actual, const void *expected, size_t size, const char *name, const char *file,
                  unsigned line) {
    size_t same = 0;
    while (same < size && ((const char *)actual)[same] == ((const char *)expected)[same])
        same++;
    if (same < size)
        printf("\n%s:%u: %s differs at byte %zu of %zu\n", file, line, name, same, size);
    CU_assertImplementation(same == size, line, name, file, "", CU_FALSE);
}

size_t random_below(size_t limit) {
    return (size_t)(next_random(&seed) % limit);
}

float random_between(float least, float most) {
    return least + (most - least) * (float)next_fraction(&seed);
}

size_t random_size(size_t most) {
    return (size_t)pow((double)most + 2, sqrt(next_fraction(&seed))) - 1;
}

static void *allocate(size_t size) {
    void *memory = calloc(size + 1, 1);
    if (!memory)
        abort();
    return memory;
}

void release_later(void *object, void (*release)(void *object)) {
    struct cleanup *entry = allocate(sizeof *entry);
    *entry = (struct cleanup){cleanups, object, release};
    cleanups = entry;
}

void *test_memory(size_t size) {
    void *memory = allocate(size);
    release_later(memory, free);
    return memory;
}

void *test_copy(const void *data, size_t size) {
    return memcpy(test_memory(size), data, size);
}

static void release_buffer(void *buffer) {
    clade_buffer_release(buffer);
}

clade_buffer *keep_buffer(clade_buffer *buffer) {
    release_later(buffer, release_buffer);
    return buffer;
}

clade_buffer *test_buffer_for(uint32_t usage, const void *data, size_t size) {
    clade_buffer *buffer;
    MUST(clade_buffer_create(device, &(clade_buffer_desc){"test", size, data, usage}, &buffer));
    return keep_buffer(buffer);
}

clade_buffer *test_buffer(const void *data, size_t size) {
    return test_buffer_for(0, data, size);
}

static void return_to_device(void *earlier) {
    clade_device_release(device);
    device = earlier;
}

void switch_to(clade_device *other) {
    release_later(device, return_to_device);
    device = other;
}

void switch_device(clade_device_desc desc) {
    clade_device *other;
    MUST(clade_device_create(&desc, &other));
    switch_to(other);
}

const void *read_back(clade_buffer *buffer) {
    void *data = test_memory(clade_buffer_size(buffer));
    MUST(clade_buffer_read(buffer, 0, data, clade_buffer_size(buffer)));
    return data;
}

static void release_recorder(void *recorder) {
    clade_recorder_release(recorder);
}

clade_recorder *test_recorder() {
    clade_recorder *recorder;
    MUST(clade_recorder_create(device, &recorder));
    release_later(recorder, release_recorder);
    return recorder;
}

void use_fence_where_it_holds() {
    device->tuning.has_fence |= clade_device_get_info(device)->type == CLADE_DEVICE_CPU && !is_small_run;
    device->tuning.most_cleaning_tiles = UINT32_MAX;
}

void begin_test() {
    const char *text = getenv("CLADE_TEST_SEED");
    seed = text ? strtoull(text, nullptr, 10) : 1;
}

void end_test() {
    while (cleanups) {
        struct cleanup *entry = cleanups;
        cleanups = entry->next;
        entry->release(entry->object);
        free(entry);
    }
}
