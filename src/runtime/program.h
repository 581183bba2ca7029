/* A built program, from the cache or the compiler. */
#ifndef CLADE_RUNTIME_PROGRAM_H
#define CLADE_RUNTIME_PROGRAM_H

#include "runtime/context.h"

/* What a kernel parameter can be besides a clade_binding_kind. */
enum {
    CLD_BY_VALUE = CLADE_BINDING_UNIFORM + 1,
    CLD_LOCAL_POINTER,
    CLD_IMAGE_OR_SAMPLER,
};

/* As a suffix, gives the type of each parameter that is passed by value, followed by a semicolon. */
#define CLD_VALUE_TYPES " values"

typedef struct cld_program {
    cl_program handle;
    /* For each kernel a line break, its name, a colon and a digit for the kind of each parameter; then a line
     * for CLD_VALUE_TYPES. A program that is built from a binary need not know them. */
    char *signatures;
} cld_program;

/* The caller releases `program`, which starts as zeros, on failure too. */
clade_status cld_program_build(const cld_context *context, const char *label, const char *preamble,
                               const char *source, cld_program *program);
void cld_program_release(cld_program *program);

/* The digits of the kernel named `entry` and then `suffix`, or NULL if there is none. */
const char *cld_program_signature(const cld_program *program, const char *entry, const char *suffix);

clade_status cld_program_kernel(const cld_program *program, const char *entry, const char *suffix,
                                cl_kernel *kernel);

#endif
