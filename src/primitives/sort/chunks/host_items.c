#include "primitives/sort/chunks/host_items.h"

#include "runtime/chore.h"
#include "runtime/error.h"

#include <stdlib.h>

clade_status cld_host_items_allocate(cld_host_items model, size_t count, cld_host_items *items) {
    *items = (cld_host_items){.sizes = {model.sizes[CLD_KEYS], model.sizes[CLD_VALUES]}, .count = count};
    for (int column = 0; column < CLD_COLUMNS && model.sizes[column] > 0; column++) {
        /* Unlike malloc, it checks the product; a long array's zeros cost nothing. */
        items->columns[column] = calloc(count + 1, model.sizes[column]);
        if (!items->columns[column])
            return CLD_NO_HOST_MEMORY("copying the arrays to sort them in chunks");
    }
    return CLADE_OK;
}

void cld_host_items_free(cld_host_items items) {
    free(items.columns[CLD_KEYS]);
    free(items.columns[CLD_VALUES]);
}

cld_host_items cld_host_items_slice(cld_host_items items, size_t first, size_t most) {
    items.count = items.count - first < most ? items.count - first : most;
    if (items.pages)
        items.pages += first / items.page_length;
    else
        for (int column = 0; column < CLD_COLUMNS && items.sizes[column] > 0; column++)
            items.columns[column] += first * items.sizes[column];
    return items;
}

cld_paging cld_host_items_paging(cld_host_items items, int column) {
    return (cld_paging){items.pages, items.page_length * items.sizes[column]};
}

typedef struct item_copy {
    cld_host_items to, from;
} item_copy;

static void copy_range(void *subject, size_t first, size_t count) {
    const item_copy *copy = subject;
    for (int column = 0; column < CLD_COLUMNS && copy->from.sizes[column] > 0; column++) {
        size_t size = copy->from.sizes[column];
        cld_paging_gather(copy->to.columns[column] + first * size, copy->from.columns[column],
                          cld_host_items_paging(copy->from, column), first * size, count * size);
    }
}

void cld_host_items_copy(cld_host_items to, cld_host_items from) {
    cld_share_chore(copy_range, &(item_copy){to, from}, to.count);
}

static void number_range(void *subject, size_t first, size_t count) {
    uint32_t *values = subject;
    for (size_t i = first; i < first + count; i++)
        values[i] = (uint32_t)i;
}

void cld_host_items_number(cld_host_items items) {
    cld_share_chore(number_range, items.columns[CLD_VALUES], items.count);
}
