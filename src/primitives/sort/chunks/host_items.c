#include "primitives/sort/chunks/host_items.h"

#include "runtime/error.h"
#include "runtime/os.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    TASK_LENGTH = 1 << 18
};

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

typedef struct chore {
    void (*do_range)(const struct chore *self, size_t first, size_t count);
    cld_host_items to, from;
    atomic_size_t next;
} chore;

static void take_tasks(void *untyped, unsigned thread) {
    (void)thread;
    chore *work = untyped;
    for (size_t first, count = work->to.count; (first = atomic_fetch_add(&work->next, TASK_LENGTH)) < count;)
        work->do_range(work, first, count - first < TASK_LENGTH ? count - first : TASK_LENGTH);
}

static void share(chore *work) {
    cld_share_work(take_tasks, work, (unsigned)(work->to.count / TASK_LENGTH));
}

static void copy_range(const chore *work, size_t first, size_t count) {
    for (int column = 0; column < CLD_COLUMNS && work->from.sizes[column] > 0; column++) {
        size_t size = work->from.sizes[column];
        cld_paging_gather(work->to.columns[column] + first * size, work->from.columns[column],
                          cld_host_items_paging(work->from, column), first * size, count * size);
    }
}

void cld_host_items_copy(cld_host_items to, cld_host_items from) {
    share(&(chore){.do_range = copy_range, .to = to, .from = from});
}

static void number_range(const chore *work, size_t first, size_t count) {
    uint32_t *values = (uint32_t *)work->to.columns[CLD_VALUES];
    for (size_t i = first; i < first + count; i++)
        values[i] = (uint32_t)i;
}

void cld_host_items_number(cld_host_items items) {
    share(&(chore){.do_range = number_range, .to = items});
}
