/* Binary search. */
#ifndef CLADE_KERNELS_SEARCH_CL
#define CLADE_KERNELS_SEARCH_CL

#include "lib/shared.h"

/* Sets `found` to how many indices below `count` meet `is_before`, an expression in `index` that holds up to
 * some point and never after it. The number of steps depends on `count` alone. */
#define COUNT_BEFORE(found, index, count, is_before)                                                         \
    do {                                                                                                     \
        (found) = 0;                                                                                         \
        for (uint left = (count); left > 0; left /= 2) {                                                     \
            uint index = (found) + left / 2;                                                                 \
            (found) += (left - left / 2) & opaque(0U - (is_before));                                         \
        }                                                                                                    \
    } while (0)

#endif
