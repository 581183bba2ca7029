/* The text that the compiler gets. */
#ifndef CLADE_RUNTIME_SOURCE_H
#define CLADE_RUNTIME_SOURCE_H

#include "runtime/text.h"

#include <clade/runtime.h>

typedef struct cld_source {
    cld_text text;       /* the owner frees its chars */
    long hidden_lines;   /* before the first of the caller's source */
    bool includes_files; /* that only the driver sees */
} cld_source;

/* `preamble` is whole lines. clade's own kernels come from CLADE_KERNEL_DIR, if that is set. */
clade_status cld_assemble_source(const char *preamble, const char *source, cld_source *whole);

/* Adds the lines that set each define. `role` is what messages call one. */
clade_status cld_write_defines(cld_text *preamble, const char *role, const clade_define *defines,
                               size_t count);

/* Whether it names files that only the driver reads. */
bool cld_source_includes_files(const char *source);

/* Whether it is one of clade's embedded kernels. */
bool cld_source_is_own(const char *source);

/* Whether `name` stands in `source` as a whole word. */
bool cld_source_names(const char *source, const char *name);

/* Compilers accept one only at the very start, where a preamble is. */
const char *cld_skip_byte_order_mark(const char *source);

#endif
