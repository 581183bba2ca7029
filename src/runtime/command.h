/* One checked command, and how it reaches the queue. */
#ifndef CLADE_RUNTIME_COMMAND_H
#define CLADE_RUNTIME_COMMAND_H

#include "runtime/launch.h"

typedef enum cld_command_kind {
    CLD_DISPATCH,
    CLD_COPY,
    CLD_FILL,
    CLD_TIMESTAMP,
} cld_command_kind;

typedef struct cld_command {
    cld_command_kind kind;
    uint32_t fill_word;
    /* The command keeps these alive; they are NULL where its kind has none. */
    cld_launch *launch;
    cld_range source, destination;
    cl_event event;               /* of a timestamp's latest run */
    cl_int refusal;               /* why that run has none */
    char label[CLADE_LABEL_SIZE]; /* may be empty */
} cld_command;

void cld_command_retain(const cld_command *command);
void cld_command_release(const cld_command *command);

clade_status cld_command_check_unmapped(const cld_command *command);

/* The caller holds the context's mutex. */
clade_status cld_command_enqueue(cld_command *command, cld_context *context);

#endif
