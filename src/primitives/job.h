/* One call of a primitive: gathers its commands, then hands them to the caller's recorder as a whole.
 * The first failure sticks and turns later steps into nothing, so a primitive reads as a straight list. */
#ifndef CLADE_PRIMITIVES_JOB_H
#define CLADE_PRIMITIVES_JOB_H

#include "primitives/parcel.h"
#include "runtime/device.h"
#include "runtime/kernel_cache.h"

enum {
    CLD_MAX_OPERANDS = 6
};

/* The scratch memory of a job, in bytes. */
typedef struct cld_footprint {
    size_t total;
    size_t growth;  /* of the buffers that the device does not have yet */
    size_t largest; /* buffer */
} cld_footprint;

struct cld_job {
    const char *name;
    clade_status status;
    clade_device *device;
    cld_tuning tuning;
    bool is_immediate;
    bool only_measures; /* adds up the footprint, and needs no memory behind its arrays */
    bool has_oversized_kernel;
    clade_recorder commands;
    cld_operand operands[CLD_MAX_OPERANDS];
    size_t operand_count;
    cld_parcel parcel;
    clade_buffer *scratch[CLD_SCRATCH_SLOTS];
    size_t scratch_count;
    cld_footprint footprint;
    cld_text preamble;
};

typedef void cld_plan(cld_job *job, const void *desc);

clade_status cld_job_run(clade_recorder *recorder, const char *name, cld_plan *plan, const void *desc);

/* The device memory that cld_job_run would take. */
clade_status cld_job_measure(clade_device *device, const char *name, cld_plan *plan, const void *desc,
                             cld_footprint *footprint);

/* Whether the device can allocate `size` more bytes, in buffers of up to `largest`. */
bool cld_job_has_room(const clade_device *device, size_t size, size_t largest);

void cld_job_fail(cld_job *job, clade_status status, const char *format, ...) CLADE_PRINTF(3);

/* Fails the job if `is_wrong`. */
#define CLD_REFUSE_IF(job, is_wrong, ...)                                                                    \
    ((is_wrong) ? cld_job_fail(job, CLADE_ERROR_INVALID, __VA_ARGS__) : (void)0)

/* A buffer with any contents, owned by the job. */
clade_buffer *cld_job_scratch(cld_job *job, size_t size);

uint32_t cld_job_compute_units(const cld_job *job);

/* The device's zeros, which save a fill before a launch. */
clade_buffer *cld_job_zeros(cld_job *job);

/* The device's fault word, or NULL if the job has no live count and does not otherwise need it. */
clade_buffer *cld_job_faults(cld_job *job, bool is_needed);

void cld_job_zero(cld_job *job, clade_buffer *buffer, size_t offset, size_t size);
/* A buffer may be NULL where the kernel does not use it. */
void cld_job_dispatch(cld_job *job, const cld_kernel *kernel, clade_buffer *const *buffers,
                      const void *params, size_t workgroups);

/* ---- The preamble, which specialises the kernels of all later dispatches ---- */

void cld_job_define(cld_job *job, const char *name, const char *value);
void cld_job_define_number(cld_job *job, const char *name, size_t value);
/* What DEFINE_ORDER takes, and `name`_BITS. */
void cld_job_define_order(cld_job *job, const char *name, clade_type type);

/* Defines `name` as a type that moves `size` bytes, from any multiple of that size. */
void cld_job_define_bits(cld_job *job, const char *name, size_t size);

/* Defines `name` as `wanted` or the most that the device allows, and gives that size. */
uint32_t cld_job_define_workgroup(cld_job *job, const char *name, uint32_t wanted);

/* The most of `shape` that local memory holds, with these bytes for each item and for each work-item. */
cld_tile_shape cld_job_fit_tile(const cld_job *job, cld_tile_shape shape, uint32_t item_size,
                                uint32_t workitem_size);

/* Defines WORKGROUP_SIZE and ITEMS, and gives the items of the tile. */
uint32_t cld_job_define_tile(cld_job *job, cld_tile_shape shape);

static inline uint32_t cld_tile_size(cld_tile_shape shape) {
    return shape.workgroup_size * shape.items;
}

static inline size_t cld_divide_up(size_t count, size_t size) {
    return count / size + (count % size != 0);
}

static inline uint32_t cld_min(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t cld_max(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

#endif
