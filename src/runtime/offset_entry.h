/* NVIDIA's driver crashes when it frees one of two sub-buffers that overlap. So there, an ordinary kernel
 * that is bound to parts of buffers is called by a second one, which takes an offset after each global
 * pointer. OpenCL leaves local memory in a called kernel to the driver, and NVIDIA's allows it. */
#ifndef CLADE_RUNTIME_OFFSET_ENTRY_H
#define CLADE_RUNTIME_OFFSET_ENTRY_H

#include "runtime/program.h"
#include "runtime/text.h"

typedef struct cld_offset_entry {
    cld_text preamble, source; /* empty where sub-buffers serve */
    cl_kernel kernel;          /* compiled on first use */
} cld_offset_entry;

/* Keeps what it takes to compile the pipeline's entry, if it may need one. The pipeline's own kernel is
 * `name` in `program`, which was built from `preamble` and `source`. */
clade_status cld_offset_entry_write(clade_pipeline *pipeline, const cld_program *program, const char *name,
                                    const char *preamble, const char *source);

clade_status cld_offset_entry_compile(clade_pipeline *pipeline);

void cld_offset_entry_release(cld_offset_entry *entry);

#endif
