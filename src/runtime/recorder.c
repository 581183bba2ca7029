#include "runtime/recorder.h"

#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/loss.h"

#include <stdlib.h>
#include <string.h>

clade_status clade_recorder_create(clade_device *device, clade_recorder **recorder) {
    CLD_REQUIRE(recorder);
    *recorder = nullptr;
    CLD_REQUIRE(device);
    *recorder = calloc(1, sizeof **recorder);
    if (!*recorder)
        return CLD_NO_HOST_MEMORY(__func__);
    clade_device_retain(device);
    (*recorder)->device = device;
    return CLADE_OK;
}

void clade_recorder_reset(clade_recorder *recorder) {
    if (!recorder)
        return;
    cld_device_lock(recorder->device);
    for (size_t i = 0; i < recorder->count; i++)
        cld_command_release(&recorder->commands[i]);
    recorder->count = 0;
    cld_device_unlock(recorder->device);
}

void cld_recorder_clear(clade_recorder *recorder) {
    clade_recorder_reset(recorder);
    free(recorder->commands);
    recorder->commands = nullptr;
    recorder->capacity = 0;
}

void clade_recorder_release(clade_recorder *recorder) {
    if (!recorder || recorder->is_immediate)
        return;
    cld_recorder_clear(recorder);
    clade_device_release(recorder->device);
    free(recorder);
}

static clade_status store(clade_recorder *recorder, const cld_command *commands, size_t count) {
    if (recorder->count + count > recorder->capacity) {
        size_t capacity = 2 * (recorder->count + count);
        cld_command *grown = realloc(recorder->commands, capacity * sizeof *grown);
        if (!grown)
            return CLD_NO_HOST_MEMORY("recording");
        recorder->commands = grown;
        recorder->capacity = capacity;
    }
    for (size_t i = 0; i < count; i++) {
        cld_command_retain(&commands[i]);
        cld_command *stored = &recorder->commands[recorder->count++];
        *stored = commands[i];
        if (*recorder->label && stored->kind != CLD_TIMESTAMP)
            memcpy(stored->label, recorder->label, sizeof stored->label);
    }
    return CLADE_OK;
}

/* Runs the commands from `first` on. The caller holds the device's lock. */
static clade_status run(clade_recorder *recorder, size_t first) {
    const cld_object *device = &recorder->device->object;
    CLADE_TRY(cld_check_not_lost(device->context));
    for (size_t i = first; i < recorder->count && device->context->mapped_buffers > 0; i++)
        CLADE_TRY(cld_command_check_unmapped(&recorder->commands[i]));
    for (size_t i = first; i < recorder->count; i++) {
        clade_status status = cld_command_enqueue(&recorder->commands[i], device->context);
        /* A list's work does not depend on its timestamps, so a refused one fails only when it is read. */
        if (recorder->commands[i].kind != CLD_TIMESTAMP || recorder->is_immediate)
            CLADE_TRY(status);
    }
    if (recorder->device->tuning.starts_unflushed)
        return CLADE_OK;
    return cld_check_vital(device->context, clFlush(device->context->queue), "submitting to", device->label);
}

static void keep_only_timestamps(clade_recorder *recorder, size_t first) {
    size_t kept = first;
    for (size_t i = first; i < recorder->count; i++) {
        if (recorder->commands[i].event)
            recorder->commands[kept++] = recorder->commands[i];
        else
            cld_command_release(&recorder->commands[i]);
    }
    recorder->count = kept;
}

clade_status cld_recorder_append(clade_recorder *recorder, const cld_command *commands, size_t count) {
    if (!recorder->is_immediate)
        return store(recorder, commands, count);
    cld_device_lock(recorder->device);
    size_t first = recorder->count;
    clade_status status = store(recorder, commands, count);
    if (status == CLADE_OK)
        status = run(recorder, first);
    keep_only_timestamps(recorder, first);
    cld_device_unlock(recorder->device);
    return status;
}

clade_status cld_record_launch(clade_recorder *recorder, const cld_launch_desc *desc) {
    cld_command command = {.kind = CLD_DISPATCH};
    CLADE_TRY(cld_launch_create(recorder->device, desc, &command.launch));
    clade_status status = cld_recorder_append(recorder, &command, 1);
    cld_release(command.launch);
    return status;
}

void clade_recorder_set_label(clade_recorder *recorder, const char *label) {
    if (!recorder)
        return;
    cld_device_lock(recorder->device);
    cld_copy_label(recorder->label, label);
    cld_device_unlock(recorder->device);
}

clade_status clade_submit(clade_recorder *recorder) {
    CLD_REQUIRE(recorder);
    if (recorder->is_immediate)
        return CLADE_OK;
    cld_device_lock(recorder->device);
    clade_status status = run(recorder, 0);
    cld_device_unlock(recorder->device);
    return status;
}

static clade_status read_clock(cld_context *context, const cld_command *command, cl_ulong *nanoseconds) {
    CLADE_TRY(
        cld_check_wait(context, clWaitForEvents(1, &command->event), "reading timestamp", command->label));
    cl_int code = clGetEventProfilingInfo(command->event, CL_PROFILING_COMMAND_END, sizeof *nanoseconds,
                                          nanoseconds, nullptr);
    return cld_check(code, "reading timestamp", command->label);
}

static clade_status read_times(const clade_recorder *recorder, clade_time *times, size_t capacity,
                               size_t *count) {
    cl_ulong start = 0, now = 0;
    *count = 0;
    for (size_t i = 0; i < recorder->count; i++) {
        const cld_command *command = &recorder->commands[i];
        CLADE_TRY(cld_check(command->refusal, "taking timestamp", command->label));
        if (!command->event)
            continue;
        if (*count < capacity) {
            CLADE_TRY(read_clock(recorder->device->object.context, command, &now));
            start = *count == 0 ? now : start;
            memcpy(times[*count].label, command->label, sizeof command->label);
            times[*count].nanoseconds = now > start ? now - start : 0;
        }
        ++*count;
    }
    return CLADE_OK;
}

clade_status clade_recorder_get_times(clade_recorder *recorder, clade_time *times, size_t capacity,
                                      size_t *count) {
    CLD_REQUIRE(recorder);
    CLD_REQUIRE(count);
    if (capacity > 0)
        CLD_REQUIRE(times);
    cld_device_lock(recorder->device);
    clade_status status = read_times(recorder, times, capacity, count);
    cld_device_unlock(recorder->device);
    return status;
}
