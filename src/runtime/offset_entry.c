#include "runtime/offset_entry.h"

#include "runtime/error.h"
#include "runtime/pipeline.h"
#include "runtime/source.h"

#include <stdlib.h>
#include <string.h>

#define ENTRY "clade_offset_entry"

static void write_parameters(cld_text *text, const cld_signature *signature, const char *types) {
    for (size_t i = 0; i < signature->count; i++) {
        int kind = signature->parameters[i].kind, size = (int)strcspn(types, ";");
        const char *comma = i > 0 ? ", " : "";
        if (kind == CLD_BY_VALUE)
            cld_text_print(text, "%s%.*s clade_%zu", comma, size, types, i);
        else if (kind == CLADE_BINDING_UNIFORM)
            cld_text_print(text, "%sconstant char *clade_%zu", comma, i);
        else
            cld_text_print(text, "%sglobal char *clade_%zu, ulong clade_offset_%zu", comma, i, i);
        types += kind == CLD_BY_VALUE ? size + 1 : 0;
    }
}

static void write_arguments(cld_text *text, const cld_signature *signature) {
    for (size_t i = 0; i < signature->count; i++) {
        int kind = signature->parameters[i].kind;
        const char *comma = i > 0 ? ", " : "";
        if (kind == CLD_BY_VALUE)
            cld_text_print(text, "%sclade_%zu", comma, i);
        else if (kind == CLADE_BINDING_UNIFORM)
            cld_text_print(text, "%s(constant void *)clade_%zu", comma, i);
        else
            cld_text_print(text, "%s(global void *)(clade_%zu + clade_offset_%zu)", comma, i, i);
    }
}

clade_status cld_offset_entry_write(clade_pipeline *pipeline, const cld_program *program, const char *name,
                                    const char *preamble, const char *source) {
    /* clade's own kernels take whole buffers. */
    if (!pipeline->object.context->shuns_sub_buffers || cld_source_is_own(source))
        return CLADE_OK;
    cld_offset_entry *entry = &pipeline->offset_entry;
    const uint32_t *size = pipeline->info.workgroup_size;
    cld_text_print(&entry->preamble, "%s", preamble);
    cld_text_print(&entry->source,
                   "%s\n\n#undef %s\nkernel __attribute__((reqd_work_group_size(%u, %u, %u))) void " ENTRY
                   "(",
                   source, name, size[0], size[1], size[2]);
    write_parameters(&entry->source, &pipeline->signature,
                     cld_program_signature(program, name, CLD_VALUE_TYPES));
    cld_text_print(&entry->source, ") {\n    %s(", name);
    write_arguments(&entry->source, &pipeline->signature);
    cld_text_print(&entry->source, ");\n}\n");
    if (entry->preamble.has_failed || entry->source.has_failed)
        return CLD_NO_HOST_MEMORY(name);
    /* Those files may change or go. A failure matters only to a dispatch with an offset, which tries again.
     */
    if (cld_source_includes_files(source))
        (void)cld_offset_entry_compile(pipeline);
    return CLADE_OK;
}

clade_status cld_offset_entry_compile(clade_pipeline *pipeline) {
    cld_context *context = pipeline->object.context;
    cld_offset_entry *entry = &pipeline->offset_entry;
    cld_program program = {};
    clade_status status = CLADE_OK;
    cld_mutex_lock(context->mutex);
    if (!entry->kernel)
        status = cld_program_build(context, pipeline->object.label, entry->preamble.chars,
                                   entry->source.chars, &program);
    if (status == CLADE_OK && !entry->kernel)
        status = cld_program_kernel(&program, ENTRY, "", &entry->kernel);
    cld_mutex_unlock(context->mutex);
    cld_program_release(&program);
    return status;
}

void cld_offset_entry_release(cld_offset_entry *entry) {
    if (entry->kernel)
        clReleaseKernel(entry->kernel);
    free(entry->preamble.chars);
    free(entry->source.chars);
}
