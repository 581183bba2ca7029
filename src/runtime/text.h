/* Strings that grow. */
#ifndef CLADE_RUNTIME_TEXT_H
#define CLADE_RUNTIME_TEXT_H

#include <clade/base.h>

/* Starts as zeros. Once memory has run out, `has_failed` is set and nothing more is added. The owner frees
 * `chars`. */
typedef struct cld_text {
    char *chars; /* with a terminator; NULL while nothing was added */
    size_t size, capacity;
    bool has_failed;
} cld_text;

void cld_text_add(cld_text *text, const void *bytes, size_t size);
void cld_text_print(cld_text *text, const char *format, ...) CLADE_PRINTF(2);

/* Gives whether all of the file was added; errno says why not. */
bool cld_text_add_file(cld_text *text, const char *path);

/* Goes back to an earlier size. */
void cld_text_cut(cld_text *text, size_t size);

#endif
