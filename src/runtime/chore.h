/* Work on a long host array, shared among threads. */
#ifndef CLADE_RUNTIME_CHORE_H
#define CLADE_RUNTIME_CHORE_H

#include <stddef.h>

typedef void cld_chore(void *subject, size_t first, size_t count);

/* Calls `chore` for ranges that together cover `count` elements, and waits for them. */
void cld_share_chore(cld_chore *chore, void *subject, size_t count);

#endif
