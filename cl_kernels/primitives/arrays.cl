/* The parameters that the kernels of all primitives but the sorts take. Arrays that a call lacks are null.
 * Takes INPUT_TYPE, KEYS_TYPE, VALUES_TYPE, OUTPUT_TYPE and SECOND_OUTPUT_TYPE, which only move bits. */
#ifndef CLADE_KERNELS_PRIMITIVES_ARRAYS_CL
#define CLADE_KERNELS_PRIMITIVES_ARRAYS_CL

#include "lib/atomics.cl"
#include "lib/lanes.cl"
#include "primitives/params.h"

#define TILE (WORKGROUP_SIZE * ITEMS)

typedef INPUT_TYPE input_t;
typedef KEYS_TYPE keys_t;
typedef VALUES_TYPE values_t;
typedef OUTPUT_TYPE output_t;
typedef SECOND_OUTPUT_TYPE second_output_t;

typedef struct call_arrays {
    global const input_t *input;
    global const keys_t *keys; /* or a mask, indices, edges: what goes with the input */
    global const values_t *values;
    global output_t *output;
    global second_output_t *second_output;
    global uint *count, *sums, *scratch, *faults;
    uint length, keys_length;
} call_arrays;

#define ARRAY_PARAMETERS                                                                                     \
    global const input_t *input, global const keys_t *keys, global const values_t *values,                   \
        global output_t *output, global second_output_t *second_output, global uint *count,                  \
        global uint *sums, global uint *scratch, global uint *faults, global const uint *live,               \
        global const uint *keys_live

#define OPEN_ARRAYS(name, places)                                                                            \
    report_overflow((places).input, live, faults);                                                           \
    report_overflow((places).keys, keys_live, faults);                                                       \
    const call_arrays name = {input + (places).input.first,                                                  \
                              keys + (places).keys.first,                                                    \
                              values + (places).values,                                                      \
                              output + (places).output,                                                      \
                              second_output + (places).second_output,                                        \
                              count + (places).count,                                                        \
                              sums,                                                                          \
                              scratch,                                                                       \
                              faults,                                                                        \
                              live_count((places).input, live),                                              \
                              live_count((places).keys, keys_live)}

/* The same bits as another type. */
#define REINTERPRET(to, from, value)                                                                         \
    ((union {                                                                                                \
        from given;                                                                                          \
        to wanted;                                                                                           \
    }){value})                                                                                               \
        .wanted

/* A record's key is its first field and its value is in the middle. A scalar is its own key. */
#define FIELD_OF(bits, element, is_value)                                                                    \
    ((union {                                                                                                \
        input_t whole;                                                                                       \
        bits fields[sizeof(input_t) / sizeof(bits)];                                                         \
    }){element})                                                                                             \
        .fields[(is_value) ? sizeof(input_t) / sizeof(bits) / 2 : 0]

#endif
