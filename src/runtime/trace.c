#include "runtime/trace.h"

#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/loss.h"

#include <stdlib.h>
#include <string.h>

struct clade_trace {
    clade_trace_data data;
    clade_span *spans;
    cl_event *events; /* until the trace ends; NULL where the driver refused the command */
    size_t count, capacity;
    clade_label_total *totals;
    bool has_lost_spans;
};

clade_status clade_trace_begin(clade_device *device) {
    CLD_REQUIRE(device);
    cld_context *context = device->object.context;
    CLADE_TRY(cld_check_clock(context, __func__));
    clade_status status = CLADE_OK;
    cld_device_lock(device);
    if (context->trace)
        status = CLD_INVALID("%s: device '%s' has a trace running; end that first", __func__,
                             device->object.label);
    else
        context->trace = calloc(1, sizeof *context->trace);
    if (!context->trace)
        status = CLD_NO_HOST_MEMORY(__func__);
    cld_device_unlock(device);
    return status;
}

static bool make_room(clade_trace *trace) {
    if (trace->count < trace->capacity)
        return true;
    size_t capacity = 2 * trace->capacity + 64;
    clade_span *spans = realloc(trace->spans, capacity * sizeof *spans);
    trace->spans = spans ? spans : trace->spans;
    cl_event *events = spans ? realloc(trace->events, capacity * sizeof(cl_event)) : nullptr;
    trace->events = events ? events : trace->events;
    trace->capacity = events ? capacity : trace->capacity;
    trace->has_lost_spans |= !events;
    return events != nullptr;
}

cl_event *cld_trace_event(cld_context *context, const char *label, const char *name) {
    clade_trace *trace = context->trace;
    if (!trace || !make_room(trace))
        return nullptr;
    clade_span *span = &trace->spans[trace->count];
    cld_copy_label(span->label, *label ? label : name);
    cld_copy_label(span->name, name);
    trace->events[trace->count] = nullptr;
    return &trace->events[trace->count++];
}

static void release_events(clade_trace *trace) {
    for (; trace->count > 0; trace->count--)
        if (trace->events[trace->count - 1])
            clReleaseEvent(trace->events[trace->count - 1]);
}

static clade_status read_spans(cld_context *context, clade_trace *trace) {
    cl_ulong first = 0, start = 0, end = 0;
    for (size_t i = 0; i < trace->count; i++) {
        cl_event event = trace->events[i];
        if (!event)
            continue;
        clade_span span = trace->spans[i];
        CLADE_TRY(cld_check_wait(context, clWaitForEvents(1, &event), "timing", span.name));
        cl_int code =
            clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, nullptr);
        if (code == CL_SUCCESS)
            code = clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, nullptr);
        CLADE_TRY(cld_check(code, "timing", span.name));
        first = trace->data.span_count == 0 ? start : first;
        span.start = start > first ? start - first : 0;
        span.nanoseconds = end > start ? end - start : 0;
        trace->spans[trace->data.span_count++] = span;
    }
    trace->data.spans = trace->spans;
    return CLADE_OK;
}

static int by_label(const void *a, const void *b) {
    return strcmp(((const clade_label_total *)a)->label, ((const clade_label_total *)b)->label);
}

static int longest_first(const void *a, const void *b) {
    const clade_label_total *left = a, *right = b;
    return left->nanoseconds == right->nanoseconds  ? by_label(a, b)
           : left->nanoseconds > right->nanoseconds ? -1
                                                    : 1;
}

static clade_status add_up(clade_trace *trace) {
    size_t spans = trace->data.span_count, count = 0;
    clade_label_total *totals = trace->totals = calloc(spans + 1, sizeof *totals);
    if (!totals || trace->has_lost_spans)
        return CLD_NO_HOST_MEMORY("tracing");
    for (size_t i = 0; i < spans; i++)
        totals[i] = (clade_label_total){trace->spans[i].label, trace->spans[i].nanoseconds, 1};
    qsort(totals, spans, sizeof *totals, by_label);
    for (size_t i = 0; i < spans; i++) {
        if (count > 0 && by_label(&totals[count - 1], &totals[i]) == 0) {
            totals[count - 1].nanoseconds += totals[i].nanoseconds;
            totals[count - 1].commands++;
        } else {
            totals[count++] = totals[i];
        }
    }
    qsort(totals, count, sizeof *totals, longest_first);
    trace->data.totals = totals;
    trace->data.total_count = count;
    return CLADE_OK;
}

clade_status clade_trace_end(clade_device *device, clade_trace **trace) {
    CLD_REQUIRE(trace);
    *trace = nullptr;
    CLD_REQUIRE(device);
    cld_device_lock(device);
    clade_trace *ended = device->object.context->trace;
    device->object.context->trace = nullptr;
    cld_device_unlock(device);
    if (!ended)
        return CLD_INVALID("%s: device '%s' has no trace running; call clade_trace_begin first", __func__,
                           device->object.label);
    clade_status status = read_spans(device->object.context, ended);
    release_events(ended);
    if (status == CLADE_OK)
        status = add_up(ended);
    if (status == CLADE_OK)
        *trace = ended;
    else
        clade_trace_release(ended);
    return status;
}

void clade_trace_release(clade_trace *trace) {
    if (!trace)
        return;
    release_events(trace);
    free(trace->events);
    free(trace->spans);
    free(trace->totals);
    free(trace);
}

const clade_trace_data *clade_trace_get_data(const clade_trace *trace) {
    return trace ? &trace->data : nullptr;
}
