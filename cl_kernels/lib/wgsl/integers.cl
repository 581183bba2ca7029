/* WGSL's integers: they wrap around, and every operation has a result. */
#ifndef CLADE_KERNELS_WGSL_INTEGERS_CL
#define CLADE_KERNELS_WGSL_INTEGERS_CL

#include "lib/wgsl/types.cl"

/* What is the same for both signs. */
#define CLADE_DEFINE_EITHER_SIGN(name, type, unsigned_type, is_signed)                                       \
    INLINE type clade_divisor_##name(type a, type b) {                                                       \
        type overflows = is_signed ? as_##type((a == (type)INT_MIN) & (b == (type)(-1))) : (type)0;          \
        return ((b == 0) | (overflows != 0)) ? (type)1 : b;                                                  \
    }                                                                                                        \
    INLINE type div_##name(type a, type b) {                                                                 \
        return a / clade_divisor_##name(a, b);                                                               \
    }                                                                                                        \
    INLINE type rem_##name(type a, type b) {                                                                 \
        return a % clade_divisor_##name(a, b);                                                               \
    }                                                                                                        \
    INLINE type clamp_##name(type e, type low, type high) {                                                  \
        return min(max(e, low), high);                                                                       \
    }                                                                                                        \
    INLINE type countTrailingZeros_##name(type e) {                                                          \
        unsigned_type bits = as_##unsigned_type(e);                                                          \
        return as_##type(popcount(~bits & (bits - 1)));                                                      \
    }                                                                                                        \
    INLINE type firstTrailingBit_##name(type e) {                                                            \
        return e == 0 ? (type)(-1) : countTrailingZeros_##name(e);                                           \
    }                                                                                                        \
    INLINE type firstLeadingBit_##name(type e) {                                                             \
        return 31 - clz(is_signed ? e ^ e >> 31 : e);                                                        \
    }                                                                                                        \
    INLINE type reverseBits_##name(type e) {                                                                 \
        unsigned_type bits = as_##unsigned_type(e);                                                          \
        for (uint gap = 16, mask = 0xffff; gap > 0; gap /= 2, mask ^= mask << gap)                           \
            bits = (bits >> gap & mask) | (bits & mask) << gap;                                              \
        return as_##type(bits);                                                                              \
    }                                                                                                        \
    INLINE type extractBits_##name(type e, u32 offset, u32 count) {                                          \
        count = min(count, sub_sat(32U, offset));                                                            \
        return count == 0 ? (type)0                                                                          \
                          : as_##type(as_##unsigned_type(e) << (32 - count - offset)) >> (32 - count);       \
    }                                                                                                        \
    INLINE type insertBits_##name(type e, type bits, u32 offset, u32 count) {                                \
        u32 mask = (u32)((1UL << min(count, sub_sat(32U, offset))) - 1) << offset;                           \
        return as_##type(                                                                                    \
            bitselect(as_##unsigned_type(e), as_##unsigned_type(bits) << offset, (unsigned_type)mask));      \
    }

/* Signed overflow is undefined in OpenCL C, and its abs gives an unsigned result. */
#define CLADE_DEFINE_INTEGERS(i, u, f, int_n, uint_n, float_n)                                               \
    CLADE_DEFINE_EITHER_SIGN(i, int_n, uint_n, 1)                                                            \
    CLADE_DEFINE_EITHER_SIGN(u, uint_n, uint_n, 0)                                                           \
    INLINE i add_##i(i a, i b) {                                                                             \
        return as_##int_n(as_##uint_n(a) + as_##uint_n(b));                                                  \
    }                                                                                                        \
    INLINE i sub_##i(i a, i b) {                                                                             \
        return as_##int_n(as_##uint_n(a) - as_##uint_n(b));                                                  \
    }                                                                                                        \
    INLINE i mul_##i(i a, i b) {                                                                             \
        return as_##int_n(as_##uint_n(a) * as_##uint_n(b));                                                  \
    }                                                                                                        \
    INLINE i abs_##i(i e) {                                                                                  \
        return max(e, sub_##i(0, e));                                                                        \
    }                                                                                                        \
    INLINE i sign_##i(i e) {                                                                                 \
        return clamp(e, -1, 1);                                                                              \
    }                                                                                                        \
    /* The bounds are the highest floats that fit. */                                                        \
    INLINE i to_##i(f e) {                                                                                   \
        return convert_##int_n##_sat(fmin(e, 2147483520.0f));                                                \
    }                                                                                                        \
    INLINE u to_##u(f e) {                                                                                   \
        return convert_##uint_n##_sat(fmin(e, 4294967040.0f));                                               \
    }

CLADE_FOR_EACH_WIDTH(CLADE_DEFINE_INTEGERS)

#define countLeadingZeros clz
#define countOneBits popcount

#define atomicLoad(pointer) atomic_or(pointer, 0)
#define atomicStore(pointer, value) ((void)atomic_xchg(pointer, value))

#endif
