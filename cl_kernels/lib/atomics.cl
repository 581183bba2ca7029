/* Atomic accesses in the cheapest form that the device has. Takes WORKGROUP_SIZE and HAS_PTX. */
#ifndef CLADE_KERNELS_ATOMICS_CL
#define CLADE_KERNELS_ATOMICS_CL

#include "lib/shared.h"

INLINE void local_increment(local uint *counter) {
#if WORKGROUP_SIZE == 1
    ++*counter;
#else
    atomic_inc(counter);
#endif
}

INLINE uint load_from_all_groups(global uint *place) {
#if HAS_PTX
    return *(volatile global uint *)place;
#else
    return atomic_or(place, 0);
#endif
}

INLINE void store_for_all_groups(global uint *place, uint word) {
#if HAS_PTX
    *(volatile global uint *)place = word;
#else
    atomic_xchg(place, word);
#endif
}

/* OpenCL 1.2 has no such fence, so only devices whose tuning has_fence may depend on it. */
INLINE void fence_for_all_groups(void) {
#if HAS_PTX
    __asm__ volatile("membar.gl;" ::: "memory");
#else
    mem_fence(CLK_GLOBAL_MEM_FENCE);
#endif
}

#endif
