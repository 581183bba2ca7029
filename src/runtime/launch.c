#include "runtime/launch.h"

#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/pipeline.h"
#include "runtime/trace.h"
#include "runtime/transfer.h"

#include <string.h>

enum {
    /* Work-items that share out an indirect dispatch, for each compute unit. */
    STANDING_ITEMS = 4096,
    LEAST_STANDING_GROUPS = 8,
    MOST_STANDING_GROUPS = 64,
};

struct cld_launch {
    cld_object object;
    clade_pipeline *pipeline;
    bool adds_offsets; /* runs through the pipeline's offset entry */
    uint32_t counts[3];
    cld_range indirect;
    clade_buffer *faults;
    size_t inline_size;
    unsigned char inline_data[CLADE_MAX_INLINE_SIZE];
    size_t argument_count;
    struct argument {
        cld_range range;
        bool is_copy;  /* `memory` takes the range's contents before each run */
        cl_mem memory; /* the buffer's own, or else one that the launch owns */
    } arguments[];
};

static void finalize_launch(void *self) {
    cld_launch *launch = self;
    for (const struct argument *own = launch->arguments; own < launch->arguments + launch->argument_count;
         own++) {
        if (own->memory != own->range.buffer->memory)
            clReleaseMemObject(own->memory);
        cld_release(own->range.buffer);
    }
    cld_release(launch->pipeline);
    cld_release(launch->indirect.buffer);
    cld_release(launch->faults);
}

static clade_status check_counts(const clade_pipeline *pipeline, const uint32_t counts[3]) {
    uint32_t side = pipeline->limits->max_workgroups_per_side;
    if (counts[0] > side || counts[1] > side || counts[2] > side ||
        (counts[2] > 0 && (uint64_t)counts[0] * counts[1] > CLADE_MAX_WORKGROUPS / counts[2]))
        return CLADE_FAIL(
            CLADE_ERROR_LIMIT,
            "dispatching '%s': %u x %u x %u work-groups, but the limits are %u a side and %d in all",
            pipeline->object.label, counts[0], counts[1], counts[2], side, CLADE_MAX_WORKGROUPS);
    return CLADE_OK;
}

/* A uniform cannot take an offset instead, since its whole buffer may be too large to be constant. */
static cl_int bind_part(cld_launch *launch, clade_binding_kind kind, struct argument *argument) {
    const clade_pipeline *pipeline = launch->pipeline;
    cld_range range = argument->range;
    cl_int code = CL_SUCCESS;
    if (!pipeline->offset_entry.source.chars) {
        cl_buffer_region region = {range.buffer->origin + range.offset, range.size};
        argument->memory =
            clCreateSubBuffer(range.buffer->root, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &code);
    } else if (kind == CLADE_BINDING_UNIFORM) {
        argument->is_copy = true;
        argument->memory =
            clCreateBuffer(pipeline->object.context->handle, CL_MEM_READ_ONLY, range.size, nullptr, &code);
    } else {
        launch->adds_offsets |= range.offset > 0;
    }
    return code;
}

static clade_status add_arguments(cld_launch *launch, const cld_range *ranges) {
    clade_pipeline *pipeline = launch->pipeline;
    for (size_t i = 0; i < pipeline->info.binding_count; i++) {
        clade_buffer *buffer = ranges[i].buffer;
        struct argument argument = {ranges[i], .memory = buffer->memory};
        if (!pipeline->signature.is_annotated && ranges[i].size < buffer->size)
            CLADE_TRY(cld_check(bind_part(launch, pipeline->bindings[i].kind, &argument),
                                "binding a range of", buffer->object.label));
        cld_retain(buffer);
        launch->arguments[launch->argument_count++] = argument;
    }
    return launch->adds_offsets ? cld_offset_entry_compile(pipeline) : CLADE_OK;
}

clade_status cld_launch_create(clade_device *device, const cld_launch_desc *desc, cld_launch **launch) {
    clade_pipeline *pipeline = desc->pipeline;
    size_t inline_size = desc->inline_data ? desc->inline_size : 0;
    if (inline_size < pipeline->least_inline_size || inline_size > pipeline->most_inline_size)
        return CLD_INVALID("pipeline '%s' takes %zu bytes of inline data, but the dispatch gives %zu",
                           pipeline->object.label, pipeline->least_inline_size, inline_size);
    CLADE_TRY(check_counts(pipeline, desc->counts));
    clade_buffer *faults = nullptr;
    if (desc->indirect.buffer && pipeline->indirect_kernel)
        CLADE_TRY(cld_device_faults(device, &faults));
    size_t size = sizeof(cld_launch) + pipeline->info.binding_count * sizeof(struct argument);
    cld_launch *created = cld_object_create(pipeline->object.context, size, "launch", finalize_launch);
    if (!created)
        return CLADE_ERROR_OUT_OF_MEMORY;
    cld_retain(created->pipeline = pipeline);
    cld_retain(created->faults = faults);
    cld_retain((created->indirect = desc->indirect).buffer);
    memcpy(created->counts, desc->counts, sizeof created->counts);
    if (inline_size > 0)
        memcpy(created->inline_data, desc->inline_data, created->inline_size = inline_size);
    clade_status status = add_arguments(created, desc->ranges);
    if (status == CLADE_OK)
        *launch = created;
    else
        cld_release(created);
    return status;
}

clade_status cld_launch_check_unmapped(const cld_launch *launch) {
    for (size_t i = 0; i < launch->argument_count; i++)
        CLADE_TRY(cld_check_unmapped(launch->arguments[i].range.buffer));
    return cld_check_unmapped(launch->indirect.buffer);
}

typedef struct argument_setter {
    cl_kernel kernel;
    cl_uint next;
    cl_int code;
} argument_setter;

static void set_next(argument_setter *setter, const void *value, size_t size) {
    if (setter->code == CL_SUCCESS)
        setter->code = clSetKernelArg(setter->kernel, setter->next++, size, value);
}

/* In the order that lib/wgsl/entry.cl gives the parameters of a COMPUTE kernel. */
static cl_int set_arguments(const cld_launch *launch, cl_kernel kernel) {
    const cld_signature *signature = &launch->pipeline->signature;
    argument_setter setter = {kernel, 0, CL_SUCCESS};
    for (const cld_parameter *own = signature->parameters; own < signature->parameters + signature->count;
         own++) {
        if (own->kind == CLD_BY_VALUE) {
            set_next(&setter, launch->inline_data + own->place, own->size ? own->size : launch->inline_size);
            continue;
        }
        const struct argument *argument = &launch->arguments[own->place];
        set_next(&setter, &argument->memory, sizeof(cl_mem));
        if (signature->is_annotated)
            set_next(&setter, &(cl_ulong2){{argument->range.offset, argument->range.size}},
                     sizeof(cl_ulong2));
        else if (launch->adds_offsets && own->kind != CLADE_BINDING_UNIFORM)
            set_next(&setter, &(cl_ulong){argument->range.offset}, sizeof(cl_ulong));
    }
    if (kernel == launch->pipeline->indirect_kernel) {
        set_next(&setter, &launch->indirect.buffer->memory, sizeof(cl_mem));
        set_next(&setter, &launch->faults->memory, sizeof(cl_mem));
    }
    if (signature->is_annotated)
        set_next(&setter,
                 &(cl_ulong2){{launch->indirect.offset, launch->pipeline->limits->max_workgroups_per_side}},
                 sizeof(cl_ulong2));
    return setter.code;
}

static cl_int copy_uniforms(const cld_launch *launch) {
    cl_int code = CL_SUCCESS;
    for (const struct argument *own = launch->arguments; own < launch->arguments + launch->argument_count;
         own++)
        if (own->is_copy && code == CL_SUCCESS)
            code = clEnqueueCopyBuffer(launch->object.context->queue, own->range.buffer->memory, own->memory,
                                       own->range.offset, 0, own->range.size, 0, nullptr, nullptr);
    return code;
}

static clade_status find_counts(const cld_launch *launch, uint32_t counts[3]) {
    const clade_pipeline *pipeline = launch->pipeline;
    const uint32_t *size = pipeline->info.workgroup_size;
    if (pipeline->indirect_kernel) {
        uint32_t groups = STANDING_ITEMS / (size[0] * size[1] * size[2]);
        groups = groups < LEAST_STANDING_GROUPS  ? LEAST_STANDING_GROUPS
                 : groups > MOST_STANDING_GROUPS ? MOST_STANDING_GROUPS
                                                 : groups;
        counts[0] = groups * pipeline->limits->compute_units;
        counts[1] = counts[2] = 1;
        return CLADE_OK;
    }
    CLADE_TRY(cld_read_range(launch->indirect, counts));
    return check_counts(pipeline, counts);
}

clade_status cld_launch_enqueue(const cld_launch *launch, const char *label) {
    const clade_pipeline *pipeline = launch->pipeline;
    cld_context *context = pipeline->object.context;
    uint32_t counts[3];
    memcpy(counts, launch->counts, sizeof counts);
    if (launch->indirect.buffer)
        CLADE_TRY(find_counts(launch, counts));
    /* An empty range is an error before OpenCL 2.1. */
    if (counts[0] == 0 || counts[1] == 0 || counts[2] == 0)
        return CLADE_OK;
    size_t items[3], size[3];
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = pipeline->info.workgroup_size[axis];
        items[axis] = counts[axis] * size[axis];
    }
    cl_kernel kernel = launch->faults         ? pipeline->indirect_kernel
                       : launch->adds_offsets ? pipeline->offset_entry.kernel
                                              : pipeline->kernel;
    cl_int code = copy_uniforms(launch);
    if (code == CL_SUCCESS)
        code = set_arguments(launch, kernel);
    if (code == CL_SUCCESS)
        code = clEnqueueNDRangeKernel(context->queue, kernel, 3, nullptr, items, size, 0, nullptr,
                                      cld_trace_event(context, label, pipeline->object.label));
    return cld_check(code, "dispatching", pipeline->object.label);
}
