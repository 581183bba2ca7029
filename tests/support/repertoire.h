/* Every primitive behind one signature, for tests that treat them all alike. */
#ifndef CLADE_SUPPORT_REPERTOIRE_H
#define CLADE_SUPPORT_REPERTOIRE_H

#include <clade/clade.h>

/* All are CLADE_U32 and equally long, except that `count` has one element. */
typedef struct call_arrays {
    clade_array input;
    clade_array ranks;          /* as write_ranks gives them */
    clade_array output, second; /* every call writes the first; sorts take them as keys and values */
    clade_array count;
} call_arrays;

typedef struct primitive_call {
    const char *name;
    clade_status (*record)(clade_recorder *recorder, call_arrays arrays);
    bool needs_finite_floats; /* as the bits of its input */
} primitive_call;

extern const primitive_call repertoire[];
extern const size_t repertoire_size;

/* Short runs that rise, and so serve as sorted keys, indices and offsets. */
void write_ranks(uint32_t *ranks, size_t count);

#endif
