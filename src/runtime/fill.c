/* Past the driver's limit, copies double what is filled so far. */
#include "runtime/fill.h"

#include "runtime/error.h"
#include "runtime/trace.h"

static cl_event *event_for(cld_range range, const char *label) {
    return label ? cld_trace_event(range.buffer->object.context, label, "fill") : nullptr;
}

static cl_int copy_into(cld_range range, cl_mem source, size_t source_offset, const char *label) {
    return clEnqueueCopyBuffer(range.buffer->object.context->queue, source, range.buffer->memory,
                               source_offset, range.offset, range.size, 0, nullptr, event_for(range, label));
}

static cl_int write_word(cld_range range, uint32_t word, const char *label) {
    cl_int code;
    cl_mem source =
        clCreateBuffer(range.buffer->object.context->handle, CL_MEM_COPY_HOST_PTR, sizeof word, &word, &code);
    if (!source)
        return code;
    code = copy_into(range, source, 0, label);
    clReleaseMemObject(source);
    return code;
}

clade_status cld_fill_range(cld_range range, uint32_t word, const char *label) {
    clade_buffer *buffer = range.buffer;
    const cld_context *context = buffer->object.context;
    size_t limit = context->fill_limit, done = range.offset < limit ? limit - range.offset : sizeof word;
    done = done < range.size ? done : range.size;
    cl_int code = range.offset < limit
                      ? clEnqueueFillBuffer(context->queue, buffer->memory, &word, sizeof word, range.offset,
                                            done, 0, nullptr, event_for(range, label))
                      : write_word((cld_range){buffer, range.offset, done}, word, label);
    for (size_t part; done < range.size && code == CL_SUCCESS; done += part) {
        part = done < range.size - done ? done : range.size - done;
        code = copy_into((cld_range){buffer, range.offset + done, part}, buffer->memory, range.offset, label);
    }
    return cld_check(code, "filling", buffer->object.label);
}
