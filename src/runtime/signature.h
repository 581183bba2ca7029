/* What a kernel takes. */
#ifndef CLADE_RUNTIME_SIGNATURE_H
#define CLADE_RUNTIME_SIGNATURE_H

#include "runtime/program.h"

enum {
    CLD_MAX_PARAMETERS = CLADE_MAX_BINDINGS + 32
};

typedef struct cld_parameter {
    int kind; /* a clade_binding_kind, or CLD_BY_VALUE */
    uint32_t group, binding;
    size_t size;      /* of a value, or of one element of a binding; 0: unknown */
    size_t alignment; /* of a value */
    size_t place;     /* of a value in the inline data, or of a binding in the layout */
} cld_parameter;

typedef struct cld_signature {
    bool is_annotated; /* a COMPUTE kernel; each of its bindings is two arguments */
    size_t count;
    cld_parameter parameters[CLD_MAX_PARAMETERS];
    uint32_t workgroup_size[3]; /* zeros if the kernel does not say */
    uint32_t local_size;        /* bytes that a COMPUTE kernel declares */
} cld_signature;

/* Fills all but the places. `kernel` is `entry` of `program`. */
clade_status cld_read_signature(const cld_context *context, const cld_program *program, const char *entry,
                                cl_kernel kernel, cld_signature *signature);

const char *cld_parameter_kind_name(int kind);

#endif
