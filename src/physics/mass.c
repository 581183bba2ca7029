#include "physics/mass.h"

#include <math.h>
#include <string.h>

cld_mass cld_scale_mass(cld_mass mass, double factor) {
    mass.mass *= factor;
    for (int i = 0; i < 9; i++)
        mass.inertia[i / 3][i % 3] *= factor;
    return mass;
}

/* Adds the inertia of a point of `weight` at `arm`. */
static void add_point(cld_mass *mass, double weight, cld_vector arm) {
    for (int i = 0; i < 9; i++)
        mass->inertia[i / 3][i % 3] +=
            weight * ((i / 3 == i % 3 ? cld_dot(arm, arm) : 0) - arm.at[i / 3] * arm.at[i % 3]);
}

cld_mass cld_add_masses(cld_mass a, cld_mass b) {
    double total = a.mass + b.mass;
    if (total == 0)
        return a;
    cld_vector apart = cld_add(b.centre, -1, a.centre);
    cld_mass sum = {total, .centre = cld_add(a.centre, b.mass / total, apart)};
    for (int i = 0; i < 9; i++)
        sum.inertia[i / 3][i % 3] = a.inertia[i / 3][i % 3] + b.inertia[i / 3][i % 3];
    add_point(&sum, a.mass * b.mass / total, apart);
    return sum;
}

cld_mass cld_place_mass(cld_mass mass, cld_vector position, cld_float4 rotation) {
    cld_mass placed = {mass.mass, .centre = cld_add(position, 1, cld_turned(rotation, mass.centre))};
    cld_vector axes[3];
    for (int i = 0; i < 3; i++)
        axes[i] = cld_turned(rotation, (cld_vector){{i == 0, i == 1, i == 2}});
    for (int i = 0; i < 9; i++)
        for (int k = 0; k < 9; k++)
            placed.inertia[i / 3][i % 3] +=
                axes[k / 3].at[i / 3] * mass.inertia[k / 3][k % 3] * axes[k % 3].at[i % 3];
    return placed;
}

/* Its inertia is that of a twentieth of its mass at each corner. */
cld_mass cld_tetrahedron_mass(const cld_vector corners[4]) {
    cld_vector base = cld_cross(cld_add(corners[2], -1, corners[0]), cld_add(corners[3], -1, corners[0]));
    cld_mass mass = {.mass = cld_dot(cld_add(corners[1], -1, corners[0]), base) / 6};
    for (int i = 0; i < 4; i++)
        mass.centre = cld_add(mass.centre, 0.25, corners[i]);
    for (int i = 0; i < 4; i++)
        add_point(&mass, mass.mass / 20, cld_add(corners[i], -1, mass.centre));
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
