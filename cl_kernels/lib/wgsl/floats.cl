/* WGSL's functions of floats that OpenCL C lacks, or has with another meaning. */
#ifndef CLADE_KERNELS_WGSL_FLOATS_CL
#define CLADE_KERNELS_WGSL_FLOATS_CL

#include "lib/wgsl/types.cl"

#define wgsl_round rint
#define inverseSqrt rsqrt

#define CLADE_DEFINE_FLOATS(i, u, f, int_n, uint_n, float_n)                                                 \
    INLINE f rem_##f(f a, f b) {                                                                             \
        return a - b * trunc(a / b);                                                                         \
    }                                                                                                        \
    INLINE f clamp_##f(f e, f low, f high) {                                                                 \
        return fmin(fmax(e, low), high);                                                                     \
    }                                                                                                        \
    INLINE f saturate_##f(f e) {                                                                             \
        return clamp_##f(e, 0, 1);                                                                           \
    }                                                                                                        \
    INLINE f fract_##f(f e) {                                                                                \
        return e - floor(e);                                                                                 \
    }                                                                                                        \
    /* OpenCL C leaves these two undefined outside 0 to 1, and for falling edges. */                         \
    INLINE f mix_##f(f a, f b, f part) {                                                                     \
        return a * (1 - part) + b * part;                                                                    \
    }                                                                                                        \
    INLINE f smoothstep_##f(f from, f to, f x) {                                                             \
        f part = saturate_##f((x - from) / (to - from));                                                     \
        return part * part * (3 - 2 * part);                                                                 \
    }                                                                                                        \
    INLINE f reflect_##f(f ray, f normal) {                                                                  \
        return ray - 2 * dot(normal, ray) * normal;                                                          \
    }                                                                                                        \
    INLINE f refract_##f(f ray, f normal, f32 ratio) {                                                       \
        f32 along = dot(normal, ray), rest = 1 - ratio * ratio * (1 - along * along);                        \
        return rest < 0 ? (f)0 : ratio * ray - (ratio * along + sqrt(rest)) * normal;                        \
    }                                                                                                        \
    INLINE f faceForward_##f(f e, f a, f b) {                                                                \
        return dot(a, b) < 0 ? e : -e;                                                                       \
    }

CLADE_FOR_EACH_WIDTH(CLADE_DEFINE_FLOATS)

/* The first element takes the lowest bits. */
#define CLADE_DEFINE_PACKING(name, width, bits, lowest, top, integer)                                        \
    INLINE u32 pack##name(vec##width##f e) {                                                                 \
        union {                                                                                              \
            vec##width##f whole;                                                                             \
            f32 each[width];                                                                                 \
        } scaled = {floor(0.5f + (top) * clamp(e, (f32)(lowest), 1.0f))};                                    \
        u32 word = 0;                                                                                        \
        for (uint i = 0; i < (width); i++)                                                                   \
            word |= ((u32)(i32)scaled.each[i] & ((1U << (bits)) - 1)) << i * (bits);                         \
        return word;                                                                                         \
    }                                                                                                        \
    INLINE vec##width##f unpack##name(u32 word) {                                                            \
        union {                                                                                              \
            vec##width##f whole;                                                                             \
            f32 each[width];                                                                                 \
        } scaled;                                                                                            \
        for (uint i = 0; i < (width); i++)                                                                   \
            scaled.each[i] = (integer)(word >> i * (bits));                                                  \
        return fmax(scaled.whole / (top), (f32)(lowest));                                                    \
    }

CLADE_DEFINE_PACKING(4x8unorm, 4, 8, 0, 255.0f, uchar)
CLADE_DEFINE_PACKING(4x8snorm, 4, 8, -1, 127.0f, char)
CLADE_DEFINE_PACKING(2x16unorm, 2, 16, 0, 65535.0f, ushort)
CLADE_DEFINE_PACKING(2x16snorm, 2, 16, -1, 32767.0f, short)

INLINE u32 pack2x16float(vec2f e) {
    ushort2 halves;
    vstore_half2_rte(e, 0, (half *)&halves);
    return upsample(halves.y, halves.x);
}

INLINE vec2f unpack2x16float(u32 word) {
    ushort2 halves = (ushort2)((ushort)word, (ushort)(word >> 16));
    return vload_half2(0, (half *)&halves);
}

/* Square matrices, by columns. */
#define CLADE_DEFINE_MATRIX(size, name)                                                                      \
    typedef struct name {                                                                                    \
        vec##size##f columns[size];                                                                          \
    } name;                                                                                                  \
    typedef union clade_##name {                                                                             \
        name whole;                                                                                          \
        f32 each[size][sizeof(vec##size##f) / sizeof(f32)];                                                  \
    } clade_##name;                                                                                          \
    INLINE name transpose_##name(name matrix) {                                                              \
        clade_##name from = {matrix}, to = {matrix};                                                         \
        for (uint i = 0; i < (size) * (size); i++)                                                           \
            to.each[i / (size)][i % (size)] = from.each[i % (size)][i / (size)];                             \
        return to.whole;                                                                                     \
    }                                                                                                        \
    INLINE vec##size##f apply_##name(name matrix, vec##size##f vector) {                                     \
        union {                                                                                              \
            vec##size##f whole;                                                                              \
            f32 each[size];                                                                                  \
        } factors = {vector};                                                                                \
        vec##size##f sum = 0;                                                                                \
        for (uint i = 0; i < (size); i++)                                                                    \
            sum += matrix.columns[i] * factors.each[i];                                                      \
        return sum;                                                                                          \
    }                                                                                                        \
    INLINE name mul_##name(name left, name right) {                                                          \
        name product;                                                                                        \
        for (uint i = 0; i < (size); i++)                                                                    \
            product.columns[i] = apply_##name(left, right.columns[i]);                                       \
        return product;                                                                                      \
    }

CLADE_DEFINE_MATRIX(2, mat2x2f)
CLADE_DEFINE_MATRIX(3, mat3x3f)
CLADE_DEFINE_MATRIX(4, mat4x4f)

#endif
