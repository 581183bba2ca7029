/* Lets one header declare a struct for both host and kernels. Such structs have no implicit padding. */
#ifndef CLADE_KERNELS_SHARED_H
#define CLADE_KERNELS_SHARED_H

#define CLD_LANES 32

#ifdef __OPENCL_C_VERSION__
typedef uchar cld_u8;
typedef uint cld_u32;
typedef ulong cld_u64;
typedef float4 cld_float4;
#define CLD_ALIGNED(size) __attribute__((aligned(size)))
#define NO_UNROLL _Pragma("unroll 1")
/* PoCL keeps a group's private arrays in memory anyway, and compiles unrolled code five times as slowly. */
#if defined POCL_DEVICE_ADDRESS_BITS && WORKGROUP_SIZE > 1
#define UNROLL NO_UNROLL
#else
#define UNROLL _Pragma("unroll")
#endif
/* For functions that hold barriers or arrays of registers, or that some programs leave unused. */
#ifndef INLINE
#define INLINE static __attribute__((always_inline, unused))
#endif
#define WORKGROUP_KERNEL(size) kernel __attribute__((reqd_work_group_size(size, 1, 1)))

/* PoCL 3 takes a branch that directly follows a barrier for one that all work-items agree on. */
#ifdef POCL_DEVICE_ADDRESS_BITS
#define AFTER_BARRIER __asm__ volatile("")
#else
#define AFTER_BARRIER
#endif

INLINE void local_barrier(void) {
    barrier(CLK_LOCAL_MEM_FENCE);
    AFTER_BARRIER;
}

INLINE void global_barrier(void) {
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    AFTER_BARRIER;
}

/* `word`, in a way that keeps PoCL from turning the branch around it into arithmetic. */
INLINE uint opaque(uint word) {
#ifdef POCL_DEVICE_ADDRESS_BITS
    __asm__ volatile("" : "+r"(word));
#endif
    return word;
}

/* A hint that the cache line at `place` is needed soon. PoCL ignores OpenCL's own prefetch. */
INLINE void prefetch_line(global const void *place) {
#ifdef POCL_DEVICE_ADDRESS_BITS
    __builtin_prefetch((global const char *)place);
#endif
}

INLINE void prefetch_next_line(global const void *place) {
    prefetch_line((global const char *)place + 64);
}
#else
#include <stdint.h>
#define CLD_ALIGNED(size) _Alignas(size)
typedef uint8_t cld_u8;
typedef uint32_t cld_u32;
typedef uint64_t cld_u64;
typedef struct cld_float4 {
    float x, y, z, w;
} cld_float4;
#endif

#endif
