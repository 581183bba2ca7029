#include "physics/checks.h"

#include <math.h>

static double length_of(clade_quat q) {
    return sqrt((double)q.x * q.x + (double)q.y * q.y + (double)q.z * q.z + (double)q.w * q.w);
}

clade_status cld_check_pose(clade_pose pose) {
    CLADE_TRY(cld_check_finite("position", pose.position));
    if (!isnormal(length_of(pose.rotation)))
        return CLD_BAD_ARGUMENT("rotation is zero or not finite; no rotation is {0, 0, 0, 1}");
    return CLADE_OK;
}

clade_status cld_name_failure(const char *function, clade_status status) {
    return status == CLADE_OK ? CLADE_OK : CLADE_FAIL(status, "%s: %s", function, clade_last_error());
}

cld_float4 cld_unit_rotation(clade_quat rotation) {
    double length = length_of(rotation);
    return (cld_float4){(float)(rotation.x / length), (float)(rotation.y / length),
                        (float)(rotation.z / length), (float)(rotation.w / length)};
}
