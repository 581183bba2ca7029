/* Maps the bits of any scalar to an unsigned integer with the same order. Floats need no float hardware, and
 * no device's handling of denormals or NaNs can change a result.
 * Takes KEY_BITS (32 or 64), KEY_IS_SIGNED and KEY_IS_FLOAT. */
#ifndef CLADE_KERNELS_KEY_ORDER_CL
#define CLADE_KERNELS_KEY_ORDER_CL

#include "lib/shared.h"

#if KEY_BITS == 32
typedef uint key_bits;
#define KEY_INFINITY 0x7f800000U
#else
typedef ulong key_bits;
#define KEY_INFINITY 0x7ff0000000000000UL
#endif
#define KEY_SIGN ((key_bits)1 << (KEY_BITS - 1))
#define KEY_NEGATIVE_NANS (KEY_IS_FLOAT ? ~(KEY_SIGN | KEY_INFINITY) : 0)

INLINE bool key_is_nan(key_bits key) {
    return KEY_IS_FLOAT && (key & ~KEY_SIGN) > KEY_INFINITY;
}

INLINE key_bits key_flip(key_bits sign_source) {
    return (KEY_IS_SIGNED ? KEY_SIGN : 0) | (KEY_IS_FLOAT ? 0 - (sign_source >> (KEY_BITS - 1)) : 0);
}

/* All NaNs share the top rank, and -0 is below +0. */
INLINE key_bits key_rank(key_bits key) {
    return key_is_nan(key) ? ~(key_bits)0 : key ^ key_flip(key);
}

/* The same order, but one to one: the negative NaNs wrap around to the top, and each NaN has its own place.
 */
INLINE key_bits key_encode(key_bits key) {
    return (key ^ key_flip(key)) - KEY_NEGATIVE_NANS;
}

INLINE key_bits key_decode(key_bits code) {
    code += KEY_NEGATIVE_NANS;
    return code ^ key_flip(~code);
}

#endif
