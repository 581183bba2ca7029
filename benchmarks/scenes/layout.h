/* What the recipes build scenes with. */
#ifndef CLADE_BENCH_LAYOUT_H
#define CLADE_BENCH_LAYOUT_H

#include "scenes/scene.h"
#include "scenes/vectors.h"

/* Makes room for the most that will be added. */
clade_status scene_reserve(bench_scene *scene, size_t bodies, size_t joints, size_t probes);

/* Gives the id by which the scene's joints name the body. */
clade_body_id scene_add_body(bench_scene *scene, clade_body_desc body);

clade_body_desc body_at(clade_shape shape, clade_vec3 position);
clade_body_desc static_body_at(clade_shape shape, clade_vec3 position);

/* A capsule whose round ends just reach the two points. */
clade_body_desc capsule_between(clade_vec3 from, clade_vec3 to, float radius);

/* Square layers of cubic cells, standing on the origin. */
typedef struct scene_grid {
    size_t side, count;
    float pitch;
} scene_grid;

scene_grid grid_of_about(size_t count, size_t layers, float pitch);
float grid_half_width(scene_grid grid);

/* The middle of a cell. They go layer by layer. */
clade_vec3 grid_cell(scene_grid grid, size_t index);

float random_between(uint64_t *seed, float least, float most);
clade_vec3 random_direction(uint64_t *seed);
clade_quat random_rotation(uint64_t *seed);

#endif
