/* A program, with what it takes to compile variants of it. */
#ifndef CLADE_RUNTIME_MODULE_H
#define CLADE_RUNTIME_MODULE_H

#include "runtime/object.h"
#include "runtime/program.h"

struct clade_module {
    cld_object object;
    cld_program program;
    struct cld_kept_pipeline *pipelines;
    const char *source; /* follows the preamble */
    char preamble[];
};

/* Compiles `source` behind `preamble`, whole lines that do not count in the build log's line numbers. */
clade_status cld_module_compile(cld_context *context, const char *label, const char *preamble,
                                const char *source, clade_module **module);

/* The pipeline for `desc`, which has no layout of its own, made on first use. Its module owns it. */
clade_status cld_module_pipeline(clade_device *device, const clade_pipeline_desc *desc,
                                 clade_pipeline **pipeline);

#endif
