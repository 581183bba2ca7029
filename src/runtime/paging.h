/* Host memory whose pages are taken in some order. */
#ifndef CLADE_RUNTIME_PAGING_H
#define CLADE_RUNTIME_PAGING_H

#include <stddef.h>

typedef struct cld_paging {
    const size_t *pages; /* where each lies, in pages from the start; NULL: in their own order */
    size_t page_size;
} cld_paging;

/* Copy `size` bytes from `offset` on, out of paged memory and into it. */
void cld_paging_gather(void *row, const void *paged, cld_paging paging, size_t offset, size_t size);
void cld_paging_scatter(void *paged, const void *row, cld_paging paging, size_t offset, size_t size);

#endif
