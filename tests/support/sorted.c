#include "support/sorted.h"

#include <stdlib.h>
#include <string.h>

static const sort_variant variants[] = {
    {.key = CLADE_U32},
    {.key = CLADE_U64, .value = CLADE_U32},
    {.key = CLADE_F32, .value = CLADE_U64, .descending = true},
    {.key = CLADE_U32, .value = CLADE_U32, .descending = true},
    {.key = CLADE_I32, .field = CLADE_U32},
    {.key = CLADE_I64, .descending = true},
    {.key = CLADE_F64, .field = CLADE_F32, .value = CLADE_F64},
    {.key = CLADE_F32, .field = CLADE_I64},
    {.key = CLADE_F64},
    {.key = CLADE_F32, .descending = true},
};

sort_variant sort_variant_at(size_t index) {
    return variants[index % sort_variant_count()];
}

size_t sort_variant_count() {
    return is_small_run ? 2 : has_few_variants ? 4 : COUNT_OF(variants);
}

sort_items random_items(trial run, sort_variant kind, size_t count) {
    sort_items made = {
        .kind = kind,
        .keys = random_array(run, (clade_array){.type = kind.key, .value_type = kind.field, .count = count})};
    if (kind.value != CLADE_NONE)
        made.values = random_array(run, (clade_array){.type = kind.value, .count = count});
    return made;
}

clade_sort_desc describe_sort(const sort_items *items, clade_sort_algorithm algorithm) {
    return (clade_sort_desc){.keys = items->keys.array,
                             .values = items->values.array,
                             .descending = items->kind.descending,
                             .algorithm = algorithm,
                             .first_bit = items->kind.first_bit,
                             .bit_count = items->kind.bit_count};
}

typedef struct ranked {
    clade_scalar key;
    uint64_t nan_place;
    size_t index;
    const sort_variant *kind;
} ranked;

static int compare_ranked(const void *left, const void *right) {
    const ranked *a = left, *b = right;
    int order = compare_keys(a->kind->key, a->key, b->key);
    order = order ? order : (a->nan_place > b->nan_place) - (a->nan_place < b->nan_place);
    return order ? (a->kind->descending ? -order : order) : a->index < b->index ? -1 : 1;
}

/* Bit ranges are tested on unsigned keys. */
static clade_scalar counted_bits(sort_variant kind, clade_scalar key) {
    uint64_t mask = kind.bit_count ? UINT64_MAX >> (64 - kind.bit_count) : UINT64_MAX;
    if (key_size(kind.key) == 4)
        return (clade_scalar){.u32 = (uint32_t)(key.u32 >> kind.first_bit & mask)};
    return (clade_scalar){.u64 = key.u64 >> kind.first_bit & mask};
}

/* Positive NaNs rise, then negative ones fall. */
static uint64_t nan_place(clade_type type, clade_scalar key) {
    if (!key_is_nan(type, key))
        return 0;
    uint64_t bits = type == CLADE_F32 ? (uint64_t)key.u32 << 32 : key.u64;
    return bits >> 63 ? ~(bits & INT64_MAX) : bits;
}

static void permute(const fenced_array *fenced, const ranked *order, size_t start, size_t count) {
    size_t size = fenced->element_size;
    if (size == 0)
        return;
    char *range = fenced->expected + start * size;
    const char *before = test_copy(range, count * size);
    for (size_t i = 0; i < count; i++)
        memcpy(range + i * size, before + order[i].index * size, size);
}

static void sort_expected(const sort_items *items, size_t start, size_t count, bool orders_nans) {
    ranked *order = test_memory(count * sizeof *order);
    for (size_t i = 0; i < count; i++) {
        clade_scalar key = key_in(&items->keys, start + i);
        order[i] = (ranked){counted_bits(items->kind, key), orders_nans ? nan_place(items->kind.key, key) : 0,
                            i, &items->kind};
    }
    qsort(order, count, sizeof *order, compare_ranked);
    permute(&items->keys, order, start, count);
    permute(&items->values, order, start, count);
}

void expect_sorted(const sort_items *items, size_t start, size_t end) {
    sort_expected(items, start, end - start,
                  items->kind.field == CLADE_NONE && items->kind.value == CLADE_NONE);
}

void expect_merged(const sort_items *items, size_t count) {
    sort_expected(items, 0, count, false);
}

void visit_items(const sort_items *items, void (*action)(const fenced_array *fenced)) {
    action(&items->keys);
    if (items->values.element_size > 0)
        action(&items->values);
}
