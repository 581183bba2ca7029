/* A kernel with its layout. */
#ifndef CLADE_RUNTIME_PIPELINE_H
#define CLADE_RUNTIME_PIPELINE_H

#include "runtime/object.h"
#include "runtime/offset_entry.h"
#include "runtime/signature.h"

struct clade_pipeline {
    cld_object object;
    cl_kernel kernel;
    cl_kernel indirect_kernel;     /* of a COMPUTE kernel */
    cld_offset_entry offset_entry; /* of an ordinary one */
    const clade_device_info *limits;
    clade_pipeline_info info;
    cld_signature signature;
    size_t least_inline_size, most_inline_size; /* without and with the padding at the end */
    clade_binding_layout bindings[CLADE_MAX_BINDINGS];
};

#endif
