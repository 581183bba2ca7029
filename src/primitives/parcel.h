/* A job's short host arrays share one buffer, so that they take one write, one read and one wait in all. */
#ifndef CLADE_PRIMITIVES_PARCEL_H
#define CLADE_PRIMITIVES_PARCEL_H

#include "primitives/operand.h"

typedef struct cld_parcel {
    clade_buffer *buffer;
    size_t size;
    char *copy;     /* of the buffer, on the host */
    bool is_in_use; /* the queue may still read `copy` */
} cld_parcel;

/* Gives false if `operand` needs a buffer of its own. */
bool cld_parcel_add(cld_job *job, cld_operand *operand);

clade_status cld_parcel_send(cld_job *job);

/* Brings the results into the parcel's copy. */
clade_status cld_parcel_fetch(cld_job *job);

#endif
