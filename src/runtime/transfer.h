/* Blocking copies between ordinary host memory and a buffer. */
#ifndef CLADE_RUNTIME_TRANSFER_H
#define CLADE_RUNTIME_TRANSFER_H

#include "runtime/buffer.h"

/* The range has been checked, and may be empty. */
clade_status cld_write_range(cld_range range, const void *data);
clade_status cld_read_range(cld_range range, void *data);

void cld_staging_release(cld_context *context);

#endif
