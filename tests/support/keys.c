#include "support/keys.h"

#include <math.h>
#include <string.h>

const char *const key_distribution_names[] = {
    "uniform",  "normal", "few-distinct", "all-equal", "sorted", "reversed", "nearly-sorted",
    "extremes", "zipf",   "small-range",  "and-words", "morton", nullptr};
const char *const key_type_names[] = {"u32", "i32", "f32", "u64", "i64", "f64", nullptr};

uint64_t mix_bits(uint64_t bits) {
    for (int round = 0; round < 2; round++)
        bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93;
    return bits ^ bits >> 32;
}

uint64_t next_random(uint64_t *state) {
    return mix_bits(*state += 0x9e3779b97f4a7c15);
}

double next_fraction(uint64_t *state) {
    return (double)(next_random(state) >> 11) * 0x1p-53;
}

size_t key_size(clade_type type) {
    return type >= CLADE_U64 ? 8 : 4;
}

bool key_is_float(clade_type type) {
    return type == CLADE_F32 || type == CLADE_F64;
}

bool key_is_nan(clade_type type, clade_scalar key) {
    return type == CLADE_F32 ? isnan(key.f32) : type == CLADE_F64 && isnan(key.f64);
}

clade_scalar load_key(clade_type type, const void *keys, size_t index) {
    clade_scalar key = {};
    if (key_size(type) == 4)
        memcpy(&key.u32, (const uint32_t *)keys + index, 4);
    else
        memcpy(&key.u64, (const uint64_t *)keys + index, 8);
    return key;
}

/* The key that lies `place` / 2^64 of the way through the type's range. */
static clade_scalar key_at(clade_type type, uint64_t place) {
    double fraction = (double)(place >> 11) * 0x1p-52 - 1;
    if (key_is_float(type))
        return type == CLADE_F32 ? (clade_scalar){.f32 = (float)fraction} : (clade_scalar){.f64 = fraction};
    if (type == CLADE_I32 || type == CLADE_I64)
        place ^= 1ULL << 63;
    return key_size(type) == 4 ? (clade_scalar){.u32 = (uint32_t)(place >> 32)}
                               : (clade_scalar){.u64 = place};
}

static clade_scalar extreme_key(clade_type type, uint64_t random) {
    static const uint32_t narrow[] = {0,          1,          0x3f800000, 0x7f7fffff,
                                      0x7f800000, 0x7f800001, 0x7fc00000, INT32_MAX};
    static const uint64_t wide[] = {0,
                                    1,
                                    0x3ff0000000000000,
                                    0x7fefffffffffffff,
                                    0x7ff0000000000000,
                                    0x7ff0000000000001,
                                    0x7ff8000000000000,
                                    INT64_MAX};
    if (key_size(type) == 4)
        return (clade_scalar){.u32 = narrow[random % 8] | (uint32_t)(random >> 63) << 31};
    return (clade_scalar){.u64 = wide[random % 8] | random >> 63 << 63};
}

static clade_scalar key_of_bits(clade_type type, uint64_t bits) {
    return key_size(type) == 4 ? (clade_scalar){.u32 = (uint32_t)bits} : (clade_scalar){.u64 = bits};
}

clade_scalar key_of_number(clade_type type, int64_t number) {
    return type == CLADE_F32   ? (clade_scalar){.f32 = (float)number}
           : type == CLADE_F64 ? (clade_scalar){.f64 = (double)number}
                               : key_of_bits(type, (uint64_t)number);
}

/* Between -9 and 9. */
static double next_normal(uint64_t *state) {
    double radius = sqrt(-2 * log(1 - next_fraction(state)));
    return radius * cos(6.283185307179586 * next_fraction(state));
}

static uint64_t next_morton_code(uint64_t *state, int bits_per_axis) {
    uint64_t cluster = next_random(state) % 64, code = 0;
    double width = 0.001 + 0.02 * next_fraction(&cluster);
    for (int axis = 0; axis < 3; axis++) {
        double place = 0.2 + 0.6 * next_fraction(&cluster) + width * next_normal(state);
        uint64_t cell = (uint64_t)(place * (1 << bits_per_axis));
        for (int bit = 0; bit < bits_per_axis; bit++)
            code |= (cell >> bit & 1) << (3 * bit + axis);
    }
    return code;
}

static clade_scalar make_key(clade_type type, key_distribution distribution, uint64_t state, size_t index,
                             size_t count) {
    uint64_t random = next_random(&state), stride = UINT64_MAX / count;
    switch (distribution) {
    case KEYS_NORMAL:
        return key_at(type, (uint64_t)((0.5 + next_normal(&state) / 18) * 0x1p64));
    case KEYS_FEW_DISTINCT:
        return key_at(type, mix_bits(random % 16));
    case KEYS_ALL_EQUAL:
        return key_at(type, mix_bits(count));
    case KEYS_SORTED:
        return key_at(type, index * stride);
    case KEYS_REVERSED:
        return key_at(type, (count - 1 - index) * stride);
    case KEYS_NEARLY_SORTED:
        return key_at(type, random % 100 == 0 ? random : index * stride);
    case KEYS_EXTREMES:
        return extreme_key(type, random);
    case KEYS_ZIPF:
        return key_of_number(type, (int64_t)pow((double)count + 1, next_fraction(&state)));
    case KEYS_SMALL_RANGE:
        return key_of_number(type,
                             (int64_t)(random % 1000) - (type == CLADE_U32 || type == CLADE_U64 ? 0 : 500));
    case KEYS_AND_WORDS:
        random &= next_random(&state);
        return key_of_bits(type, random & next_random(&state));
    case KEYS_MORTON:
        return key_of_bits(type, next_morton_code(&state, key_size(type) == 4 ? 10 : 21));
    default:
        return key_at(type, random);
    }
}

void generate_keys(clade_type type, key_distribution distribution, uint64_t seed, void *keys, size_t count) {
#pragma omp parallel for if (count > 1000000)
    for (size_t i = 0; i < count; i++) {
        clade_scalar key = make_key(type, distribution, mix_bits(mix_bits(seed) + i), i, count);
        if (key_size(type) == 4)
            ((uint32_t *)keys)[i] = key.u32;
        else
            ((uint64_t *)keys)[i] = key.u64;
    }
}

#define THREE_WAY(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_floats(double a, double b) {
    if (isnan(a) || isnan(b))
        return THREE_WAY(isnan(a) != 0, isnan(b) != 0);
    return a == b ? THREE_WAY(signbit(b) != 0, signbit(a) != 0) : THREE_WAY(a, b);
}

int compare_keys(clade_type type, clade_scalar a, clade_scalar b) {
    switch (type) {
    case CLADE_U32:
        return THREE_WAY(a.u32, b.u32);
    case CLADE_I32:
        return THREE_WAY(a.i32, b.i32);
    case CLADE_F32:
        return compare_floats(a.f32, b.f32);
    case CLADE_U64:
        return THREE_WAY(a.u64, b.u64);
    case CLADE_I64:
        return THREE_WAY(a.i64, b.i64);
    default:
        return compare_floats(a.f64, b.f64);
    }
}

static bool is_at_most(clade_type type, clade_scalar a, clade_scalar b) {
    return type == CLADE_F32   ? a.f32 <= b.f32
           : type == CLADE_F64 ? a.f64 <= b.f64
                               : compare_keys(type, a, b) <= 0;
}

bool key_satisfies(clade_type type, clade_scalar key, clade_comparison comparison, clade_scalar operand,
                   clade_scalar upper) {
    bool at_most = is_at_most(type, key, operand), at_least = is_at_most(type, operand, key);
    switch (comparison) {
    case CLADE_EQUAL:
        return at_most && at_least;
    case CLADE_NOT_EQUAL:
        return !(at_most && at_least);
    case CLADE_LESS:
        return at_most && !at_least;
    case CLADE_LESS_EQUAL:
        return at_most;
    case CLADE_GREATER:
        return at_least && !at_most;
    case CLADE_GREATER_EQUAL:
        return at_least;
    default:
        return at_least && is_at_most(type, key, upper);
    }
}
