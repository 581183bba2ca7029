#include "support/scenes.h"

constexpr int HEIGHT = 4;
constexpr int GROUND = 2 * HEIGHT;

typedef struct towers {
    clade_world *world;
    const clade_body_id *ids; /* two towers from the bottom up, then the ground */
} towers;

static size_t count_asleep(towers scene, size_t first, size_t count) {
    const clade_body_state *states = states_of(scene.world, scene.ids + first, count);
    size_t asleep = 0;
    for (size_t i = 0; i < count; i++)
        asleep += states[i].is_asleep;
    return asleep;
}

static towers sleeping_towers() {
    clade_world_desc settings = clade_world_defaults();
    if (is_small_run) {
        settings.sleep_time = STEP;
        settings.sleep_speed = 0.5f;
    }
    clade_body_desc bodies[GROUND + 1] = {[GROUND] = ground(false)};
    for (int i = 0; i < GROUND; i++)
        bodies[i] = cube_at(i < HEIGHT ? 0 : 5, 0.5f + (float)(i % HEIGHT), 0);
    towers scene = {.world = test_world(settings)};
    scene.ids = add_all(scene.world, bodies, COUNT_OF(bodies));
    run(scene.world, is_small_run ? 3 : 90);
    CU_ASSERT_EQUAL(count_asleep(scene, 0, GROUND), GROUND);
    CU_ASSERT_EQUAL(clade_world_get_stats(scene.world).sleeping_contacts, GROUND);
    return scene;
}

static void sleepers_do_not_move() {
    towers scene = sleeping_towers();
    const clade_body_state *before = states_of(scene.world, scene.ids, GROUND);
    run(scene.world, 2);
    expect_same_states(before, states_of(scene.world, scene.ids, GROUND), GROUND);
}

static void a_hit_wakes_its_whole_island_at_once_and_no_other() {
    const clade_body_type types[] = {CLADE_BODY_DYNAMIC, CLADE_BODY_KINEMATIC};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        towers scene = sleeping_towers();
        clade_body_desc ball = body_at(clade_sphere(0.3f), -0.85f, HEIGHT - 0.5f, 0);
        ball.type = types[i];
        ball.linear_velocity.x = 10;
        add(scene.world, ball);
        run(scene.world, 1);
        CU_ASSERT_EQUAL(count_asleep(scene, 0, HEIGHT), 0);
        CU_ASSERT_EQUAL(count_asleep(scene, HEIGHT, HEIGHT), HEIGHT);
        CU_ASSERT(state_of(scene.world, scene.ids[HEIGHT - 1]).linear_velocity.x > 0.3f);
    }
}

static void losing_a_support_wakes_what_stood_on_it() {
    towers scene = sleeping_towers();
    MUST(clade_world_remove_bodies(scene.world, scene.ids, 1));
    run(scene.world, 1);
    CU_ASSERT_EQUAL(count_asleep(scene, 1, GROUND - 1), HEIGHT);
    MUST(clade_world_remove_bodies(scene.world, scene.ids + GROUND, 1));
    /* It takes over the ground's slot, which must not pass for the ground still being there. */
    add(scene.world, cube_at(50, 0, 0));
    run(scene.world, 1);
    CU_ASSERT_EQUAL(count_asleep(scene, HEIGHT, HEIGHT), 0);
}

static void moving_a_support_wakes_what_stood_on_it() {
    for (int is_lowered = 0; is_lowered < 2; is_lowered++) {
        towers scene = sleeping_towers();
        clade_pose pose = {{0.3f, is_lowered ? -3 : -1, 0}, {0, 0, 0, 1}};
        MUST(clade_world_set_poses(scene.world, scene.ids + GROUND, &pose, 1));
        run(scene.world, 1);
        CU_ASSERT_EQUAL(count_asleep(scene, 0, GROUND), 0);
    }
}

CU_TestInfo sleep_tests[] = {
    TEST(moving_a_support_wakes_what_stood_on_it),
    TEST(sleepers_do_not_move),
    TEST(a_hit_wakes_its_whole_island_at_once_and_no_other),
    TEST(losing_a_support_wakes_what_stood_on_it),
    CU_TEST_INFO_NULL,
};
