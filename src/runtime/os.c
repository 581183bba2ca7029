#include "runtime/os.h"

#include <pthread.h>
#include <stdlib.h>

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
