#include "runtime/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Room for `size` more characters and a terminator. */
static bool reserve(cld_text *text, size_t size) {
    if (!text->has_failed && text->size + size >= text->capacity) {
        size_t capacity = text->size + text->size / 2 + size + 1024;
        char *grown = realloc(text->chars, capacity);
        text->has_failed = !grown;
        if (grown) {
            text->chars = grown;
            text->capacity = capacity;
        }
    }
    return !text->has_failed;
}

void cld_text_cut(cld_text *text, size_t size) {
    text->size = size;
    if (text->chars)
        text->chars[size] = '\0';
}

void cld_text_add(cld_text *text, const void *bytes, size_t size) {
    if (!reserve(text, size))
        return;
    memcpy(text->chars + text->size, bytes, size);
    cld_text_cut(text, text->size + size);
}

void cld_text_print(cld_text *text, const char *format, ...) {
    for (size_t size = 0; reserve(text, size);) {
        va_list arguments;
        va_start(arguments, format);
        size = (size_t)vsnprintf(text->chars + text->size, text->capacity - text->size, format, arguments);
        va_end(arguments);
        bool fits = text->size + size < text->capacity;
        cld_text_cut(text, text->size + (fits ? size : 0));
        if (fits)
            return;
    }
}

bool cld_text_add_file(cld_text *text, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    while (!feof(file) && !ferror(file) && reserve(text, BUFSIZ))
        cld_text_cut(text,
                     text->size + fread(text->chars + text->size, 1, text->capacity - text->size - 1, file));
    bool is_whole = feof(file) && !text->has_failed;
    fclose(file);
    return is_whole;
}
