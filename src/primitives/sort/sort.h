/* Sorting, for the primitives that need it. */
#ifndef CLADE_PRIMITIVES_SORT_SORT_H
#define CLADE_PRIMITIVES_SORT_SORT_H

#include "primitives/sort/order.h"

/* By the algorithm that is faster for these items. */
void cld_sort(cld_job *job, cld_items items, cld_order order);

/* Of a clade_sort_desc whose arrays the device holds at once. */
cld_plan cld_plan_sort;

/* What moves with the keys: the indices or the values. */
clade_array cld_sort_cargo(const clade_sort_desc *desc);

#endif
