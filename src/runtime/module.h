#ifndef CLADE_RUNTIME_MODULE_H
#define CLADE_RUNTIME_MODULE_H

#include "runtime/object.h"

struct clade_module {
    cld_object object;
    cl_program program;
};

/* Compiles `source` behind `preamble`, whole lines that do not count in the build log's line numbers. */
clade_status cld_module_compile(cld_context *context, const char *label, const char *preamble,
                                const char *source, clade_module **module);

/* Compilers accept one only at the very start, where a preamble is. */
const char *cld_skip_byte_order_mark(const char *source);

#endif
