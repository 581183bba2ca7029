/* Two reads whose results belong together, such as keys and their values. */
#ifndef CLADE_RUNTIME_PAIRED_READ_H
#define CLADE_RUNTIME_PAIRED_READ_H

#include "runtime/buffer.h"

/* Writes to both places or to neither, except that a range which passes through pinned memory is read
 * again if a piece fails, and is left half written if that fails too. */
clade_status cld_read_pair(cld_range first, void *first_data, cld_range second, void *second_data);

#endif
