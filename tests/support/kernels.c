#include "support/kernels.h"

static void release_module(void *module) {
    clade_module_release(module);
}

clade_module *test_module(clade_module_desc desc) {
    clade_module *module;
    MUST(clade_module_create(device, &desc, &module));
    release_later(module, release_module);
    return module;
}

static void release_pipeline(void *pipeline) {
    clade_pipeline_release(pipeline);
}

clade_pipeline *test_pipeline(clade_pipeline_desc desc) {
    clade_pipeline *pipeline;
    MUST(clade_pipeline_create(device, &desc, &pipeline));
    release_later(pipeline, release_pipeline);
    return pipeline;
}

static void release_group(void *group) {
    clade_bind_group_release(group);
}

clade_bind_group *test_group(clade_pipeline *pipeline, uint32_t group, const clade_binding *bindings,
                             size_t count) {
    clade_bind_group *created;
    MUST(clade_bind_group_create(device, &(clade_bind_group_desc){"test", pipeline, group, bindings, count},
                                 &created));
    release_later(created, release_group);
    return created;
}

clade_module *module_of(const char *source) {
    return test_module((clade_module_desc){.source = source});
}

clade_status run_now(clade_run_desc desc) {
    return clade_run(clade_immediate(device), &desc);
}

void expect_bad_pipeline(clade_pipeline_desc desc, clade_status status, const char *words) {
    clade_pipeline *pipeline;
    REFUSED(clade_pipeline_create(device, &desc, &pipeline), status, words);
}
