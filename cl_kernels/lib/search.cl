/* Binary search. */
#ifndef CLADE_KERNELS_SEARCH_CL
#define CLADE_KERNELS_SEARCH_CL

/* Sets `found` to how many indices below `count` meet `is_before`, an expression in `index` that holds up to
 * some point and never after it. The number of steps depends on `count` alone. */
#define COUNT_BEFORE(found, index, count, is_before)                                                         \
    do {                                                                                                     \
        (found) = 0;                                                                                         \
        for (uint left = (count); left > 0; left /= 2) {                                                     \
            uint index = (found) + left / 2;                                                                 \
            (found) += (is_before) ? left - left / 2 : 0;                                                    \
        }                                                                                                    \
    } while (0)

#endif
