/* The host side of merge_sort.cl. */
#ifndef CLADE_PRIMITIVES_MERGE_SORT_H
#define CLADE_PRIMITIVES_MERGE_SORT_H

#include "primitives/job.h"

/* Keys with optional values. */
typedef struct cld_items {
    const cld_operand *keys;
    const cld_operand *values; /* or NULL */
} cld_items;

void cld_merge_sort(cld_job *job, cld_items items, bool descending);
void cld_merge(cld_job *job, cld_items a, cld_items b, cld_items output, bool descending);

#endif
