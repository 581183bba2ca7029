/* The vector arithmetic that building and judging scenes needs. */
#ifndef CLADE_BENCH_VECTORS_H
#define CLADE_BENCH_VECTORS_H

#include <clade/physics.h>
#include <math.h>

static inline clade_vec3 plus(clade_vec3 a, clade_vec3 b) {
    return (clade_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline clade_vec3 minus(clade_vec3 a, clade_vec3 b) {
    return (clade_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline clade_vec3 scaled(clade_vec3 v, float factor) {
    return (clade_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline float dot(clade_vec3 a, clade_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline clade_vec3 cross(clade_vec3 a, clade_vec3 b) {
    return (clade_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float length(clade_vec3 v) {
    return sqrtf(dot(v, v));
}

static inline clade_vec3 normalised(clade_vec3 v) {
    return scaled(v, 1 / length(v));
}

static inline clade_vec3 rotated(clade_quat rotation, clade_vec3 v) {
    clade_vec3 axis = {rotation.x, rotation.y, rotation.z}, twice = scaled(cross(axis, v), 2);
    return plus(plus(v, scaled(twice, rotation.w)), cross(axis, twice));
}

static inline clade_vec3 unrotated(clade_quat rotation, clade_vec3 v) {
    rotation.w = -rotation.w;
    return rotated(rotation, v);
}

#endif
