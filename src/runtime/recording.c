/* Checks the arguments of each command and records it. */
#include "runtime/bind_group.h"
#include "runtime/buffer.h"
#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/pipeline.h"

#include <stdio.h>
#include <string.h>

static const cld_context *context_of(const clade_recorder *recorder) {
    return recorder->device->object.context;
}

static clade_status describe_dispatch(const clade_recorder *recorder, const clade_dispatch_desc *desc,
                                      cld_command *command) {
    const clade_pipeline *pipeline = desc->pipeline;
    CLADE_TRY(cld_check_object(pipeline, context_of(recorder), "dispatch", "pipeline"));
    for (uint32_t index = 0; index < CLADE_MAX_BIND_GROUPS; index++) {
        CLADE_TRY(cld_bind_group_check(desc->groups[index], pipeline, index));
        command->groups[index] = desc->groups[index];
    }
    size_t inline_size = desc->inline_data ? desc->inline_size : 0;
    if (inline_size != pipeline->inline_size)
        return CLD_INVALID("pipeline '%s' takes %zu bytes of inline data, but the dispatch gives %zu",
                           pipeline->object.label, pipeline->inline_size, inline_size);
    if (inline_size > 0)
        memcpy(command->inline_data, desc->inline_data, inline_size);
    command->pipeline = desc->pipeline;
    return CLADE_OK;
}

clade_status clade_dispatch(clade_recorder *recorder, const clade_dispatch_desc *desc, uint32_t x, uint32_t y,
                            uint32_t z) {
    CLD_REQUIRE(recorder);
    CLD_REQUIRE(desc);
    cld_command command = {.kind = CLD_DISPATCH, .counts = {x, y, z}};
    CLADE_TRY(describe_dispatch(recorder, desc, &command));
    CLADE_TRY(cld_check_workgroup_counts(desc->pipeline, command.counts));
    return cld_recorder_append(recorder, &command, 1);
}

clade_status clade_dispatch_indirect(clade_recorder *recorder, const clade_dispatch_desc *desc,
                                     clade_buffer *counts, size_t offset) {
    CLD_REQUIRE(recorder);
    CLD_REQUIRE(desc);
    cld_command command = {.kind = CLD_DISPATCH, .source = counts, .source_offset = offset};
    CLADE_TRY(describe_dispatch(recorder, desc, &command));
    CLADE_TRY(
        cld_check_range(counts, context_of(recorder), offset, sizeof command.counts, __func__, "counts"));
    if (offset % sizeof(uint32_t) != 0)
        return CLD_INVALID("%s: offset %zu is not a multiple of 4", __func__, offset);
    return cld_recorder_append(recorder, &command, 1);
}

clade_status clade_copy(clade_recorder *recorder, const clade_copy_desc *desc) {
    CLD_REQUIRE(recorder);
    CLD_REQUIRE(desc);
    size_t from = desc->source_offset, to = desc->destination_offset, size = desc->size;
    CLADE_TRY(cld_check_range(desc->source, context_of(recorder), from, size, __func__, "source"));
    CLADE_TRY(cld_check_range(desc->destination, context_of(recorder), to, size, __func__, "destination"));
    if (size == 0)
        return CLADE_OK;
    if (desc->source == desc->destination && from < to + size && to < from + size)
        return CLD_INVALID("%s: source and destination overlap in buffer '%s'", __func__,
                           desc->source->object.label);
    cld_command command = {.kind = CLD_COPY,
                           .source = desc->source,
                           .destination = desc->destination,
                           .source_offset = from,
                           .destination_offset = to,
                           .size = size};
    return cld_recorder_append(recorder, &command, 1);
}

clade_status clade_fill(clade_recorder *recorder, clade_buffer *buffer, size_t offset, size_t size,
                        uint32_t word) {
    CLD_REQUIRE(recorder);
    CLADE_TRY(cld_check_range(buffer, context_of(recorder), offset, size, __func__, "buffer"));
    if (offset % sizeof word != 0 || size % sizeof word != 0)
        return CLD_INVALID("%s: offset %zu and size %zu must be multiples of 4", __func__, offset, size);
    if (size == 0)
        return CLADE_OK;
    cld_command command = {.kind = CLD_FILL,
                           .destination = buffer,
                           .destination_offset = offset,
                           .size = size,
                           .fill_word = word};
    return cld_recorder_append(recorder, &command, 1);
}

clade_status clade_timestamp(clade_recorder *recorder, const char *label) {
    CLD_REQUIRE(recorder);
    CLD_REQUIRE(label);
    cld_command command = {.kind = CLD_TIMESTAMP};
    snprintf(command.label, sizeof command.label, "%s", label);
    return cld_recorder_append(recorder, &command, 1);
}
