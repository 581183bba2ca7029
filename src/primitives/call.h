/* The host side of arrays.cl: the arrays that the kernels of all primitives but the sorts take. */
#ifndef CLADE_PRIMITIVES_CALL_H
#define CLADE_PRIMITIVES_CALL_H

#include "primitives/job.h"

/* Any but the input may be NULL. */
typedef struct cld_call {
    const cld_operand *input, *keys, *values, *output, *second_output, *count;
    clade_buffer *sums, *scratch;
    bool has_own_faults;
} cld_call;

#define CLD_CALL_KERNEL(source, entry, params) {source, entry, sizeof(params)}

/* Defines the types of the arrays, and gives their places. */
cld_arrays cld_call_define(cld_job *job, const cld_call *call);

void cld_call_launch(cld_job *job, const cld_kernel *kernel, const cld_call *call, const void *params,
                     size_t workgroups);

/* Both define a tile for each work-group. One gives its items, and the other how many cover the input. */
uint32_t cld_call_define_tile(cld_job *job, const cld_call *call, cld_tile_shape shape);
size_t cld_call_define_tiles(cld_job *job, const cld_call *call, cld_tile_shape shape);

/* Defines the tile of a kernel that strides through the input and then adds up to `bins` counts to the
 * result. Gives the number of work-groups. */
size_t cld_call_define_counting(cld_job *job, const cld_call *call, size_t bins);

/* How many of `wanted` items of `size` bytes a work-item of a group can hold. */
uint32_t cld_items_in_registers(const cld_job *job, uint32_t wanted, size_t size);

#endif
