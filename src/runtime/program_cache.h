/* Compiled programs on disk. Whatever goes wrong here only means compiling again. */
#ifndef CLADE_RUNTIME_PROGRAM_CACHE_H
#define CLADE_RUNTIME_PROGRAM_CACHE_H

#include "runtime/context.h"

/* `wanted` is as in clade_device_desc. The caller frees the result; NULL means no cache. */
char *cld_choose_cache_directory(const char *wanted);

typedef struct cld_cache_key {
    uint64_t low, high;
} cld_cache_key;

/* Covers the device and its driver as well. */
cld_cache_key cld_cache_key_for(const cld_context *context, const char *options, const cld_text *source);

/* Gives whether `entry`, which starts empty, now holds just what was stored under `key`. */
bool cld_cache_load(const cld_context *context, cld_cache_key key, cld_text *entry);

/* Adds a seal to `entry`, and writes it. */
void cld_cache_store(const cld_context *context, cld_cache_key key, cld_text *entry);

#endif
