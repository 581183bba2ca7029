/* A run of little-endian 32-bit words. The same calls measure, write or read it, so a layout is stated once.
 * The first failure sticks, and reads then give zeros. */
#ifndef CLADE_PHYSICS_WORD_STREAM_H
#define CLADE_PHYSICS_WORD_STREAM_H

#include <clade/physics.h>

/* With neither `input` nor `output`, it only counts. */
typedef struct cld_word_stream {
    const uint8_t *input;
    uint8_t *output;
    size_t at, size; /* in bytes */
    clade_status status;
} cld_word_stream;

void cld_stream_note(cld_word_stream *stream, clade_status status);

/* Integers or floats, as they are. */
void cld_pass_words(cld_word_stream *stream, void *words, size_t count);
void cld_pass_long(cld_word_stream *stream, uint64_t *value);

/* These check what they read. Each gives the value that it wrote or read. */
uint32_t cld_pass_below(cld_word_stream *stream, const char *name, uint32_t value, uint64_t limit);
bool cld_pass_flag(cld_word_stream *stream, const char *name, bool flag);

/* The length of a list that follows, whose items take at least `item_words` each. */
uint32_t cld_pass_length(cld_word_stream *stream, const char *name, size_t length, size_t item_words);

void cld_pass_within(cld_word_stream *stream, const char *name, void *floats, size_t count, float least,
                     float most);

#endif
