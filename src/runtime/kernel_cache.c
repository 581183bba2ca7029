#include "runtime/kernel_cache.h"

#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/module.h"

#include <stdlib.h>
#include <string.h>

typedef struct cld_cached_module {
    struct cld_cached_module *next;
    const char *embedded_source;
    clade_module *module;
} cached_module;

clade_status cld_kernel_cache_module(clade_device *device, const char *label, const char *preamble,
                                     const char *source, bool is_embedded, clade_module **module) {
    for (const cached_module *entry = device->modules; entry; entry = entry->next) {
        *module = entry->module;
        if ((is_embedded ? entry->embedded_source == source : strcmp(entry->module->source, source) == 0) &&
            strcmp(entry->module->preamble, preamble) == 0)
            return CLADE_OK;
    }
    CLADE_TRY(cld_module_compile(device->object.context, label, preamble, source, module));
    cached_module *entry = malloc(sizeof *entry);
    if (!entry) {
        clade_module_release(*module);
        return CLD_NO_HOST_MEMORY("keeping a module");
    }
    *entry = (cached_module){device->modules, is_embedded ? source : nullptr, *module};
    device->modules = entry;
    return CLADE_OK;
}

clade_status cld_kernel_cache_get(clade_device *device, const cld_kernel *kernel, const char *preamble,
                                  clade_pipeline **pipeline) {
    clade_pipeline_desc desc = {
        .entry = kernel->entry, .inline_size = kernel->inline_size, .ignores_preset = true};
    CLADE_TRY(cld_kernel_cache_module(device, kernel->entry, preamble, kernel->source, true, &desc.module));
    return cld_module_pipeline(device, &desc, pipeline);
}

void cld_kernel_cache_clear(clade_device *device) {
    for (cached_module *entry; (entry = device->modules); free(entry)) {
        device->modules = entry->next;
        clade_module_release(entry->module);
    }
}
