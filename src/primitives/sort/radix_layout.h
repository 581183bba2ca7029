/* The tiles of a radix sort, and the tables that hold its work whatever the keys are. */
#ifndef CLADE_PRIMITIVES_SORT_RADIX_LAYOUT_H
#define CLADE_PRIMITIVES_SORT_RADIX_LAYOUT_H

#include "primitives/sort/order.h"

typedef struct cld_radix_layout {
    cld_tile_shape split, leaf, segments;
    uint32_t digit_bits;
    uint32_t usual_levels; /* those that evenly spread keys reach */
    bool is_ordered;       /* chunks keep their order when they are split */
    size_t most_chunks, table_words;
    cld_radix_params params;
} cld_radix_layout;

const cld_radix_tuning *cld_radix_tuning_for(const cld_job *job, cld_items items, cld_order order);
cld_radix_layout cld_lay_out_radix_sort(const cld_job *job, cld_items items, cld_order order,
                                        bool has_segments);

#endif
