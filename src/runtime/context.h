/* The OpenCL side of a device. Objects hold this and not the clade_device, which can then cache them without
 * a cycle. */
#ifndef CLADE_RUNTIME_CONTEXT_H
#define CLADE_RUNTIME_CONTEXT_H

#include "runtime/discovery.h"
#include "runtime/limits.h"
#include "runtime/os.h"

#include <stdatomic.h>

/* Pinned host memory for large transfers, made on first use. */
typedef struct cld_staging {
    cld_mutex *mutex;
    uint32_t threads;
    cl_mem memory;
    char *mapped;
} cld_staging;

typedef struct cld_context {
    atomic_size_t references;
    cld_adapter adapter;
    cld_limits enforced, highest;
    cl_context handle;
    cl_command_queue queue;
    bool is_adopted, has_clock;
    bool shuns_sub_buffers; /* see offset_entry.h */
    size_t fill_limit;      /* the driver fills a buffer only up to this offset */
    char *cache_directory;  /* NULL: no cache */
    _Atomic uint64_t allocated_bytes, launches, waits;
    _Atomic cl_int loss; /* the error that lost the device, else CL_SUCCESS */
    cld_staging staging;

    cld_mutex
        *mutex; /* guards what follows, kernel arguments, all caches and the order of whole submissions */
    size_t mapped_buffers;
    clade_trace *trace;
} cld_context;

/* With a `queue`, the context is that queue's. */
clade_status cld_context_create(const cld_adapter *adapter, const clade_device_desc *desc,
                                cl_command_queue queue, cld_context **context);
void cld_context_release(cld_context *context);

/* Whether WebGPU's further rules apply. */
static inline bool cld_is_strict(const cld_context *context) {
    return context->enforced.ordinary.limits != CLADE_LIMITS_HIGHEST;
}

/* Fails unless the queue can tell the time. */
clade_status cld_check_clock(const cld_context *context, const char *user);

#endif
