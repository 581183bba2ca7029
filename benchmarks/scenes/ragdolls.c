/* Separate scenes in one place. In each, a ragdoll with limits and motors falls on a plane of its own. */
#include "scenes/layout.h"
#include "scenes/quality.h"

enum {
    BONES = 16
};

typedef struct bone {
    size_t parent;
    clade_vec3 from, to; /* it is joined to its parent at `from` */
    float radius;
    clade_vec3 hinge; /* the axis; zeros for a ball joint */
} bone;

static const bone bones[BONES] = {
    {0, {-0.2f, 0, 0}, {0.2f, 0, 0}, 0.09f, {0, 0, 0}},        /* pelvis */
    {0, {0, 0.08f, 0}, {0, 0.32f, 0}, 0.1f, {1, 0, 0}},        /* belly */
    {1, {0, 0.32f, 0}, {0, 0.6f, 0}, 0.12f, {0, 0, 0}},        /* chest */
    {2, {0, 0.6f, 0}, {0, 0.85f, 0}, 0.1f, {0, 0, 0}},         /* head */
    {2, {0.14f, 0.5f, 0}, {0.44f, 0.5f, 0}, 0.06f, {0, 0, 0}}, /* left arm */
    {4, {0.44f, 0.5f, 0}, {0.72f, 0.5f, 0}, 0.05f, {0, 1, 0}},
    {5, {0.72f, 0.5f, 0}, {0.9f, 0.5f, 0}, 0.05f, {0, 0, 1}},
    {2, {-0.14f, 0.5f, 0}, {-0.44f, 0.5f, 0}, 0.06f, {0, 0, 0}}, /* right arm */
    {7, {-0.44f, 0.5f, 0}, {-0.72f, 0.5f, 0}, 0.05f, {0, 1, 0}},
    {8, {-0.72f, 0.5f, 0}, {-0.9f, 0.5f, 0}, 0.05f, {0, 0, 1}},
    {0, {0.12f, -0.08f, 0}, {0.12f, -0.5f, 0}, 0.08f, {0, 0, 0}}, /* left leg */
    {10, {0.12f, -0.5f, 0}, {0.12f, -0.9f, 0}, 0.06f, {1, 0, 0}},
    {11, {0.12f, -0.9f, 0}, {0.12f, -0.95f, 0.22f}, 0.05f, {1, 0, 0}},
    {0, {-0.12f, -0.08f, 0}, {-0.12f, -0.5f, 0}, 0.08f, {0, 0, 0}}, /* right leg */
    {13, {-0.12f, -0.5f, 0}, {-0.12f, -0.9f, 0}, 0.06f, {1, 0, 0}},
    {14, {-0.12f, -0.9f, 0}, {-0.12f, -0.95f, 0.22f}, 0.05f, {1, 0, 0}},
};

static clade_vec3 placed(clade_quat turn, clade_vec3 point) {
    return plus(rotated(turn, point), (clade_vec3){0, 1.3f, 0});
}

/* The motors are slow enough to be still turning when the timing ends. */
static clade_joint_desc joint_of(const bone *part, clade_quat turn, uint64_t *seed) {
    bool is_hinge = length(part->hinge) > 0;
    clade_joint_desc joint = {.type = is_hinge ? CLADE_JOINT_HINGE : CLADE_JOINT_BALL,
                              .anchor = placed(turn, part->from),
                              .axis = rotated(turn, is_hinge ? part->hinge : minus(part->to, part->from)),
                              .controls = {.has_limits = true, .upper = 1}};
    if (is_hinge) {
        joint.controls.lower = -1;
        joint.controls.motor_speed = random_between(seed, -0.5f, 0.5f);
        joint.controls.max_motor_force = 10;
    }
    return joint;
}

static void add_world(bench_scene *scene, uint32_t number, uint64_t *seed) {
    clade_body_desc ground = static_body_at(clade_plane(), (clade_vec3){});
    ground.scene = number;
    scene_add_body(scene, ground);
    clade_quat turn = random_rotation(seed);
    clade_body_id ids[BONES] = {};
    for (size_t i = 0; i < BONES; i++) {
        clade_body_desc body =
            capsule_between(placed(turn, bones[i].from), placed(turn, bones[i].to), bones[i].radius);
        body.scene = number;
        ids[i] = scene_add_body(scene, body);
    }
    for (size_t i = 1; i < BONES; i++) {
        clade_joint_desc joint = joint_of(&bones[i], turn, seed);
        joint.a = ids[bones[i].parent];
        joint.b = ids[i];
        scene->joints[scene->joint_count++] = joint;
    }
}

static clade_status build(bench_scene *scene, size_t size) {
    if (size > CLADE_MAX_SCENES)
        return CLADE_FAIL(CLADE_ERROR_LIMIT, "--size: %zu scenes are more than a world holds", size);
    scene->size = size;
    CLADE_TRY(scene_reserve(scene, size * (BONES + 1), size * (BONES - 1), 0));
    uint64_t seed = 1;
    for (uint32_t i = 0; i < size; i++)
        add_world(scene, i, &seed);
    return CLADE_OK;
}

static void judge(const bench_scene *scene, const scene_outcome *outcome, bench_verdict *verdict) {
    bench_expect(verdict, "anchor_gap", widest_anchor_gap(scene, outcome->states), 0, 0.02);
    bench_expect(verdict, "depth", deepest_point(scene, outcome->states, level_ground), -0.02, 0.02);
    bench_expect(verdict, "energy", energy_share(scene, outcome->states), 0, 0.5);
}

const scene_recipe scene_worlds = {build, judge, 60, 60, {128}};
