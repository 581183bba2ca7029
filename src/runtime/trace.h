/* The time that each command takes on the device. */
#ifndef CLADE_RUNTIME_TRACE_H
#define CLADE_RUNTIME_TRACE_H

#include "runtime/context.h"

/* Where the next command is to leave its event; NULL if no trace is running. An empty `label` stands for
 * `name`. The caller holds the context's mutex. */
cl_event *cld_trace_event(cld_context *context, const char *label, const char *name);

#endif
