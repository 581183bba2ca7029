/* What all test suites share. */
#ifndef CLADE_SUPPORT_HARNESS_H
#define CLADE_SUPPORT_HARNESS_H

#include "support/keys.h"

#include <CUnit/CUnit.h>
#include <clade/clade.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define TEST(function) {#function, function}

/* Ends the test unless the call succeeds. */
#define MUST(call) require_success(call, #call, __FILE__, __LINE__)

/* The call fails with `status` and a message that contains `words`. */
#define REFUSED(call, status, words) expect_failure(call, status, words, __FILE__, __LINE__)

#define EXPECT_BETWEEN(value, least, most) expect_between(value, least, most, #value, __FILE__, __LINE__)
#define EXPECT_NEAR(value, target, tolerance)                                                                \
    EXPECT_BETWEEN(value, (target) - (tolerance), (target) + (tolerance))
#define EXPECT_BYTES(actual, expected, size) expect_bytes(actual, expected, size, #actual, __FILE__, __LINE__)
#define EXPECT_WORDS(actual, ...)                                                                            \
    EXPECT_BYTES(actual, ((const uint32_t[]){__VA_ARGS__}), sizeof((const uint32_t[]){__VA_ARGS__}))

void require_success(clade_status status, const char *call, const char *file, unsigned line);
void expect_failure(clade_status status, clade_status expected, const char *words, const char *file,
                    unsigned line);
void expect_between(double value, double least, double most, const char *name, const char *file,
                    unsigned line);
void expect_bytes(const void *actual, const void *expected, size_t size, const char *name, const char *file,
                  unsigned line);

extern clade_device *device;
extern const char *program_path;

/* Set by --small, for Oclgrind, which interprets every work-item. */
extern bool is_small_run;

/* Set by --few: full sizes, but fewer kinds of key and value, each of which takes seconds to compile. */
extern bool has_few_variants;

/* Seeded anew for each test, from CLADE_TEST_SEED if that is set. */
extern uint64_t seed;
size_t random_below(size_t limit);
float random_between(float least, float most);

/* From 0 to `most`, small ones as often as large ones. */
size_t random_size(size_t most);

/* These last until the test ends, however it ends. */
void *test_memory(size_t size);
clade_buffer *test_buffer(const void *data, size_t size);
clade_buffer *test_buffer_for(uint32_t usage, const void *data, size_t size);
clade_buffer *keep_buffer(clade_buffer *buffer);
void *test_copy(const void *data, size_t size);
const void *read_back(clade_buffer *buffer);
clade_recorder *test_recorder();

/* Another device takes the place of `device` until the test ends, and is then released. */
void switch_to(clade_device *other);
void switch_device(clade_device_desc desc);

/* Calls `release` when the test ends. */
void release_later(void *object, void (*release)(void *object));

/* Changes the device's tuning. The work-groups of a CPU see each other's writes too; Oclgrind calls it a
 * race. */
void use_fence_where_it_holds();

void begin_test();
void end_test();

#endif
