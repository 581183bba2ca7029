/* Sorts the segments of host items with a conveyor: short ones many to a chunk, long ones each by itself. */
#ifndef CLADE_PRIMITIVES_SORT_CHUNKS_SEGMENT_BATCHES_H
#define CLADE_PRIMITIVES_SORT_CHUNKS_SEGMENT_BATCHES_H

#include "primitives/sort/chunks/conveyor.h"

/* As cld_paged_sort. The offsets never decrease, and are cut to the items' count. */
clade_status cld_sort_segment_batches(cld_conveyor *conveyor, cld_host_items items, bool makes_indices,
                                      const uint32_t *offsets, size_t offset_count);

#endif
