/* The host side of scan/kernels.cl. */
#ifndef CLADE_PRIMITIVES_SCAN_TILED_SCAN_H
#define CLADE_PRIMITIVES_SCAN_TILED_SCAN_H

#include "primitives/call.h"

typedef struct cld_scan_kernels {
    cld_kernel sum_level, scan_tiles, reduce_chunks, reduce_sums;
} cld_scan_kernels;

#define CLD_SCAN_KERNELS(source)                                                                             \
    {CLD_CALL_KERNEL(source, "sum_level", cld_scan_params),                                                  \
     CLD_CALL_KERNEL(source, "scan_tiles", cld_scan_params),                                                 \
     CLD_CALL_KERNEL(source, "reduce_chunks", cld_scan_params),                                              \
     CLD_CALL_KERNEL(source, "reduce_sums", cld_scan_params)}

typedef struct cld_scan {
    const cld_scan_kernels *kernels;
    cld_call call;
    cld_scan_params params;
    uint32_t sum_size;                  /* at least that of sum_t */
    uint32_t payload_size, result_size; /* likewise */
    uint32_t items;                     /* optional: in place of the tuning's */
    bool stages_marks;
    bool is_commutative;
} cld_scan;

/* The preamble must define the ends and the call's arrays, and is as before afterwards. */
void cld_tiled_scan(cld_job *job, cld_scan scan);
void cld_tiled_reduce(cld_job *job, cld_scan scan);

#endif
