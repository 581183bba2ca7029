/* Lets one header declare a struct for both host and kernels. Such structs have no implicit padding. */
#ifndef CLADE_KERNELS_SHARED_H
#define CLADE_KERNELS_SHARED_H

#ifdef __OPENCL_C_VERSION__
typedef uint cld_u32;
typedef ulong cld_u64;
typedef float4 cld_float4;
#define UNROLL _Pragma("unroll")
#define WORKGROUP_KERNEL(size) kernel __attribute__((reqd_work_group_size(size, 1, 1)))
#else
#include <stdint.h>
typedef uint32_t cld_u32;
typedef uint64_t cld_u64;
typedef struct cld_float4 {
    float x, y, z, w;
} cld_float4;
#endif

#endif
