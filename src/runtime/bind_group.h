#ifndef CLADE_RUNTIME_BIND_GROUP_H
#define CLADE_RUNTIME_BIND_GROUP_H

#include "runtime/object.h"

typedef struct cld_bound_range {
    uint32_t binding;
    clade_binding_kind kind;
    clade_buffer *buffer;
    cl_mem memory; /* the buffer's own, or a sub-buffer that the group owns */
    size_t size;
} cld_bound_range;

struct clade_bind_group {
    cld_object object;
    size_t count;
    cld_bound_range ranges[];
};

/* NULL if the group has no such binding. */
const cld_bound_range *cld_bind_group_find(const clade_bind_group *group, uint32_t binding);

/* Fails unless `group`, which may be NULL, is just what `pipeline` takes as group `index`. */
clade_status cld_bind_group_check(const clade_bind_group *group, const clade_pipeline *pipeline,
                                  uint32_t index);

#endif
