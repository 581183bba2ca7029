#include "runtime/paging.h"

#include <string.h>

/* Gives where the byte at `offset` lies, and cuts `size` to the rest of its page. */
static size_t locate(cld_paging paging, size_t offset, size_t *size) {
    if (!paging.pages)
        return offset;
    size_t skipped = offset % paging.page_size, rest = paging.page_size - skipped;
    *size = rest < *size ? rest : *size;
    return paging.pages[offset / paging.page_size] * paging.page_size + skipped;
}

void cld_paging_gather(void *row, const void *paged, cld_paging paging, size_t offset, size_t size) {
    for (size_t done = 0, part; (part = size - done) > 0; done += part) {
        size_t place = locate(paging, offset + done, &part);
        memcpy((char *)row + done, (const char *)paged + place, part);
    }
}

void cld_paging_scatter(void *paged, const void *row, cld_paging paging, size_t offset, size_t size) {
    for (size_t done = 0, part; (part = size - done) > 0; done += part) {
        size_t place = locate(paging, offset + done, &part);
        memcpy((char *)paged + place, (const char *)row + done, part);
    }
}
