/* The sort of host arrays: at once, or in chunks if the device cannot hold them. */
#ifndef CLADE_PRIMITIVES_SORT_CHUNKS_CHUNKS_H
#define CLADE_PRIMITIVES_SORT_CHUNKS_CHUNKS_H

#include <clade/primitives.h>

/* Whether the keys, and what moves with them, lie on the host. */
bool cld_sort_is_of_host_arrays(const clade_sort_desc *desc);

/* The caller holds the device's lock. `name` is the function's, for messages. */
clade_status cld_sort_host_arrays(clade_device *device, const char *name, const clade_sort_desc *desc);

#endif
