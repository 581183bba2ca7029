/* Which bodies pass through each other. */
#ifndef CLADE_KERNELS_PHYSICS_FILTERS_CL
#define CLADE_KERNELS_PHYSICS_FILTERS_CL

#include "lib/search.cl"
#include "physics/common.cl"
#include "physics/joint_types.h"

static bool may_meet(global const cld_body *a, global const cld_body *b) {
    return (a->group & b->mask) && (b->group & a->mask) && !(a->is_sensor && b->is_sensor);
}

static bool are_joined(global const cld_filter *filters, global const cld_joint *joints, uint a, uint b,
                       cld_step_params params) {
    ulong wanted = upsample(min(a, b), max(a, b));
    uint place;
    COUNT_BEFORE(place, i, params.filter_count, upsample(filters[i].lower, filters[i].higher) < wanted);
    for (; place < params.filter_count && upsample(filters[place].lower, filters[place].higher) == wanted;
         place++)
        if (!joints[filters[place].joint].is_broken)
            return true;
    return false;
}

#endif
