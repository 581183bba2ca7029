/* Rays, moving spheres and still spheres among boxes, spheres and capsules that float ten deep. */
#include "scenes/brute_force.h"
#include "scenes/layout.h"
#include "support/keys.h"

constexpr int LAYERS = 10;
constexpr int RAYS_FOR_EACH_BODY = 10;
constexpr int PROBES_CHECKED = 1000;

static const float pitch = 1.5f, probe_radius = 0.4f, probe_travel = 50;

static void add_bodies(bench_scene *scene, scene_grid grid, uint64_t *seed) {
    const clade_shape shapes[] = {clade_box(0.5f, 0.3f, 0.4f), clade_sphere(0.55f),
                                  clade_capsule(0.35f, 0.35f)};
    for (size_t i = 0; i < grid.count; i++) {
        clade_vec3 position = plus(grid_cell(grid, i), scaled(random_direction(seed), 0.3f));
        clade_body_desc body = body_at(shapes[next_random(seed) % 3], position);
        body.rotation = random_rotation(seed);
        scene_add_body(scene, body);
    }
}

/* Probes that move start above the bodies and go down at any angle. The others lie among them. */
static clade_status build(bench_scene *scene, size_t size, size_t probes_for_each_body, float radius,
                          float travel) {
    scene_grid grid = grid_of_about(size, LAYERS, pitch);
    scene->size = grid.count;
    scene->probe_count = grid.count * probes_for_each_body;
    CLADE_TRY(scene_reserve(scene, grid.count, 0, scene->probe_count));
    uint64_t seed = 1;
    add_bodies(scene, grid, &seed);
    float reach = grid_half_width(grid), height = LAYERS * pitch;
    for (size_t i = 0; i < scene->probe_count; i++) {
        clade_ray ray = {.motion = scaled(random_direction(&seed), travel)};
        ray.motion.y = -fabsf(ray.motion.y);
        ray.origin.x = random_between(&seed, -reach, reach);
        ray.origin.y =
            travel > 0 ? height + random_between(&seed, 0.75f, 1.5f) : random_between(&seed, 0, height);
        ray.origin.z = random_between(&seed, -reach, reach);
        scene->probes[i] = (clade_probe){clade_sphere(radius), {0, 0, 0, 1}, ray};
    }
    return CLADE_OK;
}

static clade_status build_rays(bench_scene *scene, size_t size) {
    return build(scene, size, RAYS_FOR_EACH_BODY, 0, probe_travel);
}

static clade_status build_sweeps(bench_scene *scene, size_t size) {
    return build(scene, size, 1, probe_radius, probe_travel);
}

static clade_status build_overlaps(bench_scene *scene, size_t size) {
    return build(scene, size, 1, probe_radius, 0);
}

static void judge(const bench_scene *scene, const scene_outcome *outcome, bench_verdict *verdict) {
    bool are_overlaps = scene->recipe == &scene_overlaps;
    size_t found = 0, wrong = 0, stride = (scene->probe_count + PROBES_CHECKED - 1) / PROBES_CHECKED;
    for (size_t i = 0; i < scene->probe_count; i++)
        found += are_overlaps ? outcome->overlap_counts[i] > 0 : outcome->hits[i].body.generation != 0;
#pragma omp parallel for reduction(+ : wrong) if (scene->body_count > 10000)
    for (size_t i = 0; i < scene->probe_count; i += stride)
        wrong += are_overlaps ? !are_all_overlaps(scene, &scene->probes[i], outcome->overlaps[i],
                                                  outcome->overlap_counts[i])
                              : !is_first_hit(scene, &scene->probes[i], &outcome->hits[i]);
    bench_note(verdict, "hit_share", (double)found / (double)scene->probe_count);
    bench_expect_none(verdict, "wrong_probes", wrong);
}

const scene_recipe scene_rays = {build_rays, judge, 1, 0, {10240}};
const scene_recipe scene_sweeps = {build_sweeps, judge, 1, 0, {10240}};
const scene_recipe scene_overlaps = {build_overlaps, judge, 1, 0, {10240}};
