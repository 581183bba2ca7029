/* The host side of radix_levels.cl, radix_leaves.cl and segments.cl. */
#ifndef CLADE_PRIMITIVES_SORT_RADIX_SORT_H
#define CLADE_PRIMITIVES_SORT_RADIX_SORT_H

#include "primitives/sort/order.h"

bool cld_radix_sort_is_faster(const cld_job *job, cld_items items, cld_order order);

/* `segments` may be NULL. */
void cld_radix_sort(cld_job *job, cld_items items, cld_order order, const cld_operand *segments);

#endif
