/* How the kernels of a job reach arrays in host memory. */
#ifndef CLADE_PRIMITIVES_HOST_ARRAYS_H
#define CLADE_PRIMITIVES_HOST_ARRAYS_H

#include "primitives/operand.h"

/* The buffer that stands for a host array. `is_apart` says that no earlier operand overlaps it. */
clade_buffer *cld_stage_operand(cld_job *job, cld_operand *operand, bool is_apart);

clade_status cld_operands_upload(const cld_job *job);
clade_status cld_operands_download(const cld_job *job);

/* Once it returns, the device no longer uses the host's memory. */
void cld_operands_release(cld_job *job);

#endif
