/* Keys with optional values in host memory, as a sort in chunks moves them. */
#ifndef CLADE_PRIMITIVES_SORT_CHUNKS_HOST_ITEMS_H
#define CLADE_PRIMITIVES_SORT_CHUNKS_HOST_ITEMS_H

#include "runtime/paging.h"

#include <clade/base.h>

enum {
    CLD_KEYS,
    CLD_VALUES,
    CLD_COLUMNS
};

typedef struct cld_host_items {
    char *columns[CLD_COLUMNS];
    size_t sizes[CLD_COLUMNS]; /* of an element; 0 where there are no values */
    size_t count;
    const size_t *pages; /* optional, as in cld_paging */
    size_t page_length;  /* in items */
} cld_host_items;

/* Room for `count` items like those of `model`. The caller frees it, after a failure too. */
clade_status cld_host_items_allocate(cld_host_items model, size_t count, cld_host_items *items);
void cld_host_items_free(cld_host_items items);

/* Up to `most` items from `first` on. In paged items, `first` starts a page. */
cld_host_items cld_host_items_slice(cld_host_items items, size_t first, size_t most);

cld_paging cld_host_items_paging(cld_host_items items, int column);

/* Both share long work among threads, and write only to items without pages. A column that `from` lacks is
 * left alone. */
void cld_host_items_copy(cld_host_items to, cld_host_items from);
void cld_host_items_number(cld_host_items items); /* each value becomes its own position */

#endif
