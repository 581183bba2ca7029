/* The host side of merge_sort.cl. */
#ifndef CLADE_PRIMITIVES_SORT_MERGE_SORT_H
#define CLADE_PRIMITIVES_SORT_MERGE_SORT_H

#include "primitives/sort/order.h"

void cld_merge_sort(cld_job *job, cld_items items, cld_order order);
void cld_merge(cld_job *job, cld_items a, cld_items b, cld_items output, cld_order order);

#endif
