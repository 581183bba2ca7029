#include "runtime/module.h"

#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/kernel_cache.h"
#include "runtime/source.h"

#include <stdlib.h>
#include <string.h>

typedef struct cld_kept_pipeline {
    struct cld_kept_pipeline *next;
    clade_pipeline *pipeline;
    uint32_t workgroup_size[3];
    bool ignores_preset;
    const char *constants; /* follow the entry */
    char entry[];
} kept_pipeline;

static void finalize_module(void *self) {
    clade_module *module = self;
    for (kept_pipeline *kept; (kept = module->pipelines); free(kept)) {
        module->pipelines = kept->next;
        clade_pipeline_release(kept->pipeline);
    }
    cld_program_release(&module->program);
}

/* Puts two strings into `room`, and gives the second. */
static const char *copy_both(char *room, const char *first, const char *second) {
    size_t size = strlen(first) + 1;
    memcpy(room, first, size);
    return memcpy(room + size, second, strlen(second) + 1);
}

clade_status cld_module_compile(cld_context *context, const char *label, const char *preamble,
                                const char *source, clade_module **module) {
    size_t size = sizeof(clade_module) + strlen(preamble) + strlen(source) + 2;
    clade_module *created = cld_object_create(context, size, label, finalize_module);
    if (!created)
        return CLADE_ERROR_OUT_OF_MEMORY;
    created->source = copy_both(created->preamble, preamble, source);
    clade_status status =
        cld_program_build(context, created->object.label, preamble, source, &created->program);
    if (status == CLADE_OK)
        *module = created;
    else
        cld_release(created);
    return status;
}

static clade_status get_kept_module(clade_device *device, const clade_module_desc *desc, const char *preamble,
                                    clade_module **module) {
    clade_module *kept;
    cld_device_lock(device);
    clade_status status = cld_kernel_cache_module(device, desc->label, preamble, desc->source, false, &kept);
    cld_device_unlock(device);
    if (status == CLADE_OK)
        cld_retain(*module = kept);
    return status;
}

clade_status clade_module_create(clade_device *device, const clade_module_desc *desc, clade_module **module) {
    CLD_REQUIRE(module);
    *module = nullptr;
    CLD_REQUIRE(device);
    CLD_REQUIRE(desc);
    CLD_REQUIRE(desc->source);
    cld_text preamble = {};
    clade_status status = cld_write_defines(&preamble, "define", desc->defines, desc->define_count);
    const char *lines = preamble.chars ? preamble.chars : "";
    if (status == CLADE_OK)
        status = desc->is_kept
                     ? get_kept_module(device, desc, lines, module)
                     : cld_module_compile(device->object.context, desc->label, lines, desc->source, module);
    free(preamble.chars);
    return status;
}

void clade_module_release(clade_module *module) {
    cld_release(module);
}

static clade_status find_or_keep(clade_device *device, const clade_pipeline_desc *desc, const char *constants,
                                 clade_pipeline **pipeline) {
    clade_module *module = desc->module;
    kept_pipeline *kept = module->pipelines;
    while (kept && (strcmp(kept->entry, desc->entry) != 0 || strcmp(kept->constants, constants) != 0 ||
                    kept->ignores_preset != desc->ignores_preset ||
                    memcmp(kept->workgroup_size, desc->workgroup_size, sizeof kept->workgroup_size) != 0))
        kept = kept->next;
    if (kept) {
        *pipeline = kept->pipeline;
        return CLADE_OK;
    }
    CLADE_TRY(clade_pipeline_create(device, desc, pipeline));
    kept = malloc(sizeof *kept + strlen(desc->entry) + strlen(constants) + 2);
    if (!kept) {
        clade_pipeline_release(*pipeline);
        return CLD_NO_HOST_MEMORY(desc->entry);
    }
    *kept = (kept_pipeline){
        .next = module->pipelines, .pipeline = *pipeline, .ignores_preset = desc->ignores_preset};
    memcpy(kept->workgroup_size, desc->workgroup_size, sizeof kept->workgroup_size);
    kept->constants = copy_both(kept->entry, desc->entry, constants);
    module->pipelines = kept;
    return CLADE_OK;
}

clade_status cld_module_pipeline(clade_device *device, const clade_pipeline_desc *desc,
                                 clade_pipeline **pipeline) {
    cld_text constants = {};
    clade_status status = cld_write_defines(&constants, "constant", desc->constants, desc->constant_count);
    cld_device_lock(device);
    if (status == CLADE_OK)
        status = find_or_keep(device, desc, constants.chars ? constants.chars : "", pipeline);
    cld_device_unlock(device);
    free(constants.chars);
    return status;
}
