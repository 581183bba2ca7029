/* Copies between ordinary host memory and a buffer. */
#ifndef CLADE_RUNTIME_TRANSFER_H
#define CLADE_RUNTIME_TRANSFER_H

#include "runtime/buffer.h"
#include "runtime/paging.h"

/* The range has been checked, and may be empty. Both wait. */
clade_status cld_write_range(cld_range range, const void *data);
clade_status cld_read_range(cld_range range, void *data);

/* Only queues the write, so `data` must last until the next wait for the device. The range is not empty. */
clade_status cld_start_write(cld_range range, const void *data);

/* A second queue, whose transfers run beside the work of the device's own. Nothing orders the two: the caller
 * waits for the device before a buffer comes over, and a transfer is complete on return. */
clade_status cld_side_queue_open(const cld_context *context, cl_command_queue *queue);
void cld_side_queue_close(cl_command_queue queue); /* takes NULL */
clade_status cld_side_write(cl_command_queue queue, cld_range range, const void *data, cld_paging paging);
clade_status cld_side_read(cl_command_queue queue, cld_range range, void *data, cld_paging paging);

void cld_staging_release(cld_context *context);

#endif
