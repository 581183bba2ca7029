/* Sorts of host arrays that the device cannot hold at once. */
#include "runtime/device.h"
#include "support/sorted.h"

#include <string.h>

enum {
    LEAST_ROOM = 6000 /* items; all profiles then have room for their shortest chunks */
};

static clade_device_info *hardware() {
    return &device->object.context->adapter.info;
}

static void restore_hardware(void *saved) {
    *hardware() = *(const clade_device_info *)saved;
}

/* Limits change on the usual device until the test ends, since another would compile everything again. */
static clade_device_info *changed_hardware() {
    release_later(test_copy(hardware(), sizeof *hardware()), restore_hardware);
    clade_device_trim(device);
    return hardware();
}

static void leave_room(size_t size) {
    clade_device_info *info = changed_hardware();
    info->memory_size = clade_device_get_usage(device).buffer_bytes + size;
}

static void move_to_host(fenced_array *fenced) {
    if (fenced->element_size == 0)
        return;
    fenced->host = test_copy(fenced->expected_whole, fenced->whole_size);
    fenced->array.host = fenced->host + fenced->array.first * fenced->element_size;
    fenced->array.buffer = nullptr;
    fenced->array.first = 0;
}

static sort_items host_items(sort_variant kind, size_t count) {
    sort_items items = random_items((trial){}, kind, count);
    move_to_host(&items.keys);
    move_to_host(&items.values);
    return items;
}

static void give_keys(const sort_items *items, key_distribution distribution) {
    generate_keys(items->kind.key, distribution, next_random(&seed), items->keys.expected,
                  items->keys.array.count);
    upload_expected(&items->keys);
}

/* Leaves the device less memory than the items take, and often far less. */
static void leave_too_little(const sort_items *items) {
    size_t most = items->keys.array.count - LEAST_ROOM;
    leave_room((LEAST_ROOM + random_size(most - 2)) *
               (items->keys.element_size + items->values.element_size));
}

static size_t random_count_of_items() {
    return LEAST_ROOM + 10 + random_below(100000);
}

static void expect_sorts(const sort_items *items, size_t live, clade_sort_algorithm algorithm) {
    clade_sort_desc desc = describe_sort(items, algorithm);
    MUST(clade_sort(clade_immediate(device), &desc));
    expect_sorted(items, 0, live);
    visit_items(items, expect_array);
}

/* The faults are those that a sort at once would report. */
static void expect_faults(bool has_any) {
    CU_ASSERT_EQUAL(clade_check_faults(device), has_any ? CLADE_ERROR_INVALID : CLADE_OK);
}

static bool overflows(const fenced_array *fenced) {
    clade_buffer *live = fenced->array.live_buffer;
    return live && ((const uint32_t *)read_back(live))[fenced->array.live_index] > fenced->array.count;
}

static void chunks_match_a_stable_reference() {
    clade_check_faults(device);
    for (size_t i = 0; i < 4 * sort_variant_count(); i++) {
        sort_items items = host_items(sort_variant_at(i), random_count_of_items());
        size_t live = maybe_limit(&items.keys);
        leave_too_little(&items);
        expect_sorts(&items, live, CLADE_SORT_AUTO);
        expect_faults(overflows(&items.keys));
        end_test();
    }
}

/* Keys alone order their NaNs by bits, and keys with values do not. */
static void nans_keep_their_order_across_chunks() {
    const sort_variant variants[] = {{.key = CLADE_F32, .value = CLADE_U64, .descending = true},
                                     {.key = CLADE_F64},
                                     {.key = CLADE_F32, .descending = true}};
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        sort_items items = host_items(variants[i], random_count_of_items());
        size_t size = items.keys.element_size, count = items.keys.array.count;
        for (size_t key = 0; key < count; key++) {
            uint64_t nan = next_random(&seed) | UINT64_C(0x7ff8000000000000);
            memcpy(items.keys.expected + key * size,
                   size == 8 ? (void *)&nan : &(uint32_t){(uint32_t)(nan >> 32)}, size);
        }
        upload_expected(&items.keys);
        leave_too_little(&items);
        expect_sorts(&items, count, CLADE_SORT_AUTO);
        end_test();
    }
}

static uint64_t launches_to_sort(key_distribution distribution, size_t count) {
    sort_items items = host_items(sort_variant_at(1), count);
    give_keys(&items, distribution);
    leave_room(LEAST_ROOM * 16);
    uint64_t before = clade_device_get_usage(device).launches;
    expect_sorts(&items, count, CLADE_SORT_MERGE);
    end_test();
    return clade_device_get_usage(device).launches - before;
}

/* The longer array needs several passes of merges, and its heads do not fit in a chunk. */
static void the_work_depends_on_the_length_alone() {
    const size_t count = 40000;
    double usual = (double)launches_to_sort(KEYS_UNIFORM, count);
    for (key_distribution keys = KEYS_ALL_EQUAL; keys < KEY_DISTRIBUTIONS; keys++)
        EXPECT_NEAR((double)launches_to_sort(keys, count), usual, usual / 4);
    EXPECT_BETWEEN((double)launches_to_sort(KEYS_ZIPF, 8 * count), 6 * usual, 16 * usual);
}

static void bit_ranges_and_both_algorithms_work_in_chunks() {
    const sort_variant kind = {.key = CLADE_U32, .first_bit = 21, .bit_count = 3};
    for (clade_sort_algorithm algorithm = CLADE_SORT_MERGE; algorithm <= CLADE_SORT_RADIX; algorithm++) {
        sort_items items = host_items(kind, 300000);
        give_keys(&items, KEYS_UNIFORM);
        leave_room(items.keys.whole_size * 9 / 10);
        expect_sorts(&items, items.keys.array.count, algorithm);
        end_test();
    }
}

static void the_largest_buffer_is_a_limit_too() {
    sort_items items = host_items(sort_variant_at(1), random_count_of_items());
    changed_hardware()->max_buffer_size = items.keys.whole_size / 3;
    expect_sorts(&items, items.keys.array.count, CLADE_SORT_AUTO);
}

static void a_device_with_a_memory_limit_sorts_through_pinned_memory() {
    const size_t count = 6000000;
    uint64_t *keys = test_memory(count * sizeof *keys);
    uint32_t *indices = test_memory(count * sizeof *indices);
    for (size_t i = 0; i < count; i++)
        keys[i] = i * 7 % count / 2;
    switch_device((clade_device_desc){.memory_limit = count * sizeof *keys});
    device->object.context->staging.threads = 2;
    MUST(clade_sort(clade_immediate(device),
                    &(clade_sort_desc){.keys = clade_host_array(CLADE_U64, keys, count),
                                       .indices = clade_host_array(CLADE_U32, indices, count)}));
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++)
        wrong += keys[i] != i / 2 || indices[i] >= count || (size_t)indices[i] * 7 % count / 2 != i / 2 ||
                 (i % 2 == 1 && indices[i - 1] >= indices[i]);
    CU_ASSERT_EQUAL(wrong, 0);
    clade_device_trim(device);
    CU_ASSERT_EQUAL(clade_device_get_usage(device).buffer_bytes, 0);
}

typedef struct hit {
    uint32_t depth, id, twice_id;
} hit;

static void structs_follow_the_users_order_stably() {
    const uint32_t depths = 7, each = 9000, count = depths * each;
    hit *hits = test_memory(count * sizeof *hits), *expected = test_memory(count * sizeof *hits);
    for (uint32_t id = 0; id < count; id++)
        hits[id] = expected[(depths - 1 - id % depths) * each + id / depths] = (hit){id % depths, id, 2 * id};
    leave_room(LEAST_ROOM * sizeof *hits);
    MUST(clade_sort(
        clade_immediate(device),
        &(clade_sort_desc){
            .keys = clade_with_struct_size(clade_host_array(CLADE_STRUCT, hits, count), sizeof *hits),
            .descending = true,
            .before = {"a.depth < b.depth", "hit", "typedef struct { uint depth, ids[2]; } hit;"}}));
    EXPECT_BYTES(hits, expected, count * sizeof *hits);
}

static fenced_array offsets_up_to(size_t key_count, size_t longest, bool is_on_host) {
    fenced_array fenced = random_array((trial){}, (clade_array){.type = CLADE_U32, .count = 2 * key_count});
    uint32_t *offsets = (uint32_t *)fenced.expected;
    size_t count = 0;
    for (size_t at = random_below(3); at <= key_count && count < 2 * key_count; at += random_size(longest))
        offsets[count++] = (uint32_t)at;
    fenced.array.count = count;
    upload_expected(&fenced);
    if (is_on_host)
        move_to_host(&fenced);
    return fenced;
}

static clade_sort_desc describe_argsort(const sort_items *items, size_t live) {
    for (uint32_t index = 0; index < live; index++)
        memcpy(items->values.expected + index * sizeof index, &index, sizeof index);
    return (clade_sort_desc){.keys = items->keys.array, .indices = items->values.array};
}

static void segments_sort_in_batches_and_long_ones_in_chunks() {
    const size_t count = 300000, longest[] = {count, 3, 600, count / 4};
    for (size_t i = 0; i < 3 * COUNT_OF(longest); i++) {
        sort_items items = host_items(sort_variant_at(i % 3 > 0), count);
        fenced_array offsets = offsets_up_to(count, longest[i % COUNT_OF(longest)], random_below(2));
        size_t live = maybe_limit(&items.keys), live_offsets = maybe_limit(&offsets);
        clade_sort_desc desc =
            i % 3 == 2 ? describe_argsort(&items, live) : describe_sort(&items, CLADE_SORT_AUTO);
        desc.segments = offsets.array;
        leave_room((items.keys.whole_size + items.values.whole_size) * 9 / 10);
        MUST(clade_sort(clade_immediate(device), &desc));
        const uint32_t *at = (const uint32_t *)offsets.expected;
        for (size_t segment = 1; segment < live_offsets && at[segment - 1] < live; segment++)
            expect_sorted(&items, at[segment - 1], at[segment] < live ? at[segment] : live);
        visit_items(&items, expect_array);
        expect_faults(overflows(&items.keys) || overflows(&offsets));
        end_test();
    }
}

static void a_failure_leaves_the_arrays_whole() {
    clade_recorder *now = clade_immediate(device);
    const uint32_t count = 300000;
    sort_items items = host_items(sort_variant_at(0), count);
    give_keys(&items, KEYS_UNIFORM);
    clade_sort_desc desc = {.keys = items.keys.array};
    clade_array device_values =
        clade_device_array(CLADE_U32, test_buffer(nullptr, 4 * (size_t)count), 0, count);
    desc.segments = clade_device_array(CLADE_U32, test_buffer((uint32_t[]){0, count, 5}, 12), 0, 3);
    leave_room(items.keys.whole_size * 9 / 10);
    MUST(clade_sort(now, &desc));
    REFUSED(clade_check_faults(device), CLADE_ERROR_INVALID, "segment offset");
    desc.segments = clade_host_array(CLADE_U32, ((uint32_t[]){0, count, 5}), 3);
    REFUSED(clade_sort(now, &desc), CLADE_ERROR_INVALID, "offset 2 is 5, below");
    REFUSED(clade_sort(now, &(clade_sort_desc){.keys = desc.keys, .values = device_values}),
            CLADE_ERROR_OUT_OF_MEMORY, "out of device memory");
    REFUSED(
        clade_sort(now, &(clade_sort_desc){.keys = desc.keys, .values = {.type = CLADE_U32, .count = count}}),
        CLADE_ERROR_OUT_OF_MEMORY, "out of device memory");
    REFUSED(clade_sort(now, &(clade_sort_desc){.keys = desc.keys, .before.code = "a < nonsense"}),
            CLADE_ERROR_COMPILE, "nonsense");
    /* This shows only after the first pass. */
    REFUSED(clade_sort(now, &(clade_sort_desc){.keys = desc.keys, .before.code = "(a * 31 + b) % 7 < 3"}),
            CLADE_ERROR_INVALID, "before contradicts itself");
    expect_array(&items.keys);
    expect_sorts(&items, count, CLADE_SORT_AUTO);
}

CU_TestInfo chunks_tests[] = {
    TEST(chunks_match_a_stable_reference),
    TEST(nans_keep_their_order_across_chunks),
    TEST(the_work_depends_on_the_length_alone),
    TEST(bit_ranges_and_both_algorithms_work_in_chunks),
    TEST(the_largest_buffer_is_a_limit_too),
    TEST(a_device_with_a_memory_limit_sorts_through_pinned_memory),
    TEST(structs_follow_the_users_order_stably),
    TEST(segments_sort_in_batches_and_long_ones_in_chunks),
    TEST(a_failure_leaves_the_arrays_whole),
    CU_TEST_INFO_NULL,
};
