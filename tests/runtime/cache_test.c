/* Programs on disk: the cache, and clade's own kernels. */
#include "runtime/device.h"
#include "support/driver_calls.h"
#include "support/kernels.h"
#include "support/surroundings.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define GIVING(word)                                                                                         \
    "kernel void give(global const uint *in, uint more, global uint *out) { *out = *in + more + " #word "; " \
    "}"

/* Gives how many programs were compiled from source. */
static size_t expect_to_give(const char *source, uint32_t word) {
    take_driver_calls();
    clade_buffer *out = test_buffer(nullptr, 4);
    MUST(run_now((clade_run_desc){module_of(source),
                                  "give",
                                  BUFFERS(test_buffer(nullptr, 4), out),
                                  &(uint32_t){},
                                  4,
                                  {1},
                                  .workgroup_size = {1}}));
    EXPECT_WORDS(read_back(out), word);
    return take_driver_calls().sources;
}

static void expect_to_sort() {
    uint32_t keys[] = {3, 1, 2};
    MUST(clade_sort(clade_immediate(device),
                    &(clade_sort_desc){.keys = clade_host_array(CLADE_U32, keys, 3)}));
    EXPECT_WORDS(keys, 1, 2, 3);
}

static void a_program_is_compiled_once_for_all_devices() {
    const char *home = test_directory(), *other = path_in(home, "some/other");
    set_variable("CLADE_CACHE_DIR", nullptr);
    set_variable("XDG_CACHE_HOME", home);
    for (size_t round = 0; round < 2; round++) {
        switch_device((clade_device_desc){});
        CU_ASSERT_EQUAL(expect_to_give(GIVING(1), 1) + expect_to_give(GIVING(2), 2), round == 0 ? 2 : 0);
    }
    CU_ASSERT_EQUAL(list_directory(path_in(home, "clade"), nullptr), 2);
    set_variable("CLADE_CACHE_DIR", other);
    switch_device((clade_device_desc){});
    CU_ASSERT(expect_to_give(GIVING(1), 1) == 1 && list_directory(other, nullptr) == 1);
    switch_device((clade_device_desc){.cache_directory = "off"});
    CU_ASSERT(expect_to_give(GIVING(1), 1) + expect_to_give(GIVING(2), 2) == 2 &&
              list_directory(other, nullptr) == 1);
}

static void the_primitives_are_cached_too() {
    const char *directory = test_directory();
    for (size_t round = 0; round < 2; round++) {
        switch_device((clade_device_desc){.cache_directory = directory});
        take_driver_calls();
        expect_to_sort();
        CU_ASSERT_EQUAL(take_driver_calls().sources, round == 0);
    }
}

static void a_damaged_or_foreign_entry_is_compiled_again() {
    const char *directory = test_directory(), *path = nullptr;
    size_t size, foreign_size;
    switch_device((clade_device_desc){.cache_directory = directory});
    expect_to_give(GIVING(2), 2);
    CU_ASSERT_FATAL(list_directory(directory, &path) == 1);
    const char *foreign = read_file(path, &foreign_size);
    remove(path);
    expect_to_give(GIVING(1), 1);
    list_directory(directory, &path);
    const char *whole = read_file(path, &size);
    for (int round = 0; round < 8; round++) {
        char *damaged = test_copy(whole, size);
        damaged[random_below(size)] ^= 1;
        write_file(path,
                   round == 0  ? foreign
                   : round < 4 ? whole
                               : damaged,
                   round == 0  ? foreign_size
                   : round < 4 ? random_below(size) * (round > 1)
                               : size);
        CU_ASSERT_EQUAL(expect_to_give(GIVING(1), 1), 1);
        CU_ASSERT_EQUAL(expect_to_give(GIVING(1), 1), 0);
    }
    switch_device((clade_device_desc){.cache_directory = path_in(path, "under a file")});
    CU_ASSERT_EQUAL(expect_to_give(GIVING(1), 1) + expect_to_give(GIVING(1), 1), 2);
}

static void a_program_that_includes_a_file_is_not_cached() {
    const char *directory = test_directory(), *header = path_in(directory, "word.h");
    char *source = test_memory(300);
    snprintf(source, 300, "#include \"%s\"\n%s", header, GIVING(WORD));
    write_file(header, "#define WORD 1\n", 15);
    switch_device((clade_device_desc){.cache_directory = directory});
    size_t programs = 1 + device->object.context->shuns_sub_buffers;
    CU_ASSERT_EQUAL(expect_to_give(source, 1) + expect_to_give(source, 1), 2 * programs);
    CU_ASSERT_EQUAL(list_directory(directory, nullptr), 1);
}

static void *compile_on(void *own) {
    clade_module *module;
    clade_status status = clade_module_create(own, &(clade_module_desc){.source = GIVING(3)}, &module);
    clade_module_release(module);
    return status == CLADE_OK ? own : nullptr;
}

static void writers_at_once_leave_one_whole_entry() {
    const char *directory = test_directory();
    pthread_t threads[4];
    size_t count = is_small_run ? 1 : COUNT_OF(threads); /* Oclgrind's compiler is not thread-safe. */
    clade_device *devices[COUNT_OF(threads)];
    for (size_t i = 0; i < count; i++) {
        switch_device((clade_device_desc){.cache_directory = directory});
        devices[i] = device;
    }
    for (size_t i = 0; i < count; i++)
        CU_ASSERT_FATAL(pthread_create(&threads[i], nullptr, compile_on, devices[i]) == 0);
    for (size_t i = 0; i < count; i++) {
        void *result = nullptr;
        pthread_join(threads[i], &result);
        CU_ASSERT_PTR_NOT_NULL(result);
    }
    CU_ASSERT(list_directory(directory, nullptr) == 1 && expect_to_give(GIVING(3), 3) == 0);
}

static void own_kernels_can_come_from_a_folder() {
    const char *directory = test_directory(), *user = WGSL GIVING(WORD),
               *header = "\xEF\xBB\xBF#include \"lib/word.h\"\r\n";
    set_variable("CLADE_KERNEL_DIR", directory);
    clade_module *module;
    REFUSED(clade_module_create(device, &(clade_module_desc){.source = user}, &module), CLADE_ERROR_INVALID,
            "lib/wgsl.cl: No such file");
    mkdir(path_in(directory, "lib"), S_IRWXU);
    write_file(path_in(directory, "lib/wgsl.cl"), header, strlen(header));
    write_file(path_in(directory, "lib/word.h"), "#define WORD 1", 14);
    expect_to_give(user, 1);
    write_file(path_in(directory, "lib/word.h"), "#define WORD 2", 14);
    expect_to_give(user, 2);
    write_file(path_in(directory, "lib/word.h"), header, strlen(header));
    REFUSED(clade_module_create(device, &(clade_module_desc){.source = user}, &module), CLADE_ERROR_INVALID,
            "includes itself");

    set_variable("CLADE_KERNEL_DIR", "cl_kernels");
    switch_device((clade_device_desc){});
    expect_to_sort();
}

CU_TestInfo cache_tests[] = {
    TEST(a_program_is_compiled_once_for_all_devices),
    TEST(the_primitives_are_cached_too),
    TEST(a_damaged_or_foreign_entry_is_compiled_again),
    TEST(a_program_that_includes_a_file_is_not_cached),
    TEST(writers_at_once_leave_one_whole_entry),
    TEST(own_kernels_can_come_from_a_folder),
    CU_TEST_INFO_NULL,
};
