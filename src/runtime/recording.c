/* Checks the arguments of copies, fills and timestamps, and records them. */
#include "runtime/device.h"
#include "runtime/error.h"

static const cld_context *context_of(const clade_recorder *recorder) {
    return recorder->device->object.context;
}

clade_status clade_copy(clade_recorder *recorder, const clade_copy_desc *desc) {
    CLD_REQUIRE(recorder);
    CLD_REQUIRE(desc);
    cld_range from = {desc->source, desc->source_offset, desc->size},
              to = {desc->destination, desc->destination_offset, desc->size};
    CLADE_TRY(cld_check_range(from, context_of(recorder), CLADE_USAGE_COPY_SRC, __func__, "source"));
    CLADE_TRY(cld_check_range(to, context_of(recorder), CLADE_USAGE_COPY_DST, __func__, "destination"));
    CLADE_TRY(cld_check_words(from, __func__, "source"));
    CLADE_TRY(cld_check_words(to, __func__, "destination"));
    if (cld_ranges_overlap(from, to))
        return CLD_INVALID("%s: source and destination overlap in buffer '%s'", __func__,
                           from.buffer->object.label);
    if (cld_is_strict(context_of(recorder)) && from.buffer == to.buffer)
        return CLD_INVALID("%s: under a preset, buffer '%s' cannot be both source and destination", __func__,
                           from.buffer->object.label);
    cld_command command = {.kind = CLD_COPY, .source = from, .destination = to};
    return desc->size == 0 ? CLADE_OK : cld_recorder_append(recorder, &command, 1);
}

clade_status clade_fill(clade_recorder *recorder, clade_buffer *buffer, size_t offset, size_t size,
                        uint32_t word) {
    CLD_REQUIRE(recorder);
    cld_command command = {.kind = CLD_FILL, .destination = {buffer, offset, size}, .fill_word = word};
    CLADE_TRY(
        cld_check_range(command.destination, context_of(recorder), CLADE_USAGE_COPY_DST, __func__, "buffer"));
    if (offset % sizeof word != 0 || size % sizeof word != 0)
        return CLD_INVALID("%s: offset %zu and size %zu must be multiples of 4", __func__, offset, size);
    return size == 0 ? CLADE_OK : cld_recorder_append(recorder, &command, 1);
}

clade_status clade_timestamp(clade_recorder *recorder, const char *label) {
    CLD_REQUIRE(recorder);
    CLD_REQUIRE(label);
    CLADE_TRY(cld_check_clock(context_of(recorder), __func__));
    cld_command command = {.kind = CLD_TIMESTAMP};
    cld_copy_label(command.label, label);
    return cld_recorder_append(recorder, &command, 1);
}
