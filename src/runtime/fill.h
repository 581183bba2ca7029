/* Fills a range of a buffer with one word. */
#ifndef CLADE_RUNTIME_FILL_H
#define CLADE_RUNTIME_FILL_H

#include "runtime/buffer.h"

/* Queues the fill of a range that has been checked. With a `label` it is traced, and the caller holds the
 * context's mutex. */
clade_status cld_fill_range(cld_range range, uint32_t word, const char *label);

#endif
