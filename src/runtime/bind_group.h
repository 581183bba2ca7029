/* Ranges of buffers, checked against a layout. */
#ifndef CLADE_RUNTIME_BIND_GROUP_H
#define CLADE_RUNTIME_BIND_GROUP_H

#include "runtime/buffer.h"

struct clade_bind_group {
    cld_object object;
    size_t count;
    struct cld_bound_range {
        clade_binding_layout entry;
        cld_range range;
    } ranges[];
};

/* Checks `binding` against the layout's `entry`. Messages do not name the place. */
clade_status cld_resolve_binding(const clade_pipeline *pipeline, const clade_binding_layout *entry,
                                 const clade_binding *binding, cld_range *range);

/* Gives the range of each binding of the pipeline's layout, with the dynamic offsets added. */
clade_status cld_resolve_groups(const clade_dispatch_desc *desc, cld_range *ranges);

#endif
