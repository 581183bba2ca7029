/* All that clade asks of the operating system: Linux, macOS or Windows. */
#ifndef CLADE_RUNTIME_OS_H
#define CLADE_RUNTIME_OS_H

#include "runtime/text.h"

#include <stdio.h>

/* A lock that its holder may take again. */
typedef struct cld_mutex cld_mutex;

/* NULL when out of memory. */
cld_mutex *cld_mutex_create();
void cld_mutex_destroy(cld_mutex *mutex);
void cld_mutex_lock(cld_mutex *mutex);
void cld_mutex_unlock(cld_mutex *mutex);

enum {
    CLD_MAX_THREADS = 16
};

/* Runs `work` on up to `threads` threads, of which this one is number 0, and waits for them. There may be
 * fewer, so they must take their work from a shared queue. */
void cld_share_work(void (*work)(void *shared, unsigned thread), void *shared, unsigned threads);

/* Adds the folder for this user's caches to `path`; false if there is none. */
bool cld_add_user_cache_directory(cld_text *path);

/* Makes the folder and those above it, for this user alone. `path` is as it was afterwards. */
void cld_make_directories(char *path);

/* Readers see the old file or the whole new one. On failure errno says why. */
bool cld_replace_file(const char *path, const void *data, size_t size);

/* A stream whose output goes nowhere, or NULL. It is inline because it serves the physics library. */
static inline FILE *cld_open_sink() {
#ifdef _WIN32
    return fopen("NUL", "w");
#else
    return fmemopen(nullptr, 256, "w+");
#endif
}

#endif
