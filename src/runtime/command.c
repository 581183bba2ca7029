#include "runtime/command.h"

#include "runtime/bind_group.h"
#include "runtime/buffer.h"
#include "runtime/error.h"
#include "runtime/pipeline.h"

#include <string.h>

static void visit_objects(const cld_command *command, void (*visit)(void *object)) {
    visit(command->pipeline);
    for (int i = 0; i < CLADE_MAX_BIND_GROUPS; i++)
        visit(command->groups[i]);
    visit(command->source);
    visit(command->destination);
}

void cld_command_retain(const cld_command *command) {
    visit_objects(command, cld_retain);
}

/* OpenCL itself keeps the memory and kernels of queued work alive. */
void cld_command_release(const cld_command *command) {
    visit_objects(command, cld_release);
    if (command->event)
        clReleaseEvent(command->event);
}

clade_status cld_check_workgroup_counts(const clade_pipeline *pipeline, const uint32_t counts[3]) {
    if (counts[2] > 0 && (uint64_t)counts[0] * counts[1] > CLADE_MAX_WORKGROUPS / counts[2])
        return CLADE_FAIL(CLADE_ERROR_LIMIT,
                          "dispatching '%s': %u x %u x %u work-groups, but the limit is %d in all",
                          pipeline->object.label, counts[0], counts[1], counts[2], CLADE_MAX_WORKGROUPS);
    return CLADE_OK;
}

static cl_int set_arguments(const cld_command *command) {
    const clade_pipeline *pipeline = command->pipeline;
    cl_int code = CL_SUCCESS;
    cl_uint i = 0;
    for (; i < pipeline->binding_count && code == CL_SUCCESS; i++) {
        const clade_binding_layout *entry = &pipeline->bindings[i];
        const cld_bound_range *range = cld_bind_group_find(command->groups[entry->group], entry->binding);
        code = clSetKernelArg(pipeline->kernel, i, sizeof(cl_mem), &range->memory);
    }
    if (code == CL_SUCCESS && pipeline->inline_size > 0)
        code = clSetKernelArg(pipeline->kernel, i, pipeline->inline_size, command->inline_data);
    return code;
}

static clade_status enqueue_dispatch(const cld_command *command, const cld_context *context) {
    const clade_pipeline *pipeline = command->pipeline;
    uint32_t counts[3];
    memcpy(counts, command->counts, sizeof counts);
    if (command->source) {
        CLADE_TRY(clade_buffer_read(command->source, command->source_offset, counts, sizeof counts));
        CLADE_TRY(cld_check_workgroup_counts(pipeline, counts));
    }
    /* An empty range is an error before OpenCL 2.1. */
    if (counts[0] == 0 || counts[1] == 0 || counts[2] == 0)
        return CLADE_OK;
    size_t items[3];
    for (int axis = 0; axis < 3; axis++)
        items[axis] = counts[axis] * pipeline->workgroup_size[axis];
    cl_int code = set_arguments(command);
    if (code == CL_SUCCESS)
        code = clEnqueueNDRangeKernel(context->queue, pipeline->kernel, 3, NULL, items,
                                      pipeline->workgroup_size, 0, NULL, NULL);
    return cld_check(code, "dispatching", pipeline->object.label);
}

static clade_status enqueue_copy(const cld_command *command, const cld_context *context) {
    cl_int code = clEnqueueCopyBuffer(context->queue, command->source->memory, command->destination->memory,
                                      command->source_offset, command->destination_offset, command->size, 0,
                                      NULL, NULL);
    return cld_check(code, "copying to", command->destination->object.label);
}

static clade_status enqueue_timestamp(cld_command *command, const cld_context *context) {
    if (command->event)
        clReleaseEvent(command->event);
    command->event = NULL;
    return cld_check(clEnqueueMarkerWithWaitList(context->queue, 0, NULL, &command->event),
                     "taking timestamp", command->label);
}

clade_status cld_command_enqueue(cld_command *command, const cld_context *context) {
    switch (command->kind) {
    case CLD_DISPATCH:
        return enqueue_dispatch(command, context);
    case CLD_COPY:
        return enqueue_copy(command, context);
    case CLD_FILL:
        return cld_buffer_fill(command->destination, command->destination_offset, command->size,
                               command->fill_word);
    default:
        return enqueue_timestamp(command, context);
    }
}
