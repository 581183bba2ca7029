/* The loop of a kernel in which each element is by itself. */
#ifndef CLADE_KERNELS_PRIMITIVES_ELEMENTWISE_CL
#define CLADE_KERNELS_PRIMITIVES_ELEMENTWISE_CL

#include "primitives/arrays.cl"

/* Sets `loaded` to `load` and runs the statement that follows, for each `index` of this work-group's tile.
 * Groups start all their loads before they use one. */
#if WORKGROUP_SIZE == 1
#define FOR_EACH_LOADED(type, loaded, index, start, count, load, statement)                                  \
    for (size_t index = (start), index##_end = index + min((uint)(count), (uint)TILE); index < index##_end;  \
         index++) {                                                                                          \
        type loaded = load;                                                                                  \
        statement;                                                                                           \
    }
#else
#define FOR_EACH_LOADED(type, loaded, index, start, count, load, statement)                                  \
    {                                                                                                        \
        type batch[ITEMS] = {0};                                                                             \
        size_t first = (start) + get_local_id(0);                                                            \
        FOR_EACH_ITEM (item, i, count) {                                                                     \
            size_t index = first + item * WORKGROUP_SIZE;                                                    \
            if (IS_PRESENT(i))                                                                               \
                batch[item] = load;                                                                          \
        }                                                                                                    \
        FOR_EACH_ITEM (item, i, count) {                                                                     \
            size_t index __attribute__((unused)) = first + item * WORKGROUP_SIZE;                            \
            type loaded = batch[item];                                                                       \
            if (IS_PRESENT(i)) {                                                                             \
                statement;                                                                                   \
            }                                                                                                \
        }                                                                                                    \
    }
#endif

/* The same over the work-group's own tile of `length` elements. */
#define FOR_EACH_OF_TILE(type, loaded, index, length, load, statement)                                       \
    FOR_EACH_LOADED(type, loaded, index, get_group_id(0) * TILE,                                             \
                    count_within(length, (ulong)get_group_id(0) * TILE, TILE), load, statement)

#endif
