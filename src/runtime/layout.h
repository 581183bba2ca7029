/* Where a pipeline's kernel finds its bindings and its inline data. */
#ifndef CLADE_RUNTIME_LAYOUT_H
#define CLADE_RUNTIME_LAYOUT_H

#include "runtime/pipeline.h"

/* Derives or checks the layout, and sets the places in the pipeline's signature. */
clade_status cld_lay_out(clade_pipeline *pipeline, const clade_pipeline_desc *desc);

/* The index in the layout, or its binding_count if there is no such binding. */
size_t cld_find_binding(const clade_pipeline *pipeline, uint32_t group, uint32_t binding);

/* Puts the place in front of the message of a failure. */
clade_status cld_locate(clade_status status, const clade_pipeline *pipeline, uint32_t group,
                        uint32_t binding);

#endif
