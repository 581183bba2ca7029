/* From a joint as users describe it to a joint as the kernels take it. */
#ifndef CLADE_PHYSICS_JOINT_DESC_H
#define CLADE_PHYSICS_JOINT_DESC_H

#include "physics/joint_types.h"
#include "physics/roster.h"

clade_status cld_check_controls(clade_joint_type type, const clade_joint_controls *controls);
clade_status cld_check_joint(const cld_roster *roster, const clade_joint_desc *desc);

/* These take what has passed the checks. */
cld_joint_controls cld_make_controls(const clade_joint_controls *controls);
cld_joint cld_make_joint(const clade_joint_desc *desc);

#endif
