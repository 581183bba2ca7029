/* What every runtime object has: a reference count, a label and the context that it lives in. */
#ifndef CLADE_RUNTIME_OBJECT_H
#define CLADE_RUNTIME_OBJECT_H

#include "runtime/discovery.h"
#include "runtime/os.h"

#include <stdatomic.h>

/* Pinned host memory for large transfers, made on first use. */
typedef struct cld_staging {
    cld_mutex *mutex;
    uint32_t threads;
    cl_mem memory;
    char *mapped;
} cld_staging;

/* The OpenCL side of a device. Objects hold this and not the clade_device, which can then cache them without
 * a cycle. */
typedef struct cld_context {
    atomic_size_t references;
    cld_adapter adapter;
    cl_context handle;
    cl_command_queue queue;
    cld_mutex *mutex; /* guards kernel arguments, the device's caches and the order of whole submissions */
    _Atomic uint64_t allocated_bytes;
    cld_staging staging;
} cld_context;

clade_status cld_context_create(const cld_adapter *adapter, cld_context **context);
void cld_context_release(cld_context *context);

/* The first member of each object. */
typedef struct cld_object {
    atomic_size_t references;
    cld_context *context;
    void (*finalize)(void *self);
    char label[CLADE_LABEL_SIZE];
} cld_object;

/* A zeroed object of `size` bytes with one reference, or NULL with the message set. */
void *cld_object_create(cld_context *context, size_t size, const char *label, void (*finalize)(void *self));

/* Both take any object, or NULL. */
void cld_retain(void *object);
void cld_release(void *object);

/* Fails unless `object`, which `user` takes as its `role`, exists and lives in `context`. */
clade_status cld_check_object(const void *object, const cld_context *context, const char *user,
                              const char *role);

#endif
