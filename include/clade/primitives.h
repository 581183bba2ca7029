/* Data-parallel primitives over host and device arrays.
 *
 * Device arrays work with any recorder. Host arrays need the immediate recorder, and hold their result on
 * return. Arguments are checked before anything runs, and a refused call changes nothing. An array that is
 * written may not overlap another argument unless stated. Outputs may be longer than needed: elements past
 * the result keep their values. */
#ifndef CLADE_PRIMITIVES_H
#define CLADE_PRIMITIVES_H

#include <clade/runtime.h>

CLADE_BEGIN_DECLARATIONS

/* ---- Arrays ---- */

#define CLADE_MAX_COUNT UINT32_MAX
#define CLADE_MAX_STRUCT_SIZE 1024

typedef enum clade_type {
    CLADE_NONE, /* an optional array that is left out */
    CLADE_U32,
    CLADE_I32,
    CLADE_F32,
    CLADE_U64,
    CLADE_I64,
    CLADE_F64,
    CLADE_STRUCT, /* of struct_size bytes */
} clade_type;

typedef struct clade_array {
    clade_type type;
    /* Unless CLADE_NONE, each element is a record { type key; value_type value; } of twice the size of its
     * larger field. */
    clade_type value_type;
    void *host;           /* the elements, or */
    clade_buffer *buffer; /* their buffer and */
    size_t first;         /* the index of the first one in it */
    size_t count;
    /* If set, only the first min(count, ((uint32_t *)live_buffer)[live_index]) elements take part. The word
     * is read on the device when the work runs. Values, masks and outputs follow the input's live count. */
    clade_buffer *live_buffer;
    size_t live_index;
    size_t struct_size;
} clade_array;

/* `data` is written only where the array is an output or is sorted. */
CLADE_API clade_array clade_host_array(clade_type type, const void *data, size_t count);
CLADE_API clade_array clade_device_array(clade_type type, clade_buffer *buffer, size_t first, size_t count);

/* `array` with key/value records for elements; its type becomes the key's. */
CLADE_API clade_array clade_with_value_field(clade_array array, clade_type value_type);

/* `array`, whose type is CLADE_STRUCT, with elements of `size` bytes. */
CLADE_API clade_array clade_with_struct_size(clade_array array, size_t size);

/* `array` with its live count in uint32_t number `index` of `buffer`. */
CLADE_API clade_array clade_with_live_count(clade_array array, clade_buffer *buffer, size_t index);

/* Bytes in one element; 0 if the array has no valid type. */
CLADE_API size_t clade_element_size(clade_array array);

/* Your own OpenCL C. It is compiled on first use, and kept for as long as the device. */
typedef struct clade_expression {
    const char *code; /* such as "a.depth < b.depth" */
    /* The OpenCL C type of an element, of the same size. Optional except for CLADE_STRUCT: scalars have their
     * own type, and records the fields `key` and `value`. */
    const char *type;
    const char *declarations; /* optional: types and functions that the other two use */
} clade_expression;

/* ---- Sort and merge ----
 * Floats order as -inf, ..., -0, +0, ..., +inf, then NaNs, and keep their bits. Records order by key. */

typedef enum clade_sort_algorithm {
    CLADE_SORT_AUTO,
    CLADE_SORT_MERGE,
    CLADE_SORT_RADIX,
} clade_sort_algorithm;

typedef struct clade_sort_desc {
    clade_array keys;
    clade_array values; /* optional: 4- or 8-byte elements that move with their keys */
    bool descending;
    clade_sort_algorithm algorithm;
    /* Optional, in place of values, CLADE_U32: receives the position that each sorted key came from. */
    clade_array indices;
    /* Optional, CLADE_U32, never decreasing: each range from one offset to the next is sorted by itself, and
     * keys outside them stay. Offsets on the device are cut to the keys' length; if one decreases, no key
     * moves. */
    clade_array segments;
    /* Optional: only these bits count, of an unsigned key or of the unsigned integer that has a key's order.
     * A bit_count of 0 takes all from first_bit up. */
    uint32_t first_bit, bit_count;
    /* Optional: whether element `a` goes before element `b`. It must be a strict weak order. */
    clade_expression before;
} clade_sort_desc;

/* Sorts in place. Equal keys keep the order of their values, in both directions. */
CLADE_API clade_status clade_sort(clade_recorder *recorder, const clade_sort_desc *desc);

/* The bytes of device memory that this sort takes beside its arrays. Nothing is allocated or compiled, and
 * device arrays need no buffer yet. */
CLADE_API clade_status clade_sort_scratch_size(clade_device *device, const clade_sort_desc *desc,
                                               size_t *size);

typedef struct clade_merge_desc {
    clade_array a, b;               /* each already sorted */
    clade_array a_values, b_values; /* optional, together with output_values */
    clade_array output, output_values;
    bool descending;
    clade_expression before; /* optional, as for a sort */
} clade_merge_desc;

/* Merges two sorted arrays. Among equal keys, those of `a` come first. */
CLADE_API clade_status clade_merge(clade_recorder *recorder, const clade_merge_desc *desc);

/* ---- Predicate mask ---- */

typedef enum clade_comparison {
    CLADE_EQUAL,
    CLADE_NOT_EQUAL,
    CLADE_LESS,
    CLADE_LESS_EQUAL,
    CLADE_GREATER,
    CLADE_GREATER_EQUAL,
    CLADE_BETWEEN, /* operand <= x && x <= upper */
} clade_comparison;

typedef enum clade_field {
    CLADE_FIELD_KEY, /* or the element itself, if it is no record */
    CLADE_FIELD_VALUE,
} clade_field;

/* Set the member that has the type of the compared field. */
typedef union clade_scalar {
    uint64_t u64;
    int64_t i64;
    double f64;
    uint32_t u32;
    int32_t i32;
    float f32;
} clade_scalar;

typedef struct clade_mask_desc {
    clade_array input;
    clade_array mask; /* CLADE_U32: 1 where `x comparison operand` holds, else 0 */
    clade_field field;
    clade_comparison comparison;
    clade_scalar operand;
    clade_scalar upper;
} clade_mask_desc;

/* Floats compare as in C: -0 equals +0, and only CLADE_NOT_EQUAL holds for a NaN. */
CLADE_API clade_status clade_mask(clade_recorder *recorder, const clade_mask_desc *desc);

/* ---- Scan and compaction ---- */

typedef struct clade_scan_desc {
    clade_array input;
    clade_array output; /* of the input's type; may be the input itself */
    bool inclusive;     /* false: output[i] sums the elements before i */
} clade_scan_desc;

/* Prefix sums. Integers wrap around. */
CLADE_API clade_status clade_scan(clade_recorder *recorder, const clade_scan_desc *desc);

typedef struct clade_compact_desc {
    clade_array input;
    clade_array mask;   /* CLADE_U32: not 0 keeps the element */
    clade_array output; /* of the input's type, and at least as long */
    clade_array count;  /* one CLADE_U32: how many were kept */
} clade_compact_desc;

/* Copies the kept elements, in order, to the front of the output. */
CLADE_API clade_status clade_compact(clade_recorder *recorder, const clade_compact_desc *desc);

CLADE_END_DECLARATIONS

#endif
