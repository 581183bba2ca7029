#include "support/driver_calls.h"
#include "support/harness.h"

static void a_mapped_buffer_is_the_hosts_until_it_is_unmapped() {
    clade_buffer *buffer = test_buffer((uint32_t[]){1, 2, 3, 4}, 16), *other = test_buffer(nullptr, 4);
    clade_recorder *list = test_recorder();
    void *data;
    MUST(clade_fill(list, other, 0, 4, 9));
    MUST(clade_sort(list, &(clade_sort_desc){.keys = clade_device_array(CLADE_U32, buffer, 0, 4)}));
    REFUSED(clade_buffer_get_mapped(buffer, &data), CLADE_ERROR_INVALID, "not mapped");
    REFUSED(clade_buffer_map(buffer, CLADE_USAGE_STORAGE, 0, 0), CLADE_ERROR_INVALID, "mode");
    REFUSED(clade_buffer_map(buffer, CLADE_USAGE_MAP_WRITE, 8, 12), CLADE_ERROR_INVALID, "outside");
    MUST(clade_buffer_map(buffer, CLADE_USAGE_MAP_WRITE, 0, 8));
    MUST(clade_buffer_get_mapped(buffer, &data));
    *(uint32_t *)data = 7;
    REFUSED(clade_submit(list), CLADE_ERROR_INVALID, "'test' is mapped");
    REFUSED(clade_buffer_write(buffer, 0, data, 4), CLADE_ERROR_INVALID, "is mapped");
    REFUSED(clade_buffer_map(buffer, CLADE_USAGE_MAP_READ, 8, 8), CLADE_ERROR_INVALID, "is mapped");
    EXPECT_WORDS(read_back(other), 0);
    MUST(clade_buffer_unmap(buffer));
    MUST(clade_buffer_unmap(buffer));
    MUST(clade_submit(list));
    EXPECT_WORDS(read_back(buffer), 2, 3, 4, 7);
    clade_buffer *empty = test_buffer(nullptr, 0);
    MUST(clade_buffer_map(empty, CLADE_USAGE_MAP_READ, 0, 0));
    MUST(clade_buffer_get_mapped(empty, &data));
}

static void host_arrays_are_not_copied_where_memory_is_shared() {
    const size_t count = 20000;
    uint32_t *words = test_memory((2 * count + 1) * sizeof *words), *ones = words + 1, *sums = ones + count;
    for (size_t i = 0; i < count; i++)
        ones[i] = 1;
    take_driver_calls();
    MUST(clade_scan(clade_immediate(device), &(clade_scan_desc){clade_host_array(CLADE_U32, ones, count),
                                                                clade_host_array(CLADE_U32, sums, count)}));
    driver_calls calls = take_driver_calls();
    CU_ASSERT_EQUAL(calls.reads + calls.writes, clade_device_get_info(device)->shares_host_memory ? 0 : 2);
    CU_ASSERT(sums[1] == 1 && sums[count - 1] == count - 1);
}

CU_TestInfo mapping_tests[] = {
    TEST(a_mapped_buffer_is_the_hosts_until_it_is_unmapped),
    TEST(host_arrays_are_not_copied_where_memory_is_shared),
    CU_TEST_INFO_NULL,
};
