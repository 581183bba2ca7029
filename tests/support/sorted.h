/* Random items to sort, and the plain reference that they are compared with. */
#ifndef CLADE_SUPPORT_SORTED_H
#define CLADE_SUPPORT_SORTED_H

#include "support/arrays.h"

typedef struct sort_variant {
    clade_type key, field, value;
    bool descending;
    uint32_t first_bit, bit_count;
} sort_variant;

/* Every key type, direction, value size and record layout, without compiling every combination. */
sort_variant sort_variant_at(size_t index);
size_t sort_variant_count();

typedef struct sort_items {
    sort_variant kind;
    fenced_array keys, values;
} sort_items;

sort_items random_items(trial run, sort_variant kind, size_t count);
clade_sort_desc describe_sort(const sort_items *items, clade_sort_algorithm algorithm);

/* Sort a range of what is expected. Keys alone have their NaNs in the order of their bits after a sort, but
 * not after a merge. */
void expect_sorted(const sort_items *items, size_t start, size_t end);
void expect_merged(const sort_items *items, size_t count);

void visit_items(const sort_items *items, void (*action)(const fenced_array *fenced));

#endif
