/* Vectors in double precision, for work on shapes. */
#ifndef CLADE_PHYSICS_VECTOR_H
#define CLADE_PHYSICS_VECTOR_H

#include "lib/shared.h"

#include <clade/physics.h>
#include <math.h>

typedef struct cld_vector {
    double at[3];
} cld_vector;

static inline cld_vector cld_vector_of(clade_vec3 v) {
    return (cld_vector){{v.x, v.y, v.z}};
}

static inline cld_vector cld_xyz(cld_float4 v) {
    return (cld_vector){{v.x, v.y, v.z}};
}

static inline cld_float4 cld_cell_of(cld_vector v, double w) {
    return (cld_float4){(float)v.at[0], (float)v.at[1], (float)v.at[2], (float)w};
}

/* a + factor * b */
static inline cld_vector cld_add(cld_vector a, double factor, cld_vector b) {
    return (cld_vector){{a.at[0] + factor * b.at[0], a.at[1] + factor * b.at[1], a.at[2] + factor * b.at[2]}};
}

static inline double cld_dot(cld_vector a, cld_vector b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline cld_vector cld_cross(cld_vector a, cld_vector b) {
    return (cld_vector){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                         a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

static inline double cld_length(cld_vector v) {
    return sqrt(cld_dot(v, v));
}

static inline cld_vector cld_unit(cld_vector v) {
    return cld_add((cld_vector){}, 1 / cld_length(v), v);
}

static inline cld_vector cld_turned(cld_float4 rotation, cld_vector v) {
    cld_vector across = cld_cross(cld_xyz(rotation), v);
    return cld_add(cld_add(v, 2.0 * rotation.w, across), 2, cld_cross(cld_xyz(rotation), across));
}

typedef struct cld_box {
    cld_vector lower, upper;
} cld_box;

#define CLD_EMPTY_BOX ((cld_box){{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}})

static inline void cld_enclose(cld_box *box, cld_vector point) {
    for (int i = 0; i < 3; i++) {
        box->lower.at[i] = fmin(box->lower.at[i], point.at[i]);
        box->upper.at[i] = fmax(box->upper.at[i], point.at[i]);
    }
}

#endif
