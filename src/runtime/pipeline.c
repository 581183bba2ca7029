#include "runtime/pipeline.h"

#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/module.h"

#include <inttypes.h>

/* What a kernel parameter can be besides a clade_binding_kind. */
enum {
    PARAMETER_BY_VALUE = CLADE_BINDING_UNIFORM + 1,
    PARAMETER_LOCAL,
    PARAMETER_UNKNOWN
};

static const char *const parameter_names[] = {
    [CLADE_BINDING_READ_WRITE] = "read-write (global T *)",
    [CLADE_BINDING_READ_ONLY] = "read-only (global const T *)",
    [CLADE_BINDING_UNIFORM] = "uniform (constant T *)",
    [PARAMETER_BY_VALUE] = "passed by value",
    [PARAMETER_LOCAL] = "a local pointer; declare the array inside the kernel",
};

const char *cld_binding_kind_name(clade_binding_kind kind) {
    return parameter_names[kind];
}

static void finalize_pipeline(void *self) {
    clade_pipeline *pipeline = self;
    if (pipeline->kernel)
        clReleaseKernel(pipeline->kernel);
}

static clade_status check_layout(const clade_pipeline *pipeline) {
    const char *label = pipeline->object.label;
    uint32_t uniforms = 0, max_uniforms = pipeline->object.context->adapter.info.max_uniform_bindings;
    for (size_t i = 0; i < pipeline->binding_count; i++) {
        const clade_binding_layout *entry = &pipeline->bindings[i];
        if (entry->group >= CLADE_MAX_BIND_GROUPS)
            return CLD_INVALID("pipeline '%s': there is no group %u; groups are 0 to %d", label, entry->group,
                               CLADE_MAX_BIND_GROUPS - 1);
        if ((unsigned)entry->kind > CLADE_BINDING_UNIFORM)
            return CLD_INVALID("pipeline '%s': group %u, binding %u has no valid kind", label, entry->group,
                               entry->binding);
        for (size_t j = 0; j < i; j++)
            if (pipeline->bindings[j].group == entry->group &&
                pipeline->bindings[j].binding == entry->binding)
                return CLD_INVALID("pipeline '%s': group %u, binding %u is listed twice", label, entry->group,
                                   entry->binding);
        uniforms += entry->kind == CLADE_BINDING_UNIFORM;
    }
    if (uniforms > max_uniforms)
        return CLADE_FAIL(CLADE_ERROR_LIMIT,
                          "pipeline '%s': %u uniform bindings, but the device allows %u; make some read-only",
                          label, uniforms, max_uniforms);
    return CLADE_OK;
}

static int parameter_kind(cl_kernel kernel, cl_uint index) {
    cl_kernel_arg_address_qualifier space;
    cl_kernel_arg_type_qualifier qualifiers;
    if (clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, NULL) !=
            CL_SUCCESS ||
        clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof qualifiers, &qualifiers,
                           NULL) != CL_SUCCESS)
        return PARAMETER_UNKNOWN;
    switch (space) {
    case CL_KERNEL_ARG_ADDRESS_GLOBAL:
        return qualifiers & CL_KERNEL_ARG_TYPE_CONST ? CLADE_BINDING_READ_ONLY : CLADE_BINDING_READ_WRITE;
    case CL_KERNEL_ARG_ADDRESS_CONSTANT:
        return CLADE_BINDING_UNIFORM;
    case CL_KERNEL_ARG_ADDRESS_LOCAL:
        return PARAMETER_LOCAL;
    default:
        return PARAMETER_BY_VALUE;
    }
}

static clade_status check_inline_parameter(const clade_pipeline *pipeline) {
    const char *label = pipeline->object.label;
    cl_uint index = (cl_uint)pipeline->binding_count;
    int kind = parameter_kind(pipeline->kernel, index);
    if (kind != PARAMETER_BY_VALUE && kind != PARAMETER_UNKNOWN)
        return CLD_INVALID("pipeline '%s': inline data needs a last parameter passed by value, but it is %s",
                           label, parameter_names[kind]);
    static const unsigned char zeros[CLADE_MAX_INLINE_SIZE];
    if (clSetKernelArg(pipeline->kernel, index, pipeline->inline_size, zeros) != CL_SUCCESS)
        return CLD_INVALID("pipeline '%s': inline_size %zu is not the size of the kernel's last parameter",
                           label, pipeline->inline_size);
    return CLADE_OK;
}

static clade_status check_parameters(const clade_pipeline *pipeline) {
    const char *label = pipeline->object.label;
    cl_uint count;
    cl_int code = clGetKernelInfo(pipeline->kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    CLADE_TRY(cld_check(code, "inspecting pipeline", label));
    if (count != pipeline->binding_count + (pipeline->inline_size > 0))
        return CLD_INVALID(
            "pipeline '%s': the kernel has %u parameters, but the layout has %zu bindings and %s inline data",
            label, count, pipeline->binding_count, pipeline->inline_size ? "its" : "no");
    for (cl_uint i = 0; i < pipeline->binding_count; i++) {
        const clade_binding_layout *entry = &pipeline->bindings[i];
        int kind = parameter_kind(pipeline->kernel, i);
        if (kind != (int)entry->kind && kind != PARAMETER_UNKNOWN)
            return CLD_INVALID("pipeline '%s': group %u, binding %u is %s, but kernel parameter %u is %s",
                               label, entry->group, entry->binding, parameter_names[entry->kind], i,
                               parameter_names[kind]);
    }
    return pipeline->inline_size > 0 ? check_inline_parameter(pipeline) : CLADE_OK;
}

static clade_status query_kernel(const clade_pipeline *pipeline, cl_kernel_work_group_info name, size_t size,
                                 void *value) {
    cl_int code = clGetKernelWorkGroupInfo(pipeline->kernel, pipeline->object.context->adapter.id, name, size,
                                           value, NULL);
    return cld_check(code, "inspecting pipeline", pipeline->object.label);
}

static clade_status choose_workgroup_size(clade_pipeline *pipeline, const uint32_t wanted[3],
                                          const size_t required[3]) {
    size_t *size = pipeline->workgroup_size;
    bool is_given = wanted[0] || wanted[1] || wanted[2];
    if (!is_given && !required[0])
        return CLD_INVALID("pipeline '%s': set workgroup_size, or give the kernel a reqd_work_group_size",
                           pipeline->object.label);
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = !is_given ? required[axis] : wanted[axis] ? wanted[axis] : 1;
        if (required[0] && size[axis] != required[axis])
            return CLD_INVALID(
                "pipeline '%s': workgroup_size differs from the kernel's reqd_work_group_size(%zu, %zu, %zu)",
                pipeline->object.label, required[0], required[1], required[2]);
    }
    return CLADE_OK;
}

static clade_status check_resources(const clade_pipeline *pipeline, bool has_required_size) {
    const clade_device_info *info = &pipeline->object.context->adapter.info;
    const char *label = pipeline->object.label;
    const size_t *size = pipeline->workgroup_size;
    for (int axis = 0; axis < 3; axis++)
        if (size[axis] > info->max_workgroup_side[axis])
            return CLADE_FAIL(CLADE_ERROR_LIMIT,
                              "pipeline '%s': a work-group of %zu along %c, but the device allows %u", label,
                              size[axis], "xyz"[axis], info -> max_workgroup_side[axis]);
    size_t max_items, items = size[0] * size[1] * size[2];
    CLADE_TRY(query_kernel(pipeline, CL_KERNEL_WORK_GROUP_SIZE, sizeof max_items, &max_items));
    /* NVIDIA answers 256 for every kernel, but compiles one to fit any size that it requires. */
    if (has_required_size && info->vendor_id == CLD_VENDOR_NVIDIA)
        max_items = info->max_workgroup_size;
    if (items > max_items)
        return CLADE_FAIL(CLADE_ERROR_LIMIT,
                          "pipeline '%s': a work-group of %zu, but the device runs this kernel in groups of "
                          "up to %zu; a reqd_work_group_size may raise that",
                          label, items, max_items);
    cl_ulong local_size;
    CLADE_TRY(query_kernel(pipeline, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_size, &local_size));
    if (local_size > info->local_memory_size)
        return CLADE_FAIL(CLADE_ERROR_LIMIT,
                          "pipeline '%s': %" PRIu64 " bytes of local memory, but the device has %" PRIu64,
                          label, (uint64_t)local_size, info->local_memory_size);
    return CLADE_OK;
}

static clade_status initialize(clade_pipeline *pipeline, const clade_pipeline_desc *desc) {
    pipeline->inline_size = desc->inline_size;
    pipeline->binding_count = desc->binding_count;
    for (size_t i = 0; i < desc->binding_count; i++)
        pipeline->bindings[i] = desc->bindings[i];
    CLADE_TRY(check_layout(pipeline));
    cl_int code;
    pipeline->kernel = clCreateKernel(desc->module->program, desc->entry, &code);
    if (code == CL_INVALID_KERNEL_NAME)
        return CLD_INVALID("pipeline '%s': module '%s' has no kernel '%s'", pipeline->object.label,
                           desc->module->object.label, desc->entry);
    CLADE_TRY(cld_check(code, "creating pipeline", pipeline->object.label));
    CLADE_TRY(check_parameters(pipeline));
    size_t required[3];
    CLADE_TRY(query_kernel(pipeline, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof required, required));
    CLADE_TRY(choose_workgroup_size(pipeline, desc->workgroup_size, required));
    return check_resources(pipeline, required[0] > 0);
}

clade_status clade_pipeline_create(clade_device *device, const clade_pipeline_desc *desc,
                                   clade_pipeline **pipeline) {
    CLD_REQUIRE(pipeline);
    *pipeline = NULL;
    CLD_REQUIRE(device);
    CLD_REQUIRE(desc);
    CLD_REQUIRE(desc->entry);
    if (desc->binding_count > 0)
        CLD_REQUIRE(desc->bindings);
    CLADE_TRY(cld_check_object(desc->module, device->object.context, __func__, "module"));
    const char *label = desc->label ? desc->label : desc->entry;
    if (desc->binding_count > CLADE_MAX_BINDINGS || desc->inline_size > CLADE_MAX_INLINE_SIZE)
        return CLADE_FAIL(CLADE_ERROR_LIMIT,
                          "pipeline '%s': %zu bindings and %zu inline bytes, but the limits are %d and %d",
                          label, desc->binding_count, desc->inline_size, CLADE_MAX_BINDINGS,
                          CLADE_MAX_INLINE_SIZE);

    size_t size = sizeof(clade_pipeline) + desc->binding_count * sizeof(clade_binding_layout);
    clade_pipeline *created = cld_object_create(device->object.context, size, label, finalize_pipeline);
    if (!created)
        return CLADE_ERROR_OUT_OF_MEMORY;
    clade_status status = initialize(created, desc);
    if (status == CLADE_OK)
        *pipeline = created;
    else
        cld_release(created);
    return status;
}

void clade_pipeline_release(clade_pipeline *pipeline) {
    cld_release(pipeline);
}
