#include "runtime/command.h"

#include "runtime/error.h"
#include "runtime/fill.h"
#include "runtime/trace.h"

static void visit_objects(const cld_command *command, void (*visit)(void *object)) {
    visit(command->launch);
    visit(command->source.buffer);
    visit(command->destination.buffer);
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

clade_status cld_command_check_unmapped(const cld_command *command) {
    if (command->launch)
        return cld_launch_check_unmapped(command->launch);
    CLADE_TRY(cld_check_unmapped(command->source.buffer));
    return cld_check_unmapped(command->destination.buffer);
}

static clade_status enqueue_copy(const cld_command *command, cld_context *context) {
    cld_range from = command->source, to = command->destination;
    cl_int code =
        clEnqueueCopyBuffer(context->queue, from.buffer->memory, to.buffer->memory, from.offset, to.offset,
                            to.size, 0, nullptr, cld_trace_event(context, command->label, "copy"));
    return cld_check(code, "copying to", to.buffer->object.label);
}

static clade_status enqueue_timestamp(cld_command *command, const cld_context *context) {
    if (command->event)
        clReleaseEvent(command->event);
    command->event = nullptr;
    command->refusal = clEnqueueMarkerWithWaitList(context->queue, 0, nullptr, &command->event);
    return cld_check(command->refusal, "taking timestamp", command->label);
}

clade_status cld_command_enqueue(cld_command *command, cld_context *context) {
    atomic_fetch_add(&context->launches, command->kind != CLD_TIMESTAMP);
    switch (command->kind) {
    case CLD_DISPATCH:
        return cld_launch_enqueue(command->launch, command->label);
    case CLD_COPY:
        return enqueue_copy(command, context);
    case CLD_FILL:
        return cld_fill_range(command->destination, command->fill_word, command->label);
    default:
        return enqueue_timestamp(command, context);
    }
}
