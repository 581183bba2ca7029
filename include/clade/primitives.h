/* Data-parallel primitives over host and device arrays.
 *
 * Device arrays work with any recorder. Host arrays need the immediate recorder, and hold their result on
 * return. Arguments are checked before anything runs, and a refused call changes nothing. An array that is
 * written may not overlap another argument unless stated. Outputs may be longer than needed: elements past
 * the result keep their values.
 *
 * The rules of runtime.h on ownership, errors and threads hold for every function here. A descriptor is read
 * only during the call; a recorded command keeps its buffers alive. */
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

/* Sorts in place. Equal keys keep the order of their values, in both directions.
 * Host arrays that the device cannot hold at once are sorted in chunks, through a copy in host memory. */
CLADE_API clade_status clade_sort(clade_recorder *recorder, const clade_sort_desc *desc);

/* The bytes of device memory that this sort takes beside its arrays, if it is not cut into chunks. Nothing is
 * allocated or compiled, and device arrays need no buffer yet. */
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

typedef struct clade_top_k_desc {
    clade_array keys;
    clade_array output;                /* its count is k, at most that of the keys */
    clade_array values, output_values; /* optional */
    clade_array indices;               /* optional, in place of values, CLADE_U32: where each came from */
    bool descending;                   /* true: the largest */
} clade_top_k_desc;

/* Writes the first k elements that clade_sort would give, and leaves the keys alone. */
CLADE_API clade_status clade_top_k(clade_recorder *recorder, const clade_top_k_desc *desc);

typedef struct clade_bound_desc {
    clade_array sorted;  /* as clade_sort leaves it */
    clade_array needles; /* of the same type */
    clade_array output;  /* CLADE_U32: how many elements go before each needle */
    bool upper;          /* true: count those that equal it too */
    bool descending;
    clade_expression before; /* optional, as for a sort */
} clade_bound_desc;

/* The lower or upper bound of each needle. */
CLADE_API clade_status clade_bound(clade_recorder *recorder, const clade_bound_desc *desc);

/* ---- Masks and selection ---- */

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

/* `x comparison operand`. Floats compare as in C: -0 equals +0, and only CLADE_NOT_EQUAL holds for a NaN. */
typedef struct clade_predicate {
    clade_field field;
    clade_comparison comparison;
    clade_scalar operand;
    clade_scalar upper;
    /* Optional, in place of field and comparison. It sees the element `x`, its `index`, and `operand` and
     * `upper` with their members, which can change without compiling anew. */
    clade_expression test;
} clade_predicate;

typedef struct clade_mask_desc {
    clade_array input;
    clade_array mask; /* CLADE_U32: 1 where the predicate holds, else 0 */
    clade_predicate where;
} clade_mask_desc;

CLADE_API clade_status clade_mask(clade_recorder *recorder, const clade_mask_desc *desc);

/* The next four copy elements to the front of the output, in order. */
typedef struct clade_select_desc {
    clade_array input;
    clade_array output;                /* of the input's type, and at least as long */
    clade_array count;                 /* one CLADE_U32: how many were kept */
    clade_array values, output_values; /* optional: elements of any type that go with the input's */
    /* What decides; set only what the function names. */
    clade_array mask; /* CLADE_U32 */
    clade_predicate where;
    clade_expression equal; /* whether `a` and the `b` after it are the same */
} clade_select_desc;

/* Keeps the elements whose `mask` is not 0. */
CLADE_API clade_status clade_compact(clade_recorder *recorder, const clade_select_desc *desc);

/* Keeps the elements that meet `where`. */
CLADE_API clade_status clade_select(clade_recorder *recorder, const clade_select_desc *desc);

/* Keeps by `mask` if there is one, else by `where`, and puts the other elements after those, in order too. */
CLADE_API clade_status clade_partition(clade_recorder *recorder, const clade_select_desc *desc);

/* Keeps the first of each run of elements that are `equal`, or without that whose keys are equal to a sort.
 */
CLADE_API clade_status clade_unique(clade_recorder *recorder, const clade_select_desc *desc);

/* ---- Scan and reduce ----
 * With keys, each run of keys that are equal to a sort is scanned or reduced by itself. */

/* Integers wrap around. Any NaN is both the minimum and the maximum. Records compare by key, then by value.
 */
typedef enum clade_operation {
    CLADE_SUM, /* the output may have the 64-bit type of a 32-bit input */
    CLADE_MIN,
    CLADE_MAX,
    CLADE_ARGMIN, /* the output is CLADE_U32: the first such index, or UINT32_MAX for no element */
    CLADE_ARGMAX,
} clade_operation;

#define CLADE_MAX_OPERAND_SIZE 128

/* Your own operation, on elements of up to CLADE_MAX_OPERAND_SIZE bytes. It must be associative. */
typedef struct clade_operator {
    clade_expression combine; /* of `a` and the `b` after it */
    const char *identity;     /* OpenCL C too */
} clade_operator;

typedef struct clade_scan_desc {
    clade_array input;
    clade_array output; /* may be the input itself */
    bool inclusive;     /* false: output[i] combines the elements before i */
    clade_array keys;   /* optional */
    clade_operation operation;
    clade_operator custom; /* optional, in place of operation */
} clade_scan_desc;

CLADE_API clade_status clade_scan(clade_recorder *recorder, const clade_scan_desc *desc);

typedef struct clade_reduce_desc {
    clade_array input;
    clade_array output; /* one element, which is the identity for no input; with keys, one for each run */
    clade_operation operation;
    clade_operator custom; /* optional, in place of operation */
    /* Optional, all three or none. The outputs must then be as long as the input. */
    clade_array keys, output_keys;
    clade_array count; /* one CLADE_U32: how many runs there are */
} clade_reduce_desc;

CLADE_API clade_status clade_reduce(clade_recorder *recorder, const clade_reduce_desc *desc);

typedef struct clade_run_length_desc {
    clade_array input;
    clade_array output;  /* the key of each run; at least as long as the input */
    clade_array lengths; /* CLADE_U32, likewise */
    clade_array count;   /* one CLADE_U32: how many runs there are */
} clade_run_length_desc;

CLADE_API clade_status clade_run_length(clade_recorder *recorder, const clade_run_length_desc *desc);

/* ---- Histogram ---- */

#define CLADE_MAX_BINS (1 << 20)

typedef struct clade_histogram_desc {
    clade_array input;
    clade_array counts;        /* CLADE_U32: one for each bin */
    clade_scalar lower, upper; /* bins of equal width, from lower up to upper */
    clade_array edges;         /* optional, in their place: one more than there are bins, never decreasing */
    bool includes_upper;       /* the last bin takes its upper end too */
} clade_histogram_desc;

/* Overwrites the counts. Elements outside the bins, and NaNs, are not counted. */
CLADE_API clade_status clade_histogram(clade_recorder *recorder, const clade_histogram_desc *desc);

/* ---- Gather and scatter ----
 * An index out of range is refused if it is on the host. On the device it is a fault: gather writes zeros for
 * it, and scatter nothing. */

typedef struct clade_permute_desc {
    clade_array input;
    clade_array indices; /* CLADE_U32 */
    clade_array output;
    /* A promise that makes a scatter faster. Without it, the last element bound for a place gets it. */
    bool indices_are_distinct;
} clade_permute_desc;

/* output[i] = input[indices[i]], for each index. */
CLADE_API clade_status clade_gather(clade_recorder *recorder, const clade_permute_desc *desc);

/* output[indices[i]] = input[i], for each element of the input. */
CLADE_API clade_status clade_scatter(clade_recorder *recorder, const clade_permute_desc *desc);

/* ---- Faults ---- */

/* Waits for the device, and fails with CLADE_ERROR_INVALID if since the last call a primitive met something
 * that only the device could see: a live count above its array's count, an index out of range, a segment
 * offset that decreases, or indirect counts past the limits. None of them touches memory outside the arrays.
 */
CLADE_API clade_status clade_check_faults(clade_device *device);

CLADE_END_DECLARATIONS

#endif
