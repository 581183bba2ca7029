/* The first half of every primitive that is built on tiled_scan.cl. */
#ifndef CLADE_PRIMITIVES_TILED_SCAN_H
#define CLADE_PRIMITIVES_TILED_SCAN_H

#include "primitives/job.h"

/* Sets params->chunks, the work-groups of the second kernel, and gives the buffer with the chunks' sums. */
clade_buffer *cld_sum_chunks(cld_job *job, const cld_kernel *kernel, clade_type sum_type, clade_buffer *terms,
                             clade_buffer *live, cld_scan_params *params);

#endif
