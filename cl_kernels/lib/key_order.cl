/* Maps the bits of any scalar to an unsigned integer with the same order. Floats need no float hardware, and
 * no device's handling of denormals or NaNs can change a result.
 * Takes KEY_BITS (32 or 64), KEY_IS_SIGNED and KEY_IS_FLOAT. */
#ifndef CLADE_KERNELS_KEY_ORDER_CL
#define CLADE_KERNELS_KEY_ORDER_CL

#if KEY_BITS == 32
typedef uint key_bits;
#define KEY_INFINITY 0x7f800000U
#else
typedef ulong key_bits;
#define KEY_INFINITY 0x7ff0000000000000UL
#endif
#define KEY_SIGN ((key_bits)1 << (KEY_BITS - 1))

static bool key_is_nan(key_bits key) {
    return KEY_IS_FLOAT && (key & ~KEY_SIGN) > KEY_INFINITY;
}

/* All NaNs share the top rank, and -0 is below +0. */
static key_bits key_rank(key_bits key) {
    key_bits flip = KEY_IS_SIGNED ? KEY_SIGN : 0;
    if (KEY_IS_FLOAT)
        flip |= 0 - (key >> (KEY_BITS - 1));
    return key_is_nan(key) ? ~(key_bits)0 : key ^ flip;
}

#endif
