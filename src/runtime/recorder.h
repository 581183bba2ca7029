/* A list of commands, and its submission. */
#ifndef CLADE_RUNTIME_RECORDER_H
#define CLADE_RUNTIME_RECORDER_H

#include "runtime/command.h"

struct clade_recorder {
    clade_device *device;
    bool is_immediate; /* then `commands` holds only timestamps that have run */
    cld_command *commands;
    size_t count, capacity;
    char label[CLADE_LABEL_SIZE]; /* for new commands; may be empty */
};

/* Records copies of all the commands, or none. The immediate recorder submits them as one. */
clade_status cld_recorder_append(clade_recorder *recorder, const cld_command *commands, size_t count);

clade_status cld_record_launch(clade_recorder *recorder, const cld_launch_desc *desc);

/* Resets the recorder and frees its storage. */
void cld_recorder_clear(clade_recorder *recorder);

#endif
