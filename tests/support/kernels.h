/* Runtime objects that last until the test ends. */
#ifndef CLADE_SUPPORT_KERNELS_H
#define CLADE_SUPPORT_KERNELS_H

#include "support/harness.h"

clade_module *test_module(clade_module_desc desc);
clade_pipeline *test_pipeline(clade_pipeline_desc desc);
clade_bind_group *test_group(clade_pipeline *pipeline, uint32_t group, const clade_binding *bindings,
                             size_t count);

#endif
