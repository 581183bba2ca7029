/* Chains of capsules, joined by balls and hinges in turn, that swing clear of each other and of the ground.
 */
#include "scenes/layout.h"
#include "scenes/quality.h"

enum {
    LINKS = 10
};

static const float link_length = 0.5f, link_radius = 0.1f;

/* It starts straight, level at the highest. The hinges lie askew, so the swing leaves its plane. */
static void add_chain(bench_scene *scene, clade_body_id holder, clade_vec3 anchor, uint64_t *seed) {
    clade_vec3 link = scaled(random_direction(seed), link_length);
    link.y = -fabsf(link.y);
    for (int i = 0; i < LINKS; i++) {
        clade_vec3 end = plus(anchor, link);
        clade_body_id body = scene_add_body(scene, capsule_between(anchor, end, link_radius));
        scene->joints[scene->joint_count++] =
            (clade_joint_desc){i % 2 ? CLADE_JOINT_HINGE : CLADE_JOINT_BALL, holder, body, anchor,
                               .axis = cross(link, random_direction(seed))};
        holder = body;
        anchor = end;
    }
}

static clade_status build(bench_scene *scene, size_t size) {
    scene_grid grid = grid_of_about(size / LINKS, 1, 2 * (LINKS + 1) * link_length);
    scene->size = grid.count * LINKS;
    CLADE_TRY(scene_reserve(scene, 1 + scene->size, scene->size, 0));
    clade_body_id ground = scene_add_body(scene, static_body_at(clade_plane(), (clade_vec3){}));
    uint64_t seed = 1;
    for (size_t i = 0; i < grid.count; i++)
        add_chain(scene, ground, grid_cell(grid, i), &seed);
    return CLADE_OK;
}

static void judge(const bench_scene *scene, const scene_outcome *outcome, bench_verdict *verdict) {
    bench_expect(verdict, "anchor_gap", widest_anchor_gap(scene, outcome->states), 0, link_length / 20);
    bench_expect(verdict, "energy", energy_share(scene, outcome->states), 0.8, 1.01);
    bench_expect(verdict, "speed", speed_share(scene, outcome->states), 0.05, 2);
}

/* The timing ends near the bottom of the second swing, where the joints are under most load. */
const scene_recipe scene_joints = {build, judge, 110, 60, {2000}};
