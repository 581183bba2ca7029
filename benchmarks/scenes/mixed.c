/* Spheres, capsules and hulls that fall a few deep on a bumpy triangle mesh with a raised rim. */
#include "scenes/layout.h"
#include "scenes/quality.h"
#include "support/keys.h"

#include <stdlib.h>

constexpr int LAYERS = 5;
constexpr int RIM_CELLS = 3;

static const float cell_size = 1, bump_height = 0.6f, rim_slope = 2;

static scene_grid grid_for(size_t size) {
    return grid_of_about(size, LAYERS, 1.15f);
}

/* The mesh is square, and this many vertices wide. */
static size_t mesh_side(const bench_scene *scene) {
    return (size_t)ceilf(2 * grid_half_width(grid_for(scene->size)) / cell_size) + 2 * RIM_CELLS + 1;
}

static clade_vec3 vertex_at(size_t side, size_t index) {
    size_t column = index % side, row = index / side;
    float half_width = (float)(side - 1) * cell_size / 2;
    float x = (float)column * cell_size - half_width, z = (float)row * cell_size - half_width;
    float into_rim = fmaxf(0, fmaxf(fabsf(x), fabsf(z)) - half_width + RIM_CELLS * cell_size);
    return (clade_vec3){x, bump_height * (1 + sinf(0.9f * x) * cosf(0.7f * z)) / 2 + rim_slope * into_rim, z};
}

static clade_status build_mesh(scene_mesh *mesh, size_t side) {
    mesh->vertices = calloc(side * side, sizeof *mesh->vertices);
    mesh->indices = calloc(side * side, 6 * sizeof *mesh->indices);
    if (!mesh->vertices || !mesh->indices)
        return CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "out of host memory");
    mesh->vertex_count = side * side;
    const size_t corners[] = {0, side, 1, 1, side, side + 1};
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        mesh->vertices[i] = vertex_at(side, i);
        if (i % side == side - 1 || i / side == side - 1)
            continue;
        for (size_t corner = 0; corner < 6; corner++)
            mesh->indices[3 * mesh->triangle_count + corner] = (uint32_t)(i + corners[corner]);
        mesh->triangle_count += 2;
    }
    return CLADE_OK;
}

/* Beyond the mesh it is endlessly high, so a body that has left counts as under it. */
static float mesh_height(const bench_scene *scene, clade_vec3 point) {
    size_t side = mesh_side(scene);
    clade_vec3 cell = scaled(minus(point, scene->mesh.vertices[0]), 1 / cell_size);
    if (!(cell.x >= 0 && cell.z >= 0 && fmaxf(cell.x, cell.z) < (float)(side - 1)))
        return INFINITY;
    const clade_vec3 *corner = &scene->mesh.vertices[(size_t)cell.z * side + (size_t)cell.x];
    float u = cell.x - floorf(cell.x), v = cell.z - floorf(cell.z);
    return u + v <= 1 ? corner[0].y * (1 - u - v) + corner[1].y * u + corner[side].y * v
                      : corner[side + 1].y * (u + v - 1) + corner[1].y * (1 - v) + corner[side].y * (1 - u);
}

/* The points spiral evenly round a sphere, so that each is a corner. */
static scene_hull spiral_hull(size_t point_count) {
    const float golden_angle = 2.3999632f, radius = 0.55f;
    scene_hull hull = {.point_count = point_count};
    for (size_t i = 0; i < point_count; i++) {
        float y = 1 - (float)(2 * i + 1) / (float)point_count, ring = sqrtf(1 - y * y);
        float angle = golden_angle * (float)i;
        hull.points[i] = scaled((clade_vec3){ring * cosf(angle), y, ring * sinf(angle)}, radius);
    }
    return hull;
}

static clade_shape random_shape(uint64_t *seed) {
    const clade_shape shapes[] = {
        clade_sphere(0.5f),
        clade_capsule(0.33f, 0.22f),
        {CLADE_SHAPE_HULL, .geometry = (uint32_t)(next_random(seed) % SCENE_MAX_HULLS)}};
    return shapes[next_random(seed) % 3];
}

static clade_status build(bench_scene *scene, size_t size) {
    scene_grid grid = grid_for(size);
    scene->size = grid.count;
    CLADE_TRY(scene_reserve(scene, 1 + grid.count, 0, 0));
    CLADE_TRY(build_mesh(&scene->mesh, mesh_side(scene)));
    for (; scene->hull_count < SCENE_MAX_HULLS; scene->hull_count++)
        scene->hulls[scene->hull_count] = spiral_hull(SCENE_MAX_HULL_POINTS - 4 * scene->hull_count);
    scene_add_body(scene, static_body_at((clade_shape){.type = CLADE_SHAPE_MESH}, (clade_vec3){}));
    uint64_t seed = 1;
    for (size_t i = 0; i < grid.count; i++) {
        clade_body_desc body =
            body_at(random_shape(&seed), plus(grid_cell(grid, i), (clade_vec3){0, bump_height, 0}));
        body.rotation = random_rotation(&seed);
        scene_add_body(scene, body);
    }
    return CLADE_OK;
}

static void judge(const bench_scene *scene, const scene_outcome *outcome, bench_verdict *verdict) {
    bench_expect(verdict, "depth", deepest_point(scene, outcome->states, mesh_height), -0.1, 0.1);
    bench_expect(verdict, "energy", energy_share(scene, outcome->states), 0.2, 0.8);
}

const scene_recipe scene_mixed = {build, judge, 90, 60, {2000}};
