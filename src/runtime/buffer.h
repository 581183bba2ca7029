#ifndef CLADE_RUNTIME_BUFFER_H
#define CLADE_RUNTIME_BUFFER_H

#include "runtime/object.h"

struct clade_buffer {
    cld_object object;
    cl_mem memory;
    size_t size;
};

/* Fails unless `buffer`, which `user` takes as its `role`, lives in `context` and holds the range. */
clade_status cld_check_range(const clade_buffer *buffer, const cld_context *context, size_t offset,
                             size_t size, const char *user, const char *role);

/* Queues the fill of a range that has been checked. */
clade_status cld_buffer_fill(const clade_buffer *buffer, size_t offset, size_t size, uint32_t word);

/* An empty buffer that kernels get as a null pointer, or NULL with the message set. */
clade_buffer *cld_null_buffer_create(cld_context *context);

#endif
