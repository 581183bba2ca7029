#include "runtime/kernel_cache.h"

#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/module.h"

#include <stdlib.h>
#include <string.h>

typedef struct cached_pipeline {
    struct cached_pipeline *next;
    const cld_kernel *kernel;
    clade_pipeline *pipeline;
} cached_pipeline;

typedef struct cld_cached_module {
    struct cld_cached_module *next;
    const char *source;
    clade_module *module;
    cached_pipeline *pipelines;
    char preamble[];
} cached_module;

static clade_status get_module(clade_device *device, const cld_kernel *kernel, const char *preamble,
                               cached_module **found) {
    for (*found = device->modules; *found; *found = (*found)->next)
        if ((*found)->source == kernel->source && strcmp((*found)->preamble, preamble) == 0)
            return CLADE_OK;
    clade_module *module;
    CLADE_TRY(cld_module_compile(device->object.context, kernel->entry, preamble, kernel->source, &module));
    size_t preamble_size = strlen(preamble) + 1;
    cached_module *entry = malloc(sizeof *entry + preamble_size);
    if (!entry) {
        clade_module_release(module);
        return CLD_NO_HOST_MEMORY(kernel->entry);
    }
    *entry = (cached_module){.next = device->modules, .source = kernel->source, .module = module};
    memcpy(entry->preamble, preamble, preamble_size);
    *found = device->modules = entry;
    return CLADE_OK;
}

static clade_status create_pipeline(clade_device *device, clade_module *module, const cld_kernel *kernel,
                                    clade_pipeline **pipeline) {
    clade_binding_layout bindings[CLADE_MAX_BINDINGS];
    uint32_t count = 0;
    for (; kernel->access[count]; count++) {
        clade_binding_kind kind =
            kernel->access[count] == 'r' ? CLADE_BINDING_READ_ONLY : CLADE_BINDING_READ_WRITE;
        bindings[count] = (clade_binding_layout){.binding = count, .kind = kind};
    }
    clade_pipeline_desc desc = {.module = module,
                                .entry = kernel->entry,
                                .bindings = bindings,
                                .binding_count = count,
                                .inline_size = kernel->inline_size};
    return clade_pipeline_create(device, &desc, pipeline);
}

clade_status cld_kernel_cache_get(clade_device *device, const cld_kernel *kernel, const char *preamble,
                                  clade_pipeline **pipeline) {
    cached_module *module;
    CLADE_TRY(get_module(device, kernel, preamble, &module));
    for (const cached_pipeline *entry = module->pipelines; entry; entry = entry->next) {
        if (entry->kernel == kernel) {
            *pipeline = entry->pipeline;
            return CLADE_OK;
        }
    }
    CLADE_TRY(create_pipeline(device, module->module, kernel, pipeline));
    cached_pipeline *entry = malloc(sizeof *entry);
    if (!entry) {
        clade_pipeline_release(*pipeline);
        return CLD_NO_HOST_MEMORY(kernel->entry);
    }
    *entry = (cached_pipeline){module->pipelines, kernel, *pipeline};
    module->pipelines = entry;
    return CLADE_OK;
}

void cld_kernel_cache_clear(clade_device *device) {
    while (device->modules) {
        cached_module *module = device->modules;
        device->modules = module->next;
        while (module->pipelines) {
            cached_pipeline *entry = module->pipelines;
            module->pipelines = entry->next;
            clade_pipeline_release(entry->pipeline);
            free(entry);
        }
        clade_module_release(module->module);
        free(module);
    }
}
