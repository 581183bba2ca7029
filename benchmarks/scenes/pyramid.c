/* A solid square pyramid of bricks, each of which rests on four. */
#include "scenes/layout.h"
#include "support/pile.h"

static const clade_vec3 half_brick = {0.5f, 0.25f, 0.5f};

/* The top brick starts this far above its place, so that a world that never moves is wrong. */
static const float top_drop = 0.05f;

static size_t bricks_in(size_t layers) {
    return layers * (layers + 1) * (2 * layers + 1) / 6;
}

static size_t layers_for(size_t bricks) {
    size_t layers = 1;
    while (bricks_in(layers) + bricks_in(layers + 1) < 2 * bricks)
        layers++;
    return layers;
}

static clade_status build(bench_scene *scene, size_t size) {
    size_t layers = layers_for(size);
    scene->size = bricks_in(layers);
    CLADE_TRY(scene_reserve(scene, 1 + scene->size, 0, 0));
    scene_add_body(scene, static_body_at(clade_box((float)layers, 5, (float)layers), (clade_vec3){0, -5, 0}));
    for (size_t layer = 0; layer < layers; layer++) {
        scene_grid grid = grid_of_about((layers - layer) * (layers - layer), 1, 2 * half_brick.x + 0.05f);
        for (size_t i = 0; i < grid.count; i++) {
            clade_vec3 position = grid_cell(grid, i);
            position.y = (float)(2 * layer + 1) * half_brick.y;
            scene_add_body(scene, body_at(clade_box(half_brick.x, half_brick.y, half_brick.z), position));
        }
    }
    scene->bodies[scene->size].position.y += top_drop;
    return CLADE_OK;
}

/* Soft contacts give way in proportion to their load. A pyramid spreads its load, so it must sink less than a
 * column of its height would, going by the 0.03 of the pile's columns. */
static double most_sinking(size_t layers) {
    return 0.01 + 0.03 * (double)(layers * (layers + 1)) / (PILE_LAYERS * (PILE_LAYERS + 1));
}

static void judge(const bench_scene *scene, const scene_outcome *outcome, bench_verdict *verdict) {
    const clade_body_state *states = outcome->states;
    float slide = 0;
    for (size_t i = 1; i <= scene->size; i++) {
        clade_vec3 moved = minus(states[i].position, scene->bodies[i].position);
        slide = fmaxf(slide, hypotf(moved.x, moved.z));
    }
    float sunk = scene->bodies[scene->size].position.y - top_drop - states[scene->size].position.y;
    bench_expect(verdict, "top_sunk", sunk, -0.01, most_sinking(layers_for(scene->size)));
    bench_expect(verdict, "slide", slide, 0, half_brick.x / 2);
}

const scene_recipe scene_pyramid = {build, judge, 60, 60, {2000}};
