#include "runtime/pipeline.h"

#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/layout.h"
#include "runtime/module.h"
#include "runtime/source.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define INDIRECT "_clade_indirect"

static void finalize_pipeline(void *self) {
    clade_pipeline *pipeline = self;
    if (pipeline->kernel)
        clReleaseKernel(pipeline->kernel);
    if (pipeline->indirect_kernel)
        clReleaseKernel(pipeline->indirect_kernel);
    cld_offset_entry_release(&pipeline->offset_entry);
}

static clade_status check_workgroup_size(const clade_pipeline *pipeline) {
    const uint32_t *size = pipeline->info.workgroup_size, *most = pipeline->limits->max_workgroup_side;
    for (int axis = 0; axis < 3; axis++)
        if (size[axis] > most[axis])
            return CLADE_FAIL(CLADE_ERROR_LIMIT, "a work-group of %u along %c, but the device allows %u",
                              size[axis], "xyz"[axis], most[axis]);
    uint64_t items = (uint64_t)size[0] * size[1] * size[2];
    if (items > pipeline->limits->max_workgroup_size)
        return CLADE_FAIL(CLADE_ERROR_LIMIT, "a work-group of %" PRIu64 ", but the device allows %u", items,
                          pipeline->limits->max_workgroup_size);
    return CLADE_OK;
}

static clade_status settle_workgroup_size(clade_pipeline *pipeline) {
    uint32_t *size = pipeline->info.workgroup_size;
    const uint32_t *required = pipeline->signature.workgroup_size;
    if (!size[0] && !required[0])
        return CLD_INVALID("set workgroup_size, or give the kernel a reqd_work_group_size");
    if (!size[0])
        memcpy(size, required, sizeof pipeline->info.workgroup_size);
    if (required[0] && memcmp(size, required, sizeof pipeline->info.workgroup_size) != 0)
        return CLD_INVALID("workgroup_size differs from the kernel's reqd_work_group_size(%u, %u, %u)",
                           required[0], required[1], required[2]);
    return check_workgroup_size(pipeline);
}

static clade_status check_resources(const clade_pipeline *pipeline, cl_kernel kernel) {
    const cld_adapter *adapter = &pipeline->object.context->adapter;
    const uint32_t *size = pipeline->info.workgroup_size;
    size_t max_items = 0, items = (size_t)size[0] * size[1] * size[2];
    cl_ulong local_size = 0;
    cl_int code = clGetKernelWorkGroupInfo(kernel, adapter->id, CL_KERNEL_WORK_GROUP_SIZE, sizeof max_items,
                                           &max_items, nullptr);
    if (code == CL_SUCCESS)
        code = clGetKernelWorkGroupInfo(kernel, adapter->id, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_size,
                                        &local_size, nullptr);
    CLADE_TRY(cld_check(code, "inspecting kernel", pipeline->object.label));
    /* NVIDIA answers 256 for every kernel, but compiles one to fit any size that it requires. */
    bool always_fits = pipeline->signature.workgroup_size[0] > 0 && cld_has_nvidia_driver(&adapter->info);
    if (items > max_items && !always_fits)
        return CLADE_FAIL(CLADE_ERROR_LIMIT,
                          "a work-group of %zu, but the device runs this kernel in groups of up to %zu; a "
                          "reqd_work_group_size may raise that",
                          items, max_items);
    /* A preset limits what the kernel declares, and drivers add a little. */
    uint64_t declared = pipeline->signature.is_annotated ? pipeline->signature.local_size : local_size;
    if (declared > pipeline->limits->local_memory_size || local_size > adapter->info.local_memory_size)
        return CLADE_FAIL(CLADE_ERROR_LIMIT,
                          "%" PRIu64 " bytes of local memory, but the device allows %" PRIu64,
                          (uint64_t)local_size, pipeline->limits->local_memory_size);
    return CLADE_OK;
}

static clade_status initialize(clade_pipeline *pipeline, const clade_pipeline_desc *desc,
                               const cld_program *program, const char *preamble) {
    const cld_context *context = pipeline->object.context;
    if (!cld_program_signature(program, desc->entry, ""))
        return CLD_INVALID("module '%s' has no kernel '%s'", desc->module->object.label, desc->entry);
    CLADE_TRY(cld_program_kernel(program, desc->entry, "", &pipeline->kernel));
    CLADE_TRY(cld_read_signature(context, program, desc->entry, pipeline->kernel, &pipeline->signature));
    const cld_limits *limits = desc->ignores_preset ? &context->highest : &context->enforced;
    pipeline->limits = pipeline->signature.is_annotated ? &limits->annotated : &limits->ordinary;
    CLADE_TRY(cld_lay_out(pipeline, desc));
    CLADE_TRY(settle_workgroup_size(pipeline));
    CLADE_TRY(check_resources(pipeline, pipeline->kernel));
    if (!pipeline->signature.is_annotated)
        return cld_offset_entry_write(pipeline, program, desc->entry, preamble, desc->module->source);
    CLADE_TRY(cld_program_kernel(program, desc->entry, INDIRECT, &pipeline->indirect_kernel));
    return check_resources(pipeline, pipeline->indirect_kernel);
}

/* The lines that make the pipeline's program differ from its module's. */
static clade_status write_overrides(const clade_pipeline *pipeline, const clade_pipeline_desc *desc,
                                    cld_text *lines) {
    CLADE_TRY(cld_write_defines(lines, "constant", desc->constants, desc->constant_count));
    for (size_t i = 0; i < desc->constant_count; i++)
        if (!cld_source_names(desc->module->source, desc->constants[i].name))
            return CLD_INVALID("module '%s' has no constant '%s'", desc->module->object.label,
                               desc->constants[i].name);
    const uint32_t *size = pipeline->info.workgroup_size;
    if (size[0] && cld_program_signature(&desc->module->program, desc->entry, INDIRECT)) {
        CLADE_TRY(check_workgroup_size(pipeline));
        cld_text_print(lines, "#define CLADE_SIDE(axis, declared) (axis == 0 ? %u : axis == 1 ? %u : %u)\n",
                       size[0], size[1], size[2]);
    }
    return lines->has_failed ? CLD_NO_HOST_MEMORY(desc->entry) : CLADE_OK;
}

static clade_status specialize(clade_pipeline *pipeline, const clade_pipeline_desc *desc) {
    const clade_module *module = desc->module;
    const cld_context *context = pipeline->object.context;
    const uint32_t *wanted = desc->workgroup_size;
    for (int axis = 0; axis < 3 && (wanted[0] || wanted[1] || wanted[2]); axis++)
        pipeline->info.workgroup_size[axis] = wanted[axis] ? wanted[axis] : 1;
    pipeline->limits = desc->ignores_preset ? &context->highest.ordinary : &context->enforced.ordinary;
    cld_text preamble = {};
    cld_program variant = {};
    cld_text_add(&preamble, module->preamble, strlen(module->preamble));
    clade_status status = write_overrides(pipeline, desc, &preamble);
    if (status == CLADE_OK && preamble.size > strlen(module->preamble))
        status = cld_program_build(context, module->object.label, preamble.chars, module->source, &variant);
    if (status == CLADE_OK)
        status = initialize(pipeline, desc, variant.handle ? &variant : &module->program, preamble.chars);
    cld_program_release(&variant);
    free(preamble.chars);
    return status;
}

clade_status clade_pipeline_create(clade_device *device, const clade_pipeline_desc *desc,
                                   clade_pipeline **pipeline) {
    CLD_REQUIRE(pipeline);
    *pipeline = nullptr;
    CLD_REQUIRE(device);
    CLD_REQUIRE(desc);
    CLD_REQUIRE(desc->entry);
    if (desc->binding_count > 0)
        CLD_REQUIRE(desc->bindings);
    CLADE_TRY(cld_check_object(desc->module, device->object.context, __func__, "module"));
    const char *label = desc->label ? desc->label : desc->entry;
    clade_pipeline *created =
        cld_object_create(device->object.context, sizeof *created, label, finalize_pipeline);
    if (!created)
        return CLADE_ERROR_OUT_OF_MEMORY;
    clade_status status = specialize(created, desc);
    if (status == CLADE_OK) {
        *pipeline = created;
        return CLADE_OK;
    }
    cld_release(created);
    return CLADE_FAIL(status, "pipeline '%s': %s", label, clade_last_error());
}

void clade_pipeline_release(clade_pipeline *pipeline) {
    cld_release(pipeline);
}

const clade_pipeline_info *clade_pipeline_get_info(const clade_pipeline *pipeline) {
    return pipeline ? &pipeline->info : nullptr;
}

uint32_t clade_pipeline_workgroup_count(const clade_pipeline *pipeline, uint32_t elements) {
    return pipeline && elements > 0 ? (elements - 1) / pipeline->info.workgroup_size[0] + 1 : 0;
}
