#ifndef CLADE_RUNTIME_PIPELINE_H
#define CLADE_RUNTIME_PIPELINE_H

#include "runtime/object.h"

struct clade_pipeline {
    cld_object object;
    cl_kernel kernel;
    size_t workgroup_size[3];
    size_t inline_size;
    size_t binding_count;
    clade_binding_layout bindings[]; /* by kernel parameter */
};

const char *cld_binding_kind_name(clade_binding_kind kind);

#endif
