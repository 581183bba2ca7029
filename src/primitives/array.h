/* Facts about element types. */
#ifndef CLADE_PRIMITIVES_ARRAY_H
#define CLADE_PRIMITIVES_ARRAY_H

#include <clade/primitives.h>

typedef struct cld_type_info {
    const char *name, *kernel_name;
    size_t size; /* 0 for what is no scalar */
    bool is_signed, is_float;
} cld_type_info;

cld_type_info cld_describe_type(clade_type type);

/* An OpenCL C type that moves 1, 2, 4, 8 or 16 bytes. */
const char *cld_bits_type(size_t size);

/* Whether an optional array was given at all, even wrongly. */
bool cld_array_is_given(clade_array array);

/* At least the size of a struct of two members of these sizes, of which the second may be 0. */
uint32_t cld_pair_size(size_t first, size_t second);

uint64_t cld_scalar_bits(clade_type type, clade_scalar scalar);

#endif
