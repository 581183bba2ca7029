/* A row is LANES consecutive work-items of a group. With HAS_PTX it is one of NVIDIA's warps, whose lanes can
 * exchange values without local memory. Takes WORKGROUP_SIZE and ITEMS. */
#ifndef CLADE_KERNELS_LANES_CL
#define CLADE_KERNELS_LANES_CL

#include "lib/shared.h"

#define LANES (WORKGROUP_SIZE < CLD_LANES ? WORKGROUP_SIZE : CLD_LANES)
#define LANE_ROWS (WORKGROUP_SIZE / LANES)
#define HAS_WARPS (HAS_PTX && WORKGROUP_SIZE >= 32)

INLINE uint own_lane(void) {
    return (uint)get_local_id(0) % LANES;
}

INLINE uint own_row(void) {
    return (uint)get_local_id(0) / LANES;
}

/* The local id, read anew. Compilers otherwise keep all that follows from it in registers throughout a loop.
 */
INLINE uint fresh_local_id(void) {
    uint id = get_local_id(0);
#if HAS_WARPS
    __asm__ volatile("mov.u32 %0, %%tid.x;" : "=r"(id));
#endif
    return id;
}

/* `word`, worked out here and now. Compilers otherwise move the work into a branch that uses it, or keep its
 * result from earlier in a register. */
INLINE uint pinned(uint word) {
#if HAS_WARPS
    __asm__ volatile("mov.u32 %0, %0;" : "+r"(word));
#endif
    return word;
}

/* Visits ITEMS indices; IS_PRESENT(index) says whether one is below `count`, by a test against a constant.
 * Loads and stores can be predicated on it, but any other work is faster done for all. */
#define FOR_EACH_ITEM_FROM(item, index, first, stride, count)                                                \
    UNROLL                                                                                                   \
    for (int item = 0, index = (first),                                                                      \
             index##_left __attribute__((unused)) = (int)min((uint)(count), (uint)INT_MAX) - index,          \
             index##_done = 0;                                                                               \
         item < ITEMS; item++, index += (stride), index##_done += (stride))
#define IS_PRESENT(index) (index##_done < index##_left)

/* Neighbouring work-items take neighbouring indices. */
#define FOR_EACH_ITEM(item, index, count)                                                                    \
    FOR_EACH_ITEM_FROM (item, index, fresh_local_id(), WORKGROUP_SIZE, count)

/* Each row takes a stretch of the tile, so rows, items and lanes follow the order of the indices. */
#define FOR_EACH_ITEM_BY_ROW(item, index, count)                                                             \
    FOR_EACH_ITEM_FROM (item, index, first_by_row(), LANES, count)

INLINE uint first_by_row(void) {
    uint id = fresh_local_id();
    return id / LANES * (LANES * ITEMS) + id % LANES;
}

/* The elements by which `address` lies past a multiple of 8 of them. Memory is written in sectors of 32
 * bytes, and a row of lanes that starts inside one pays for two. */
INLINE int misalignment(size_t address, size_t element_size) {
    return (int)(address / element_size % (LANES < 8 ? LANES : 8));
}

/* Starts the bytes from `first` to `end` on their way to the cache. The whole group calls it. */
INLINE void prefetch_bytes(global const void *array, ulong first, ulong end) {
#if HAS_WARPS
    for (ulong at = first + fresh_local_id() * 128; at < end; at += WORKGROUP_SIZE * 128)
        __asm__ volatile("prefetch.global.L2 [%0];" ::"l"((global const char *)array + at));
#endif
}

/* Orders a row's accesses to local memory. The whole group must call it. */
INLINE void row_barrier(void) {
#if HAS_WARPS
    __asm__ volatile("bar.warp.sync -1;" ::: "memory");
#else
    local_barrier();
#endif
}

#if HAS_WARPS
/* The word of the lane `distance` below; the lowest lanes get their own. */
INLINE uint word_from_below(uint word, uint distance) {
    __asm__ volatile("shfl.sync.up.b32 %0, %0, %1, 0, -1;" : "+r"(word) : "r"(distance));
    return word;
}

/* A bit for each lane whose `flag` is set if this one's is, and clear if not. */
INLINE uint lanes_that_agree(uint flag) {
    uint lanes;
    __asm__ volatile("{ .reg .pred is_set;"
                     "  setp.ne.u32 is_set, %1, 0;"
                     "  vote.sync.ballot.b32 %0, is_set, -1;"
                     "  @!is_set not.b32 %0, %0; }"
                     : "=r"(lanes)
                     : "r"(flag));
    return lanes;
}
#endif

#endif
