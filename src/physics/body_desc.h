/* From a body as users describe it to a body as the kernels hold it. */
#ifndef CLADE_PHYSICS_BODY_DESC_H
#define CLADE_PHYSICS_BODY_DESC_H

#include "physics/types.h"

#include <clade/physics.h>

clade_status cld_check_velocity(clade_velocity velocity, bool is_static);
clade_status cld_check_body(const clade_world *world, const clade_body_desc *desc);

/* `desc` has passed cld_check_body. */
cld_transfer cld_make_body(const clade_world *world, const clade_body_desc *desc);

#endif
