/* One checked command, and how it reaches the queue. */
#ifndef CLADE_RUNTIME_COMMAND_H
#define CLADE_RUNTIME_COMMAND_H

#include "runtime/object.h"

typedef enum cld_command_kind {
    CLD_DISPATCH,
    CLD_COPY,
    CLD_FILL,
    CLD_TIMESTAMP,
} cld_command_kind;

typedef struct cld_command {
    cld_command_kind kind;
    /* The objects that the command keeps alive; NULL where its kind has none. */
    clade_pipeline *pipeline;
    clade_bind_group *groups[CLADE_MAX_BIND_GROUPS];
    clade_buffer *source; /* of a copy, or of an indirect dispatch's counts */
    clade_buffer *destination;
    cl_event event; /* of a timestamp's latest run */

    size_t source_offset, destination_offset, size;
    uint32_t counts[3];
    uint32_t fill_word;
    union {
        unsigned char inline_data[CLADE_MAX_INLINE_SIZE];
        char label[CLADE_LABEL_SIZE];
    };
} cld_command;

void cld_command_retain(const cld_command *command);
void cld_command_release(const cld_command *command);

clade_status cld_check_workgroup_counts(const clade_pipeline *pipeline, const uint32_t counts[3]);

/* The caller holds the context's mutex. */
clade_status cld_command_enqueue(cld_command *command, const cld_context *context);

#endif
