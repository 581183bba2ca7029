#include "physics/mass.h"

#include <math.h>
#include <string.h>

cld_mass cld_scale_mass(cld_mass mass, double factor) {
    mass.mass *= factor;
    for (int i = 0; i < 9; i++)
        mass.inertia[i / 3][i % 3] *= factor;
    return mass;
}

/* Turns the frame `q` about its own `axis`, and the tensor with it. */
static void turn_frame(double tensor[3][3], double q[4], int axis, double angle) {
    int i = (axis + 1) % 3, j = (axis + 2) % 3;
    double cosine = cos(angle), sine = sin(angle), c = cos(angle / 2), s = sin(angle / 2);
    for (int side = 0; side < 2; side++) {
        for (int k = 0; k < 3; k++) {
            double *first = side ? &tensor[i][k] : &tensor[k][i],
                   *second = side ? &tensor[j][k] : &tensor[k][j], old = *first;
            *first = cosine * old + sine * *second;
            *second = cosine * *second - sine * old;
        }
    }
    double old[4] = {q[0], q[1], q[2], q[3]};
    q[axis] = c * old[axis] + s * old[3];
    q[i] = c * old[i] + s * old[j];
    q[j] = c * old[j] - s * old[i];
    q[3] = c * old[3] - s * old[axis];
}

/* Jacobi's method, with each turn chosen to leave the smaller moment at the earlier axis. */
cld_float4 cld_principal_axes(const cld_mass *mass, double moments[3]) {
    const int most_sweeps = 12;
    double tensor[3][3], q[4] = {0, 0, 0, 1};
    memcpy(tensor, mass->inertia, sizeof tensor);
    double negligible = 1e-12 * (tensor[0][0] + tensor[1][1] + tensor[2][2]);
    for (int turn = 0, settled = 0; turn < 3 * most_sweeps && settled < 3; turn++) {
        int axis = turn % 3, i = (axis + 1) % 3, j = (axis + 2) % 3;
        double sign = i < j ? 1 : -1, rise = sign * (tensor[j][j] - tensor[i][i]);
        settled = fabs(tensor[i][j]) <= negligible && rise >= -negligible ? settled + 1 : 0;
        if (settled == 0)
            turn_frame(tensor, q, axis, atan2(-2 * sign * tensor[i][j], rise) / 2);
    }
    for (int i = 0; i < 3; i++)
        moments[i] = tensor[i][i];
    return (cld_float4){(float)q[0], (float)q[1], (float)q[2], (float)q[3]};
}
