/* Seeded keys of every type and the plain order on them, for the tests and the benchmarks. */
#ifndef CLADE_SUPPORT_KEYS_H
#define CLADE_SUPPORT_KEYS_H

#include <clade/primitives.h>

typedef enum key_distribution {
    KEYS_UNIFORM, /* floats: from -1 to 1 */
    KEYS_NORMAL,
    KEYS_FEW_DISTINCT,
    KEYS_ALL_EQUAL,
    KEYS_SORTED,
    KEYS_REVERSED,
    KEYS_NEARLY_SORTED,
    KEYS_EXTREMES,    /* the ends of the range, both zeros, denormals, infinities and NaNs */
    KEYS_ZIPF,        /* the whole number k as often as 1 / k, up to the count */
    KEYS_SMALL_RANGE, /* a thousand whole numbers around 0 */
    KEYS_AND_WORDS,   /* each bit is set one time in eight */
    KEYS_MORTON,      /* codes of points in 64 clusters of different widths */
    KEY_DISTRIBUTIONS,
} key_distribution;

/* Both end with NULL. The first type is CLADE_U32. */
extern const char *const key_distribution_names[KEY_DISTRIBUTIONS + 1];
extern const char *const key_type_names[CLADE_F64 + 1];

uint64_t mix_bits(uint64_t bits);
uint64_t next_random(uint64_t *state);

/* From 0 up to 1. */
double next_fraction(uint64_t *state);

size_t key_size(clade_type type);
bool key_is_float(clade_type type);
bool key_is_nan(clade_type type, clade_scalar key);
clade_scalar key_of_number(clade_type type, int64_t number);
clade_scalar load_key(clade_type type, const void *keys, size_t index);
void generate_keys(clade_type type, key_distribution distribution, uint64_t seed, void *keys, size_t count);

/* Negative, 0 or positive, in the order that clade_sort promises. */
int compare_keys(clade_type type, clade_scalar a, clade_scalar b);

/* C's own operators. */
bool key_satisfies(clade_type type, clade_scalar key, clade_comparison comparison, clade_scalar operand,
                   clade_scalar upper);

#endif
