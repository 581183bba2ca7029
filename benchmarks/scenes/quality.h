/* What the recipes measure after stepping a scene. */
#ifndef CLADE_BENCH_QUALITY_H
#define CLADE_BENCH_QUALITY_H

#include "scenes/scene.h"

size_t count_non_finite(const bench_scene *scene, const clade_body_state *states);

/* The ground's height under a point. */
typedef float scene_ground(const bench_scene *scene, clade_vec3 point);

scene_ground level_ground;

/* How far the lowest point of any dynamic body is under the ground. */
float deepest_point(const bench_scene *scene, const clade_body_state *states, scene_ground *ground);

/* The dynamic bodies' energy of height and travel, for each unit of mass, over what they began with. */
double energy_share(const bench_scene *scene, const clade_body_state *states);

/* The fastest body's speed, over that of a fall from the highest start to y = 0. */
double speed_share(const bench_scene *scene, const clade_body_state *states);

/* The widest gap between two bodies' copies of their joint's anchor. */
float widest_anchor_gap(const bench_scene *scene, const clade_body_state *states);

#endif
