/* Runtime objects that last until the test ends. */
#ifndef CLADE_SUPPORT_KERNELS_H
#define CLADE_SUPPORT_KERNELS_H

#include "support/harness.h"

clade_module *test_module(clade_module_desc desc);
clade_pipeline *test_pipeline(clade_pipeline_desc desc);
clade_bind_group *test_group(clade_pipeline *pipeline, uint32_t group, const clade_binding *bindings,
                             size_t count);

#define WGSL "#include <clade/wgsl.cl>\n"
#define BUFFERS(...)                                                                                         \
    .buffers = (clade_buffer *[]){__VA_ARGS__},                                                              \
    .binding_count = sizeof((void *[]){__VA_ARGS__}) / sizeof(void *)
#define BINDINGS(...)                                                                                        \
    .bindings = (clade_binding[]){__VA_ARGS__}, .binding_count = COUNT_OF(((clade_binding[]){__VA_ARGS__}))

clade_module *module_of(const char *source);
clade_status run_now(clade_run_desc desc);
void expect_bad_pipeline(clade_pipeline_desc desc, clade_status status, const char *words);

#endif
