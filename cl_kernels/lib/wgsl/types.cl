/* WGSL's types, with its sizes and alignments. */
#ifndef CLADE_KERNELS_WGSL_TYPES_CL
#define CLADE_KERNELS_WGSL_TYPES_CL

#include "lib/shared.h"

typedef int i32;
typedef uint u32;
typedef float f32;

/* In a struct, WGSL puts a scalar into the gap after a vec3, which OpenCL C's vectors keep for themselves. So
 * a member is declared as MEMBER(vec3f, name), and goes through load_vec3f and pack_vec3f. */
#define MEMBER(type, name) packed_##type name __attribute__((aligned(16)))

#define CLADE_DEFINE_VECTORS(letter, scalar)                                                                 \
    typedef scalar##2 vec2##letter;                                                                          \
    typedef scalar##3 vec3##letter;                                                                          \
    typedef scalar##4 vec4##letter;                                                                          \
    typedef struct packed_vec3##letter {                                                                     \
        scalar x, y, z;                                                                                      \
    } packed_vec3##letter;                                                                                   \
    INLINE vec3##letter load_vec3##letter(packed_vec3##letter member) {                                      \
        return (vec3##letter)(member.x, member.y, member.z);                                                 \
    }                                                                                                        \
    INLINE packed_vec3##letter pack_vec3##letter(vec3##letter vector) {                                      \
        return (packed_vec3##letter){vector.x, vector.y, vector.z};                                          \
    }

CLADE_DEFINE_VECTORS(i, int)
CLADE_DEFINE_VECTORS(u, uint)
CLADE_DEFINE_VECTORS(f, float)

/* Expands `define` for the three scalars and each width of their vectors. OpenCL C has no overloading, so the
 * name of a function ends in its type. */
#define CLADE_FOR_EACH_WIDTH(define)                                                                         \
    define(i32, u32, f32, int, uint, float) define(vec2i, vec2u, vec2f, int2, uint2, float2)                 \
        define(vec3i, vec3u, vec3f, int3, uint3, float3) define(vec4i, vec4u, vec4f, int4, uint4, float4)

/* OpenCL C's select goes by the top bit of a vector's elements. */
#define wgsl_select(if_false, if_true, condition) ((condition) != 0 ? (if_true) : (if_false))

#endif
