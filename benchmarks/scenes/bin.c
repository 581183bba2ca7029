/* Unit boxes that fall, each turned at random, into a bin, and pile up about ten deep. */
#include "scenes/layout.h"
#include "scenes/quality.h"

constexpr int LAYERS = 20;
constexpr int BIN_BOXES = 5;

/* The cells are wider than a box's diagonal. */
static scene_grid grid_for(size_t size) {
    return grid_of_about(size, LAYERS, 1.8f);
}

/* The layers lie to either side in turn, or the boxes would land in columns. */
static float stagger_of(scene_grid grid) {
    return grid.pitch / 4;
}

static float inner_half_width(scene_grid grid) {
    return grid_half_width(grid) + stagger_of(grid);
}

static void add_bin(bench_scene *scene, scene_grid grid) {
    const float half_thickness = 2, half_height = LAYERS * grid.pitch / 2;
    float middle = inner_half_width(grid) + half_thickness, outside = middle + half_thickness;
    scene_add_body(scene, static_body_at(clade_box(outside, half_thickness, outside),
                                         (clade_vec3){0, -half_thickness, 0}));
    for (int sign = -1; sign <= 1; sign += 2) {
        scene_add_body(scene, static_body_at(clade_box(half_thickness, half_height, outside),
                                             (clade_vec3){(float)sign * middle, half_height, 0}));
        scene_add_body(scene, static_body_at(clade_box(outside, half_height, half_thickness),
                                             (clade_vec3){0, half_height, (float)sign * middle}));
    }
}

static clade_status build(bench_scene *scene, size_t size) {
    scene_grid grid = grid_for(size);
    scene->size = grid.count;
    CLADE_TRY(scene_reserve(scene, BIN_BOXES + grid.count, 0, 0));
    add_bin(scene, grid);
    uint64_t seed = 1;
    for (size_t i = 0; i < grid.count; i++) {
        float shift = i / (grid.side * grid.side) % 2 ? stagger_of(grid) : -stagger_of(grid);
        clade_body_desc box =
            body_at(clade_box(0.5f, 0.5f, 0.5f), plus(grid_cell(grid, i), (clade_vec3){shift, 0, shift}));
        box.rotation = random_rotation(&seed);
        scene_add_body(scene, box);
    }
    return CLADE_OK;
}

static void judge(const bench_scene *scene, const scene_outcome *outcome, bench_verdict *verdict) {
    const clade_body_state *states = outcome->states;
    float inside = inner_half_width(grid_for(scene->size));
    size_t escaped = 0;
    for (size_t i = BIN_BOXES; i < scene->body_count; i++)
        escaped += fmaxf(fabsf(states[i].position.x), fabsf(states[i].position.z)) > inside;
    bench_expect_none(verdict, "escaped", escaped);
    bench_expect(verdict, "depth", deepest_point(scene, states, level_ground), -0.02, 0.25);
    /* Boxes that filled space would keep 0.17 of their energy, or less in the roomier small bins. */
    bench_expect(verdict, "energy", energy_share(scene, states), 0.1, 0.6);
    bench_expect(verdict, "speed", speed_share(scene, states), 0, 1);
}

/* The top layer lands at about step 135. */
const scene_recipe scene_bin = {build, judge, 90, 60, {2000}};
