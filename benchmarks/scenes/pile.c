/* The pile: awake, mostly asleep, and in its first step. */
#include "support/pile.h"
#include "scenes/layout.h"
#include "support/keys.h"

enum {
    COLUMNS_FOR_EACH_LIFT = 100,
    STEPS_TO_FALL_ASLEEP = 120
};

static size_t lifts_among(size_t columns) {
    return (columns + COLUMNS_FOR_EACH_LIFT - 1) / COLUMNS_FOR_EACH_LIFT;
}

static clade_status build_pile(bench_scene *scene, size_t size) {
    size_t side = pile_side(size);
    scene->size = side * side * PILE_LAYERS;
    CLADE_TRY(scene_reserve(scene, 1 + scene->size + (scene->sleeping ? lifts_among(side * side) : 0), 0, 0));
    for (size_t i = 0; i <= scene->size; i++)
        scene_add_body(scene, pile_body(side, i));
    return CLADE_OK;
}

static float top_of(const bench_scene *scene, const clade_body_state *states, bool is_asleep) {
    float top = 0;
    for (size_t i = 1; i <= scene->size; i++)
        if (states[i].is_asleep == is_asleep)
            top = fmaxf(top, states[i].position.y);
    return top;
}

static void judge_pile(const bench_scene *scene, const scene_outcome *outcome, bench_verdict *verdict) {
    bench_expect(verdict, "top", top_of(scene, outcome->states, false), PILE_LOWEST_TOP, PILE_HIGHEST_TOP);
}

/* A kinematic box rises out of the floor under one column in each hundred, too fast to let it sleep. */
static clade_status build_asleep(bench_scene *scene, size_t size) {
    scene->sleeping = true;
    CLADE_TRY(build_pile(scene, size));
    size_t columns = scene->size / PILE_LAYERS, lifts = lifts_among(columns);
    for (size_t i = 0; i < lifts; i++) {
        clade_body_desc lift = scene->bodies[1 + i * columns / lifts + mix_bits(i + 1) % (columns / lifts)];
        lift.type = CLADE_BODY_KINEMATIC;
        lift.position.y = -lift.shape.half_extents.y;
        lift.linear_velocity.y = 2 * clade_world_defaults().sleep_speed;
        scene_add_body(scene, lift);
    }
    return CLADE_OK;
}

static void judge_asleep(const bench_scene *scene, const scene_outcome *outcome, bench_verdict *verdict) {
    const clade_body_state *states = outcome->states;
    size_t asleep = 0, lifted = lifts_among(scene->size / PILE_LAYERS) * PILE_LAYERS;
    for (size_t i = 1; i <= scene->size; i++)
        asleep += states[i].is_asleep;
    double boxes = (double)scene->size, unlifted_share = (double)(scene->size - lifted) / boxes;
    bench_expect(verdict, "asleep", (double)asleep / boxes, unlifted_share - 0.001, unlifted_share);
    if (lifted < scene->size)
        bench_expect(verdict, "top", top_of(scene, states, true), PILE_LOWEST_TOP, PILE_HIGHEST_TOP);
    float seconds = (float)(scene->recipe->untimed_runs + scene->recipe->timed_runs) * SCENE_STEP_SECONDS;
    float rise = scene->bodies[scene->body_count - 1].linear_velocity.y * seconds;
    bench_expect(verdict, "lifted_top", top_of(scene, states, false) - rise, PILE_LOWEST_TOP,
                 PILE_HIGHEST_TOP);
}

/* The gaps are wider than one step's fall, so every box falls freely. */
static void judge_first_step(const bench_scene *scene, const scene_outcome *outcome, bench_verdict *verdict) {
    clade_vec3 free_fall = scaled(clade_world_defaults().gravity, SCENE_STEP_SECONDS);
    float error = 0;
    for (size_t i = 1; i <= scene->size; i++)
        error = fmaxf(error, length(minus(outcome->states[i].linear_velocity, free_fall)));
    bench_expect(verdict, "speed_error", error, 0, 0.001);
}

const scene_recipe scene_pile = {build_pile, judge_pile, PILE_STEPS / 2, PILE_STEPS / 2, {1000, 10240}};
const scene_recipe scene_asleep = {
    build_asleep, judge_asleep, STEPS_TO_FALL_ASLEEP, PILE_STEPS / 2, {1000, 10240}};
const scene_recipe scene_first_step = {build_pile, judge_first_step, 0, 1, {10240}};
const scene_recipe scene_falling = {build_pile, judge_first_step, 1, 0, {10240}};
