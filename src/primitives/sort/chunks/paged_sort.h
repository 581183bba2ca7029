/* Sorts host items of any length with a conveyor's chunks. */
#ifndef CLADE_PRIMITIVES_SORT_CHUNKS_PAGED_SORT_H
#define CLADE_PRIMITIVES_SORT_CHUNKS_PAGED_SORT_H

#include "primitives/sort/chunks/conveyor.h"

/* In place; a failure leaves the items as they were. With `makes_indices` the values are only written. */
clade_status cld_paged_sort(cld_conveyor *conveyor, cld_host_items items, bool makes_indices);

#endif
