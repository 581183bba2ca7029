/* Sorting, for the primitives that need it. */
#ifndef CLADE_PRIMITIVES_SORT_SORT_H
#define CLADE_PRIMITIVES_SORT_SORT_H

#include "primitives/sort/order.h"

/* By the algorithm that is faster for these items. */
void cld_sort(cld_job *job, cld_items items, cld_order order);

#endif
