#include "runtime/device.h"
#include "support/harness.h"

#include <string.h>

static void new_buffers_are_zeros() {
    for (size_t size = 0; size < 5000; size = size * 3 + 1) {
        clade_buffer *dirty;
        MUST(clade_buffer_create(
            device, &(clade_buffer_desc){.size = size, .data = memset(test_memory(size), 0xff, size)},
            &dirty));
        clade_buffer_release(dirty);
        EXPECT_BYTES(read_back(test_buffer(nullptr, size)), test_memory(size), size);
    }
}

static void random_writes_copies_and_fills_match_the_host() {
    enum {
        SIZE = 1000,
        HALF = SIZE / 2
    };
    char mirror[SIZE], data[SIZE];
    generate_keys(CLADE_U32, KEYS_UNIFORM, seed, data, SIZE / 4);
    clade_buffer *buffer = test_buffer(memcpy(mirror, data, SIZE), SIZE);
    for (int round = 0; round < 50; round++) {
        size_t size = random_below(HALF), low = random_below(HALF - size),
               high = HALF + random_below(HALF - size);
        MUST(clade_buffer_write(buffer, low, data + high, size));
        memcpy(mirror + low, data + high, size);
        uint32_t word = (uint32_t)next_random(&seed);
        MUST(clade_fill(clade_immediate(device), buffer, low / 4 * 4, size / 8 * 4, word));
        for (size_t i = 0; i < size / 8; i++)
            memcpy(mirror + (low / 4 + i) * 4, &word, 4);
        MUST(clade_copy(clade_immediate(device), &(clade_copy_desc){buffer, low, buffer, high, size}));
        memcpy(mirror + high, mirror + low, size);
        EXPECT_BYTES(read_back(buffer), mirror, SIZE);
    }
}

static void bad_ranges_are_refused_and_change_nothing() {
    uint32_t words[] = {1, 2, 3, 4};
    clade_buffer *buffer = test_buffer(words, sizeof words), *huge;
    clade_recorder *now = clade_immediate(device);
    REFUSED(clade_buffer_write(buffer, 4, words, 16), CLADE_ERROR_INVALID, "outside buffer 'test'");
    REFUSED(clade_buffer_read(buffer, SIZE_MAX, words, 2), CLADE_ERROR_INVALID, "outside");
    REFUSED(clade_buffer_write(buffer, 0, nullptr, 4), CLADE_ERROR_INVALID, "data is NULL");
    REFUSED(clade_fill(now, buffer, 8, SIZE_MAX - 3, 0), CLADE_ERROR_INVALID, "outside");
    REFUSED(clade_fill(now, buffer, 2, 4, 0), CLADE_ERROR_INVALID, "multiples of 4");
    REFUSED(clade_copy(now, &(clade_copy_desc){buffer, 0, buffer, 4, 8}), CLADE_ERROR_INVALID, "overlap");
    REFUSED(clade_copy(now, &(clade_copy_desc){buffer, 0, buffer, 12, 8}), CLADE_ERROR_INVALID,
            "destination");
    REFUSED(clade_copy(now, &(clade_copy_desc){nullptr, 0, buffer, 0, 4}), CLADE_ERROR_INVALID,
            "source is NULL");
    REFUSED(clade_buffer_create(device, &(clade_buffer_desc){.size = (size_t)-4}, &huge), CLADE_ERROR_LIMIT,
            "largest buffer");
    EXPECT_WORDS(read_back(buffer), 1, 2, 3, 4);
    EXPECT_WORDS(words, 1, 2, 3, 4);
}

/* The gpu profile passes these through its pinned slots, a mebibyte at a time. */
static void large_transfers_arrive_whole() {
    size_t size = (is_small_run ? 3U : 21U) << 20;
    switch_device((clade_device_desc){.profile = CLADE_PROFILE_GPU});
    clade_buffer *buffer = test_buffer(nullptr, size);
    char *expected = test_memory(size), *source = test_memory(size), *arrived = test_memory(size);
    for (int round = 0; round < 4; round++) {
        size_t offset = random_below(1000), length = size - offset - random_below(size / 4);
        generate_keys(CLADE_U32, KEYS_UNIFORM, next_random(&seed), source, size / 4);
        MUST(clade_buffer_write(buffer, offset, source + 1, length - 1));
        memcpy(expected + offset, source + 1, length - 1);
        MUST(clade_buffer_read(buffer, offset / 2, arrived, size - offset / 2));
        EXPECT_BYTES(arrived, expected + offset / 2, size - offset / 2);
    }
}

/* A fill goes on by copies where the driver's own would fault, which is gibibytes into a buffer. */
static void a_fill_reaches_its_end_and_no_further() {
    enum {
        WORDS = 300
    };
    switch_device((clade_device_desc){});
    device->object.context->fill_limit = WORDS / 3 * sizeof(uint32_t);
    uint32_t mirror[WORDS] = {};
    clade_buffer *buffer = test_buffer(nullptr, sizeof mirror);
    for (uint32_t round = 1; round < 50; round++) {
        size_t first = random_below(WORDS), count = random_size(WORDS - first);
        MUST(clade_fill(clade_immediate(device), buffer, first * 4, count * 4, round));
        for (size_t i = first; i < first + count; i++)
            mirror[i] = round;
        EXPECT_BYTES(read_back(buffer), mirror, sizeof mirror);
    }
}

CU_TestInfo buffer_tests[] = {
    TEST(a_fill_reaches_its_end_and_no_further),
    TEST(large_transfers_arrive_whole),
    TEST(new_buffers_are_zeros),
    TEST(random_writes_copies_and_fills_match_the_host),
    TEST(bad_ranges_are_refused_and_change_nothing),
    CU_TEST_INFO_NULL,
};
