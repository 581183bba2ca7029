#include "runtime/os.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct cld_mutex {
    pthread_mutex_t handle;
};

cld_mutex *cld_mutex_create(void) {
    pthread_mutexattr_t attributes;
    if (pthread_mutexattr_init(&attributes) != 0)
        return NULL;
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
    cld_mutex *mutex = malloc(sizeof *mutex);
    if (mutex && pthread_mutex_init(&mutex->handle, &attributes) != 0) {
        free(mutex);
        mutex = NULL;
    }
    pthread_mutexattr_destroy(&attributes);
    return mutex;
}

void cld_mutex_destroy(cld_mutex *mutex) {
    if (mutex)
        pthread_mutex_destroy(&mutex->handle);
    free(mutex);
}

void cld_mutex_lock(cld_mutex *mutex) {
    pthread_mutex_lock(&mutex->handle);
}

void cld_mutex_unlock(cld_mutex *mutex) {
    pthread_mutex_unlock(&mutex->handle);
}

typedef struct worker {
    pthread_t handle;
    void (*work)(void *shared, unsigned thread);
    void *shared;
    unsigned number;
} worker;

static void *run_worker(void *untyped) {
    const worker *self = untyped;
    self->work(self->shared, self->number);
    return NULL;
}

void cld_share_work(void (*work)(void *shared, unsigned thread), void *shared, unsigned threads) {
    worker workers[CLD_MAX_THREADS];
    unsigned started = 1;
    for (long cores = sysconf(_SC_NPROCESSORS_ONLN);
         started < threads && started < CLD_MAX_THREADS && started < cores; started++) {
        workers[started] = (worker){.work = work, .shared = shared, .number = started};
        if (pthread_create(&workers[started].handle, NULL, run_worker, &workers[started]) != 0)
            break;
    }
    work(shared, 0);
    while (--started > 0)
        pthread_join(workers[started].handle, NULL);
}

bool cld_add_user_cache_directory(cld_text *path) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    /* The XDG specification says to ignore a relative path. */
    if (cache && *cache == '/')
        cld_text_print(path, "%s", cache);
    else if (home && *home == '/')
        cld_text_print(path, "%s/.cache", home);
    return path->size > 0;
}

void cld_make_directories(char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    mkdir(path, S_IRWXU);
}

bool cld_replace_file(const char *path, const void *data, size_t size) {
    /* No other running thread has this process and this stack. */
    cld_text draft = {0};
    cld_text_print(&draft, "%s.%ld-%p", path, (long)getpid(), (void *)&draft);
    FILE *file = draft.has_failed ? NULL : fopen(draft.chars, "wbx");
    bool is_written = file && fwrite(data, 1, size, file) == size;
    bool is_replaced = file && fclose(file) == 0 && is_written && rename(draft.chars, path) == 0;
    int cause = errno;
    if (file && !is_replaced)
        remove(draft.chars);
    free(draft.chars);
    errno = cause;
    return is_replaced;
}
