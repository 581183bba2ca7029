/* A device is lost, for good, once nobody can tell which of its commands ran. A command that the driver
 * merely refuses loses nothing. */
#ifndef CLADE_RUNTIME_LOSS_H
#define CLADE_RUNTIME_LOSS_H

#include "runtime/context.h"

/* Loses the device unless `code` is CL_SUCCESS. */
void cld_lose(cld_context *context, cl_int code);

/* Comes before anything is queued. */
clade_status cld_check_not_lost(const cld_context *context);

/* As cld_check, for a call whose failure loses the device. It also fails if the device was lost before. */
clade_status cld_check_vital(cld_context *context, cl_int code, const char *action, const char *label);

/* The same for a call that waits for commands, which may have failed by itself or because of the queue. */
clade_status cld_check_wait(cld_context *context, cl_int code, const char *action, const char *label);

/* After a call that waited for commands gave `code`. */
bool cld_is_queue_sound(cl_command_queue queue, cl_int code);

#endif
