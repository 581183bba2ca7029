/* Checks of the numbers that users give, and their way into the kernels' types. */
#ifndef CLADE_PHYSICS_CHECKS_H
#define CLADE_PHYSICS_CHECKS_H

#include "lib/shared.h"

#include <clade/physics.h>

#define CLD_BAD_ARGUMENT(...) CLADE_FAIL(CLADE_ERROR_INVALID, __VA_ARGS__)
#define CLD_OUT_OF_MEMORY() CLADE_FAIL((clade_status)CLADE_ERROR_OUT_OF_MEMORY, "out of host memory")

/* Within this, no product that the kernels form leaves the range of a float. */
#define CLD_MAX_MAGNITUDE 1e9f

clade_status cld_check_number(const char *name, float value, float least, float most);
clade_status cld_check_vector(const char *name, clade_vec3 v, float least, float most);
clade_status cld_check_finite(const char *name, clade_vec3 v);
clade_status cld_check_pose(clade_pose pose);

/* Put the name of an item, or of a function, in front of the message of a failure. */
clade_status cld_name_item(const char *list, size_t index, clade_status status);
clade_status cld_name_failure(const char *function, clade_status status);

cld_float4 cld_widened(clade_vec3 v, float w);
clade_vec3 cld_narrowed(cld_float4 v);
cld_float4 cld_unit_rotation(clade_quat rotation);

#endif
