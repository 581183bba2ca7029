/* Keys that are hard on the radix sort: every distribution, and keys built against its rules. */
#include "runtime/device.h"
#include "support/sorted.h"
#include "support/surroundings.h"

#include <string.h>

/* Gives a key of `bits` bits. */
typedef uint64_t key_rule(size_t index, size_t count, unsigned bits);

/* Keys alone and with values, of 32 and 64 bits. */
static const size_t variants[] = {0, 1, 3, 5};

static size_t variant_count() {
    return is_small_run ? 2 : COUNT_OF(variants);
}

static sort_items device_items(size_t variant, size_t count) {
    return random_items((trial){}, sort_variant_at(variants[variant]), count);
}

static void sort_expected_keys(const sort_items *items) {
    upload_expected(&items->keys);
    clade_sort_desc desc = describe_sort(items, CLADE_SORT_RADIX);
    MUST(clade_sort(clade_immediate(device), &desc));
    expect_sorted(items, 0, items->keys.array.count);
    visit_items(items, expect_array);
    end_test();
}

static void try_rule_on(key_rule *rule, size_t variants_tried) {
    for (size_t variant = 0; variant < variants_tried; variant++) {
        size_t count = longest_trial() / (is_small_run ? 4 : 1) + random_below(100);
        sort_items items = device_items(variant, count);
        size_t size = items.keys.element_size;
        for (size_t i = 0; i < count; i++) {
            uint64_t wide = rule(i, count, 8 * (unsigned)size);
            uint32_t narrow = (uint32_t)wide;
            memcpy(items.keys.expected + i * size, size == 4 ? (void *)&narrow : &wide, size);
        }
        sort_expected_keys(&items);
    }
}

static void try_rule(key_rule *rule) {
    try_rule_on(rule, variant_count());
}

static void every_distribution_sorts() {
    for (size_t variant = 0; variant < variant_count(); variant++) {
        for (key_distribution distribution = 0; distribution < KEY_DISTRIBUTIONS; distribution++) {
            sort_items items =
                device_items(variant, longest_trial() / (is_small_run ? 8 : 1) + random_below(100));
            generate_keys(items.kind.key, distribution, seed, items.keys.expected, items.keys.array.count);
            sort_expected_keys(&items);
        }
    }
}

static void the_bytes_of_a_real_file_sort() {
    for (size_t variant = 0; variant < variant_count(); variant++) {
        size_t size = key_size(sort_variant_at(variants[variant]).key), most = longest_trial() / 3, length;
        const char *bytes = read_file(program_path, &length);
        size_t count = length / size < most ? length / size : most;
        CU_ASSERT(count >= 1000);
        sort_items items = device_items(variant, count);
        memcpy(items.keys.expected, bytes, count * size);
        sort_expected_keys(&items);
    }
}

/* Each level sheds a few keys, and passes the rest on to the next, down to the last. */
static uint64_t outliers_at_every_bit(size_t index, size_t count, unsigned bits) {
    size_t gap = count / bits;
    return index % gap == 0 ? 1ULL << index / gap % bits : random_below(2);
}

static uint64_t one_key_apart_from_all_the_rest(size_t index, size_t count, unsigned bits) {
    return index == count / 3 ? UINT64_MAX >> (64 - bits) : 7;
}

/* Every level lists as many buckets and leaves as it can: long bins with short ones between them. */
static uint64_t long_and_short_bins_in_turn(size_t index, size_t count, unsigned bits) {
    uint64_t key = random_below(count / (is_small_run ? 200 : 10000)) * 2 << (bits - 8);
    return index % 97 == 0 ? key + (1ULL << (8 * random_below(bits / 8))) : key | random_below(2);
}

/* A leaf's keys crowd into one of its bins, in clumps of every size that swapping settles and more. */
static uint64_t clumps_in_falling_order(size_t index, size_t count, unsigned bits) {
    size_t part = index * 40 / count, clump = 2 + part;
    return (uint64_t)part << (bits - 6) | (mix_bits(index / clump) >> (70 - bits) & ~63ULL) |
           (63 - index % clump);
}

static uint64_t only_the_ends_of_the_range(size_t index, size_t count, unsigned bits) {
    uint64_t near = random_below(index < count / 2 ? 3 : 300);
    return random_below(2) ? near : (UINT64_MAX >> (64 - bits)) - near;
}

/* Neighbouring bins are alike, which promises an evenness that the bits below them do not keep. */
static uint64_t even_at_every_other_level(size_t index, size_t count, unsigned bits) {
    uint64_t rare = index % (count / 50) == 0 ? next_random(&seed) : 0;
    return ((next_random(&seed) & 0x0400801004008011) | rare) >> (64 - bits);
}

static void keys_built_against_the_splitting_rule_sort() {
    try_rule(outliers_at_every_bit);
    try_rule(one_key_apart_from_all_the_rest);
    try_rule(long_and_short_bins_in_turn);
    try_rule(clumps_in_falling_order);
    try_rule(only_the_ends_of_the_range);
    try_rule(even_at_every_other_level);
}

/* A sample sees only the low bits vary, and then every level is needed for the rest. */
static uint64_t rare_keys_of_full_width(size_t index, size_t count, unsigned bits) {
    return index % 2 ? random_below(1000) : outliers_at_every_bit(index, count, bits);
}

/* Only long sorts narrow their first digits or take a sample, unless the tuning says otherwise. */
static void guessed_digits_leave_enough_levels() {
    cld_tuning usual = device->tuning;
    device->tuning.spare_level_count = 1;
    device->tuning.radix[0][0].leaf = device->tuning.radix[1][1].leaf =
        (cld_tile_shape){usual.serial ? 1 : 32, usual.serial ? 200 : 6};
    device->tuning.sampled_count = UINT32_MAX;
    try_rule(outliers_at_every_bit);
    try_rule(even_at_every_other_level);
    device->tuning.sampled_count = 0;
    try_rule(rare_keys_of_full_width);
    try_rule(one_key_apart_from_all_the_rest);
    device->tuning = usual;
}

/* With no polls, every work-group that would wait leaves. */
static void levels_in_one_launch_end_whoever_leaves() {
    cld_tuning usual = device->tuning;
    use_fence_where_it_holds();
    device->tuning.joined_levels_count = UINT32_MAX;
    try_rule_on(long_and_short_bins_in_turn, 2);
    device->tuning.polls = device->tuning.joined_levels_count = 0;
    try_rule_on(outliers_at_every_bit, 1);
    device->tuning = usual;
}

CU_TestInfo radix_tests[] = {
    TEST(every_distribution_sorts),
    TEST(the_bytes_of_a_real_file_sort),
    TEST(keys_built_against_the_splitting_rule_sort),
    TEST(guessed_digits_leave_enough_levels),
    TEST(levels_in_one_launch_end_whoever_leaves),
    CU_TEST_INFO_NULL,
};
