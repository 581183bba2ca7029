#include "runtime/os.h"

#include <pthread.h>
#include <stdlib.h>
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
