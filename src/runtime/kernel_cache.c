#include "runtime/kernel_cache.h"

#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/module.h"

#include <stdlib.h>
#include <string.h>

typedef struct cld_cached_module {
    struct cld_cached_module *next;
    const char *source;
    clade_module *module;
} cached_module;

static clade_status get_module(clade_device *device, const cld_kernel *kernel, const char *preamble,
                               clade_module **module) {
    for (const cached_module *entry = device->modules; entry; entry = entry->next) {
        *module = entry->module;
        if (entry->source == kernel->source && strcmp(entry->module->preamble, preamble) == 0)
            return CLADE_OK;
    }
    CLADE_TRY(cld_module_compile(device->object.context, kernel->entry, preamble, kernel->source, module));
    cached_module *entry = malloc(sizeof *entry);
    if (!entry) {
        clade_module_release(*module);
        return CLD_NO_HOST_MEMORY(kernel->entry);
    }
    *entry = (cached_module){device->modules, kernel->source, *module};
    device->modules = entry;
    return CLADE_OK;
}

clade_status cld_kernel_cache_get(clade_device *device, const cld_kernel *kernel, const char *preamble,
                                  clade_pipeline **pipeline) {
    clade_pipeline_desc desc = {
        .entry = kernel->entry, .inline_size = kernel->inline_size, .ignores_preset = true};
    CLADE_TRY(get_module(device, kernel, preamble, &desc.module));
    return cld_module_pipeline(device, &desc, pipeline);
}

void cld_kernel_cache_clear(clade_device *device) {
    for (cached_module *entry; (entry = device->modules); free(entry)) {
        device->modules = entry->next;
        clade_module_release(entry->module);
    }
}
