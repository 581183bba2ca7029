#include "physics/word_stream.h"

#include "physics/checks.h"

#include <inttypes.h>
#include <string.h>

void cld_stream_note(cld_word_stream *stream, clade_status status) {
    if (stream->status == CLADE_OK)
        stream->status = status;
}

static uint32_t pass_word(cld_word_stream *stream, uint32_t word) {
    if (stream->input && stream->status == CLADE_OK && stream->size - stream->at < sizeof word)
        stream->status = CLD_BAD_ARGUMENT("it ends within a record");
    if (stream->status != CLADE_OK)
        return 0;
    if (stream->input) {
        const uint8_t *bytes = stream->input + stream->at;
        word = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    } else if (stream->output) {
        const uint8_t bytes[] = {(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16),
                                 (uint8_t)(word >> 24)};
        memcpy(stream->output + stream->at, bytes, sizeof bytes);
    }
    stream->at += sizeof word;
    return word;
}

void cld_pass_words(cld_word_stream *stream, void *words, size_t count) {
    for (char *place = words; count-- > 0; place += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, place, sizeof word);
        word = pass_word(stream, word);
        if (stream->input)
            memcpy(place, &word, sizeof word);
    }
}

void cld_pass_long(cld_word_stream *stream, uint64_t *value) {
    uint32_t low = pass_word(stream, (uint32_t)*value);
    *value = (uint64_t)pass_word(stream, (uint32_t)(*value >> 32)) << 32 | low;
}

uint32_t cld_pass_below(cld_word_stream *stream, const char *name, uint32_t value, uint64_t limit) {
    value = pass_word(stream, value);
    if (!stream->input || stream->status != CLADE_OK || value < limit)
        return value;
    stream->status = CLD_BAD_ARGUMENT("%s is %u, but must be below %" PRIu64, name, value, limit);
    return 0;
}

bool cld_pass_flag(cld_word_stream *stream, const char *name, bool flag) {
    return cld_pass_below(stream, name, flag, 2);
}

uint32_t cld_pass_length(cld_word_stream *stream, const char *name, size_t length, size_t item_words) {
    return cld_pass_below(stream, name, (uint32_t)length,
                          (stream->size - stream->at) / sizeof(uint32_t) / item_words + 1);
}

void cld_pass_within(cld_word_stream *stream, const char *name, void *floats, size_t count, float least,
                     float most) {
    cld_pass_words(stream, floats, count);
    for (size_t i = 0; i < count && stream->input && stream->status == CLADE_OK; i++) {
        float value;
        memcpy(&value, (const char *)floats + i * sizeof value, sizeof value);
        stream->status = cld_check_number(name, value, least, most);
    }
}
