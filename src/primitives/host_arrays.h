/* How the kernels of a job reach arrays in host memory. */
#ifndef CLADE_PRIMITIVES_HOST_ARRAYS_H
#define CLADE_PRIMITIVES_HOST_ARRAYS_H

#include "primitives/operand.h"

/* Gives a host array its place on the device. `is_apart` says that no earlier operand overlaps it. */
void cld_stage_operand(cld_job *job, cld_operand *operand, bool is_apart);

clade_status cld_operands_upload(cld_job *job);
clade_status cld_operands_download(cld_job *job);

/* Once it returns, the device no longer uses the host's memory. */
void cld_operands_release(cld_job *job);

#endif
