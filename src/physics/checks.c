#include "physics/checks.h"

#include <math.h>

clade_status cld_check_number(const char *name, float value, float least, float most) {
    if (value >= least && value <= most)
        return CLADE_OK;
    return CLD_BAD_ARGUMENT("%s is %g, but must be from %g to %g", name, value, least, most);
}

clade_status cld_check_vector(const char *name, clade_vec3 v, float least, float most) {
    if (v.x >= least && v.x <= most && v.y >= least && v.y <= most && v.z >= least && v.z <= most)
        return CLADE_OK;
    return CLD_BAD_ARGUMENT("%s is (%g, %g, %g), but each must be from %g to %g", name, v.x, v.y, v.z, least,
                            most);
}

clade_status cld_check_finite(const char *name, clade_vec3 v) {
    return cld_check_vector(name, v, -CLD_MAX_MAGNITUDE, CLD_MAX_MAGNITUDE);
}

static double length_of(clade_quat q) {
    return sqrt((double)q.x * q.x + (double)q.y * q.y + (double)q.z * q.z + (double)q.w * q.w);
}

clade_status cld_check_pose(clade_pose pose) {
    CLADE_TRY(cld_check_finite("position", pose.position));
    if (!isnormal(length_of(pose.rotation)))
        return CLD_BAD_ARGUMENT("rotation is zero or not finite; no rotation is {0, 0, 0, 1}");
    return CLADE_OK;
}

clade_status cld_name_item(const char *list, size_t index, clade_status status) {
    return status == CLADE_OK ? CLADE_OK : CLADE_FAIL(status, "%s[%zu]: %s", list, index, clade_last_error());
}

clade_status cld_name_failure(const char *function, clade_status status) {
    return status == CLADE_OK ? CLADE_OK : CLADE_FAIL(status, "%s: %s", function, clade_last_error());
}

cld_float4 cld_widened(clade_vec3 v, float w) {
    return (cld_float4){v.x, v.y, v.z, w};
}

clade_vec3 cld_narrowed(cld_float4 v) {
    return (clade_vec3){v.x, v.y, v.z};
}

cld_float4 cld_unit_rotation(clade_quat rotation) {
    double length = length_of(rotation);
    return (cld_float4){(float)(rotation.x / length), (float)(rotation.y / length),
                        (float)(rotation.z / length), (float)(rotation.w / length)};
}
