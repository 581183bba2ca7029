/* The arrays of a job: checked, and given device memory if they lie on the host. */
#ifndef CLADE_PRIMITIVES_OPERAND_H
#define CLADE_PRIMITIVES_OPERAND_H

#include "primitives/params.h"

#include <clade/primitives.h>

typedef struct cld_job cld_job;

typedef enum cld_access {
    CLD_READ = 1,
    CLD_WRITE = 2,
    CLD_UPDATE = CLD_READ | CLD_WRITE,
    CLD_WRITE_OR_REPLACE = CLD_WRITE | 4, /* may be exactly the first operand */
} cld_access;

/* Where kernels find a host array. */
typedef enum cld_staging_kind {
    CLD_NOT_STAGED,
    CLD_IN_PARCEL,
    CLD_IN_SCRATCH,
    CLD_SHARED, /* the buffer is the host array itself, and the operand owns it */
} cld_staging_kind;

typedef struct cld_operand {
    const char *name;
    clade_array given;
    cld_access access;
    size_t element_size;

    /* What kernels take. Without a live count, `live` is NULL. */
    clade_buffer *buffer, *live;
    cld_span span;
    cld_staging_kind staging;

    /* The result's length is the sum of these; the rest of a host array is left alone. */
    struct cld_length {
        clade_buffer *live;
        cld_span span;
    } lengths[2];
} cld_operand;

/* Adds an array that decides its own length. The result is valid even after a failure. */
cld_operand *cld_operand_add(cld_job *job, const char *name, clade_array array, cld_access access);

/* Adds an array with an element for each of `leader`, and of `second_leader` unless that is NULL. */
cld_operand *cld_operand_add_follower(cld_job *job, const char *name, clade_array array, cld_access access,
                                      const cld_operand *leader, const cld_operand *second_leader);

/* Adds one CLADE_U32 that receives how many elements the result has. */
cld_operand *cld_operand_add_count(cld_job *job, clade_array array);

/* Makes `count` the length of the result in `output`, which may be NULL. */
void cld_operand_limit(cld_operand *output, const cld_operand *count);

/* Fails the job unless the elements of `operand` are CLADE_U32. */
void cld_operand_expect_words(cld_job *job, const cld_operand *operand);

/* Fails the job if they are records or structs. */
void cld_operand_expect_scalars(cld_job *job, const cld_operand *operand);

/* Fails the job unless the elements of `operand` are like those of `model`. */
void cld_operand_expect_type(cld_job *job, const cld_operand *operand, clade_array model);

static inline size_t cld_operand_offset(const cld_operand *operand) {
    return operand->span.first * operand->element_size;
}

static inline size_t cld_operand_size(const cld_operand *operand) {
    return operand->span.capacity * operand->element_size;
}

#endif
