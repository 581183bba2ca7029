/* Checks of the numbers that users give, and their way into the kernels' types. */
#ifndef CLADE_PHYSICS_CHECKS_H
#define CLADE_PHYSICS_CHECKS_H

#include "lib/shared.h"

#include <clade/physics.h>

#define CLD_BAD_ARGUMENT(...) CLADE_FAIL(CLADE_ERROR_INVALID, __VA_ARGS__)
#define CLD_OUT_OF_MEMORY() CLADE_FAIL((clade_status)CLADE_ERROR_OUT_OF_MEMORY, "out of host memory")

/* Both return from the calling function. */
#define CLD_REQUIRE(pointer) CLD_REQUIRE_LIST(pointer, 1)
#define CLD_REQUIRE_LIST(pointer, count) CLADE_TRY(cld_check_list(#pointer, pointer, count))

/* Within this, no product that the kernels form leaves the range of a float. */
#define CLD_MAX_MAGNITUDE 1e9f

static inline clade_status cld_check_list(const char *name, const void *items, size_t count) {
    return items || count == 0 ? CLADE_OK : CLD_BAD_ARGUMENT("%s is NULL", name);
}

/* What runs for each item of a long list is inline. */
static inline clade_status cld_check_number(const char *name, float value, float least, float most) {
    if (value >= least && value <= most)
        return CLADE_OK;
    return CLD_BAD_ARGUMENT("%s is %g, but must be from %g to %g", name, value, least, most);
}

static inline clade_status cld_check_vector(const char *name, clade_vec3 v, float least, float most) {
    if (v.x >= least && v.x <= most && v.y >= least && v.y <= most && v.z >= least && v.z <= most)
        return CLADE_OK;
    return CLD_BAD_ARGUMENT("%s is (%g, %g, %g), but each must be from %g to %g", name, v.x, v.y, v.z, least,
                            most);
}

static inline clade_status cld_check_finite(const char *name, clade_vec3 v) {
    return cld_check_vector(name, v, -CLD_MAX_MAGNITUDE, CLD_MAX_MAGNITUDE);
}

clade_status cld_check_pose(clade_pose pose);

/* Put the name of an item, or of a function, in front of the message of a failure. */
static inline clade_status cld_name_item(const char *list, size_t index, clade_status status) {
    return status == CLADE_OK ? CLADE_OK : CLADE_FAIL(status, "%s[%zu]: %s", list, index, clade_last_error());
}

clade_status cld_name_failure(const char *function, clade_status status);

static inline cld_float4 cld_widened(clade_vec3 v, float w) {
    return (cld_float4){v.x, v.y, v.z, w};
}

static inline clade_vec3 cld_narrowed(cld_float4 v) {
    return (clade_vec3){v.x, v.y, v.z};
}

cld_float4 cld_unit_rotation(clade_quat rotation);

#endif
