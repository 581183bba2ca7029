/* Maps the bits of any scalar to an unsigned integer with the same order. Floats need no float hardware, and
 * no device's handling of denormals or NaNs can change a result. */
#ifndef CLADE_KERNELS_KEY_ORDER_CL
#define CLADE_KERNELS_KEY_ORDER_CL

#include "lib/shared.h"

#define SIGN_OF(bits) ((bits)1 << (8 * sizeof(bits) - 1))
#define INFINITY_OF(bits) ((bits)(sizeof(bits) == 4 ? 0x7f800000UL : 0x7ff0000000000000UL))
#define FRACTION_OF(bits) (~(SIGN_OF(bits) | INFINITY_OF(bits)))

/* Takes NAME_TYPE (uint or ulong), NAME_IS_SIGNED and NAME_IS_FLOAT. Defines the type name_bits, and:
 * - name_rank: all NaNs share the top rank, and -0 is below +0. name_of_rank undoes it.
 * - name_are_same: whether two have one rank.
 * - name_encode: the same order, but one to one. -inf is 0, and the negative NaNs wrap around to the top.
 * - name_decode undoes that. */
#define DEFINE_ORDER(name, NAME)                                                                             \
    typedef NAME##_TYPE name##_bits;                                                                         \
    INLINE bool name##_is_nan(name##_bits bits) {                                                            \
        return NAME##_IS_FLOAT && (bits & ~SIGN_OF(name##_bits)) > INFINITY_OF(name##_bits);                 \
    }                                                                                                        \
    INLINE bool name##_are_same(name##_bits a, name##_bits b) {                                              \
        return (a == b) | name##_is_nan(min(a & ~SIGN_OF(name##_bits), b & ~SIGN_OF(name##_bits)));          \
    }                                                                                                        \
    INLINE name##_bits name##_flip(name##_bits bits) {                                                       \
        return (NAME##_IS_SIGNED ? SIGN_OF(name##_bits) : 0) |                                               \
               (NAME##_IS_FLOAT ? 0 - bits / SIGN_OF(name##_bits) : 0);                                      \
    }                                                                                                        \
    INLINE name##_bits name##_rank(name##_bits bits) {                                                       \
        return name##_is_nan(bits) ? ~(name##_bits)0 : bits ^ name##_flip(bits);                             \
    }                                                                                                        \
    INLINE name##_bits name##_of_rank(name##_bits rank) {                                                    \
        return rank ^ name##_flip(~rank);                                                                    \
    }                                                                                                        \
    INLINE name##_bits name##_encode(name##_bits bits) {                                                     \
        return (bits ^ name##_flip(bits)) - (NAME##_IS_FLOAT ? FRACTION_OF(name##_bits) : 0);                \
    }                                                                                                        \
    INLINE name##_bits name##_decode(name##_bits code) {                                                     \
        return name##_of_rank(code + (NAME##_IS_FLOAT ? FRACTION_OF(name##_bits) : 0));                      \
    }

#ifdef KEY_TYPE
DEFINE_ORDER(key, KEY)

/* As C compares them, the zeros are one value: these are the first and last code that equal `key`. */
INLINE key_bits first_equal_code(key_bits key) {
    return key_encode(KEY_IS_FLOAT ? key | (key == 0 ? SIGN_OF(key_bits) : 0) : key);
}

INLINE key_bits last_equal_code(key_bits key) {
    return key_encode(KEY_IS_FLOAT ? (key == SIGN_OF(key_bits) ? 0 : key) : key);
}
#endif

#endif
