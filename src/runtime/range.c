/* The checks on a range of a buffer. */
#include "runtime/buffer.h"
#include "runtime/error.h"

static const char *usage_name(uint32_t usage) {
    return usage & CLADE_USAGE_INDIRECT    ? "INDIRECT"
           : usage & CLADE_USAGE_STORAGE   ? "STORAGE"
           : usage & CLADE_USAGE_UNIFORM   ? "UNIFORM"
           : usage & CLADE_USAGE_COPY_DST  ? "COPY_DST"
           : usage & CLADE_USAGE_COPY_SRC  ? "COPY_SRC"
           : usage & CLADE_USAGE_MAP_WRITE ? "MAP_WRITE"
                                           : "MAP_READ";
}

clade_status cld_check_range(cld_range range, const cld_context *context, uint32_t usage, const char *user,
                             const char *role) {
    const clade_buffer *buffer = range.buffer;
    CLADE_TRY(cld_check_object(buffer, context, user, role));
    if (range.offset > buffer->size || range.size > buffer->size - range.offset)
        return CLD_INVALID("%s: %s: %zu bytes at offset %zu lie outside buffer '%s' of %zu bytes", user, role,
                           range.size, range.offset, buffer->object.label, buffer->size);
    if (!(buffer->usage & usage))
        return CLD_INVALID("%s: %s: buffer '%s' was made without CLADE_USAGE_%s", user, role,
                           buffer->object.label, usage_name(usage));
    return CLADE_OK;
}

clade_status cld_check_words(cld_range range, const char *user, const char *role) {
    if (cld_is_strict(range.buffer->object.context) && (range.offset | range.size) % sizeof(uint32_t) != 0)
        return CLD_INVALID(
            "%s: %s: under a preset, offset %zu and size %zu in buffer '%s' must be multiples of 4", user,
            role, range.offset, range.size, range.buffer->object.label);
    return CLADE_OK;
}

clade_status cld_check_unmapped(const clade_buffer *buffer) {
    if (buffer && buffer->is_mapped)
        return CLD_INVALID("buffer '%s' is mapped; unmap it first", buffer->object.label);
    return CLADE_OK;
}

clade_status cld_check_writable(const clade_buffer *buffer) {
    if (buffer && buffer->is_read_only)
        return CLD_INVALID("buffer '%s' was made with CL_MEM_READ_ONLY, so kernels cannot write to it",
                           buffer->object.label);
    return CLADE_OK;
}

bool cld_ranges_overlap(cld_range a, cld_range b) {
    size_t a_start = a.buffer->origin + a.offset, b_start = b.buffer->origin + b.offset;
    return a.buffer->root == b.buffer->root && a.size > 0 && b.size > 0 && a_start < b_start + b.size &&
           b_start < a_start + a.size;
}
