/* What a sort moves, and in which order: the host side of order.cl. */
#ifndef CLADE_PRIMITIVES_SORT_ORDER_H
#define CLADE_PRIMITIVES_SORT_ORDER_H

#include "primitives/job.h"
#include "primitives/sort/params.h"

/* Keys with optional values. */
typedef struct cld_items {
    const cld_operand *keys;
    const cld_operand *values; /* or NULL */
    bool is_cut_on_purpose;    /* a live count above the capacity is no fault */
} cld_items;

typedef struct cld_order {
    clade_expression before;
    uint32_t first_bit, bit_count; /* as in clade_sort_desc */
    bool descending;
} cld_order;

/* Items as the kernels take them. */
typedef struct cld_item_buffers {
    clade_buffer *keys, *values, *live;
    cld_span span;
    uint64_t values_first;
} cld_item_buffers;

/* As cld_operand_add_follower, for the sizes that sorts can move. */
const cld_operand *cld_add_values(cld_job *job, const char *name, clade_array values, cld_access access,
                                  const cld_operand *keys, const cld_operand *more_keys);

/* An index for each of `keys`, which is refused beside values. */
const cld_operand *cld_add_indices(cld_job *job, clade_array indices, bool has_values,
                                   const cld_operand *keys);

cld_item_buffers cld_buffers_of(cld_items items);

/* Scratch memory for as many items. */
cld_item_buffers cld_spare_for(cld_job *job, cld_items items);

uint32_t cld_value_size(cld_items items);
uint32_t cld_item_size(cld_items items);

void cld_check_order(cld_job *job, clade_array keys, cld_order order);

uint32_t cld_key_bits(clade_array keys);

/* How many bits of a key take part. */
uint32_t cld_rank_bits(cld_items items, cld_order order);

/* Whether the items are keys alone, all of whose bits take part. */
bool cld_is_bare(cld_items items, cld_order order);

/* Bare keys may be sorted unstably, with NaNs ordered by their bits, if `may_be_bare`. */
void cld_define_order(cld_job *job, cld_items items, cld_order order, bool may_be_bare);

#endif
