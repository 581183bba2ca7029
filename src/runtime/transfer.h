/* Blocking copies between ordinary host memory and a buffer. */
#ifndef CLADE_RUNTIME_TRANSFER_H
#define CLADE_RUNTIME_TRANSFER_H

#include "runtime/object.h"

/* One of `source` and `destination` is NULL. */
typedef struct cld_transfer {
    cl_mem memory;
    size_t offset, size;
    const void *source;
    void *destination;
} cld_transfer;

cl_int cld_transfer_run(cld_context *context, cld_transfer transfer);

/* The queue must be idle. */
void cld_staging_release(cld_context *context);

#endif
