/* Scenes whose outcome follows from mechanics, with default settings. */
#include "support/pile.h"
#include "support/scenes.h"

#include <math.h>

static const clade_vec3 y_axis = {0, 1, 0}, z_axis = {0, 0, 1};

static void the_pile_rests_at_its_height() {
    constexpr int SIDE = 11;
    constexpr int BODIES = SIDE * SIDE * PILE_LAYERS + 1;
    clade_body_desc *bodies = test_memory(BODIES * sizeof *bodies);
    for (size_t i = 0; i < BODIES; i++)
        bodies[i] = pile_body(SIDE, i);
    clade_world *world = test_world(sleepless());
    const clade_body_id *ids = add_all(world, bodies, BODIES);
    run(world, PILE_STEPS);
    const clade_body_state *states = states_of(world, ids, BODIES);
    for (size_t i = BODIES - SIDE * SIDE; i < BODIES; i++)
        EXPECT_BETWEEN(states[i].position.y, 9.45, 9.52);
}

static void a_pyramid_stands() {
    clade_world *world = test_world(sleepless());
    clade_body_id top = add(world, ground(false));
    for (int row = 0; row < 20; row++)
        for (int i = 0; i < 20 - row; i++)
            top = add(world, cube_at((float)i - (float)(19 - row) / 2, 0.5f + (float)row, 0));
    run(world, 600);
    EXPECT_BETWEEN(length(difference(state_of(world, top).position, (clade_vec3){0, 19.5f, 0})), 0, 0.1);
}

/* The highest that the body's centre gets after its first bounce. */
static float rebound_height(clade_body_desc floor, clade_body_desc body, float restitution) {
    floor.restitution = body.restitution = restitution;
    clade_world *world = test_world(clade_world_defaults());
    add(world, floor);
    clade_body_id id = add(world, body);
    float highest = 0;
    for (int step = 0; step < 100; step++) {
        run(world, 1);
        clade_body_state state = state_of(world, id);
        highest = state.linear_velocity.y > 0 ? fmaxf(highest, state.position.y) : highest;
    }
    return highest;
}

static void spheres_rebound_by_their_restitution() {
    const float restitutions[] = {0.3f, 0.65f, 1};
    for (size_t i = 0; i < 2 * COUNT_OF(restitutions); i++) {
        float e = restitutions[i / 2];
        EXPECT_NEAR(rebound_height(ground(i % 2), body_at(clade_sphere(0.25f), 0, 2.25f, 0), e) - 0.25,
                    2 * e * e, 0.1);
    }
}

static void a_perfect_bounce_gains_no_height() {
    for (int i = 0; i < 4; i++) {
        float height = random_between(1.5f, 2.5f);
        clade_shape shape = i % 2 ? clade_sphere(0.25f) : clade_box(0.4f, 0.25f, 0.3f);
        EXPECT_BETWEEN(rebound_height(ground(i / 2), body_at(shape, 0, height, 0), 1), height - 0.1, height);
    }
}

static void a_sliding_box_stops_where_friction_says() {
    enum {
        HEADINGS = 12
    };
    for (int is_plane = 0; is_plane < 2; is_plane++) {
        clade_world *world = test_world(clade_world_defaults());
        add(world, ground(is_plane));
        clade_body_desc boxes[HEADINGS];
        for (int i = 0; i < HEADINGS; i++) {
            boxes[i] = body_at(clade_box(0.5f, 0.1f, 0.5f), 10 * (float)i - 60, 0.1f, 0);
            float heading = i < 2 ? 45 * (float)i : random_between(0, 360);
            boxes[i].linear_velocity =
                rotated(rotation_about(y_axis, heading * DEGREES), (clade_vec3){5, 0, 0});
        }
        const clade_body_id *ids = add_all(world, boxes, HEADINGS);
        run(world, 90);
        for (int i = 0; i < HEADINGS; i++) {
            clade_vec3 moved = difference(state_of(world, ids[i]).position, boxes[i].position),
                       v = boxes[i].linear_velocity;
            EXPECT_NEAR(dot(moved, v) / 5 / (25 / (2 * 0.5 * GRAVITY)), 1, 0.03);
            EXPECT_NEAR((moved.x * v.z - moved.z * v.x) / 5, 0, 0.03);
        }
    }
}

/* The body's state after two seconds, with its position relative to where it began. */
static clade_body_state after_slope(clade_shape shape, float height, float degrees, bool is_plane) {
    clade_world *world = test_world(clade_world_defaults());
    clade_body_desc bodies[] = {ground(is_plane), body_at(shape, 0, height, 0)};
    for (int i = 0; i < 2; i++) {
        bodies[i].rotation = rotation_about(z_axis, degrees * DEGREES);
        bodies[i].position = rotated(bodies[i].rotation, bodies[i].position);
    }
    const clade_body_id *ids = add_all(world, bodies, 2);
    run(world, 120);
    clade_body_state state = state_of(world, ids[1]);
    state.position = difference(state.position, bodies[1].position);
    return state;
}

static void a_box_holds_on_a_gentle_slope_and_slides_on_a_steep_one() {
    clade_shape box = clade_box(0.5f, 0.1f, 0.5f);
    float speed = 2 * GRAVITY * (sinf(35 * DEGREES) - 0.5f * cosf(35 * DEGREES));
    for (int is_plane = 0; is_plane < 2; is_plane++) {
        EXPECT_BETWEEN(length(after_slope(box, 0.1f, 24, is_plane).position), 0, 0.005);
        EXPECT_NEAR(length(after_slope(box, 0.1f, 35, is_plane).linear_velocity) / speed, 1, 0.03);
    }
}

static void a_sphere_rolls_down_a_slope_without_slipping() {
    clade_body_state state = after_slope(clade_sphere(0.25f), 0.25f, 20, false);
    float speed = 2 * 5.0f / 7 * GRAVITY * sinf(20 * DEGREES);
    EXPECT_NEAR(length(state.linear_velocity) / speed, 1, 0.01);
    EXPECT_NEAR(state.angular_velocity.z * 0.25 / speed, 1, 0.01);
}

static void a_cube_rests_on_one_a_hundred_times_lighter() {
    clade_world *world = test_world(clade_world_defaults());
    clade_body_desc bodies[] = {ground(false), cube_at(0, 0.5f, 0), cube_at(0, 1.5f, 0)};
    bodies[1].density /= 100;
    const clade_body_id *ids = add_all(world, bodies, 3);
    run(world, 300);
    EXPECT_BETWEEN(state_of(world, ids[2]).position.y, 1.4, 1.51);
}

static void friction_stops_a_spinning_box() {
    clade_world *world = test_world(sleepless());
    clade_body_desc bodies[] = {ground(true), cube_at(0, 0.5f, 0)};
    bodies[1].angular_velocity.y = 10;
    const clade_body_id *ids = add_all(world, bodies, 2);
    run(world, 12);
    /* Its weight rests on its corners, and its inertia is a sixth of its mass. */
    EXPECT_NEAR(state_of(world, ids[1]).angular_velocity.y, 10 - 12 * STEP * 6 * 0.5 * GRAVITY * sqrt(0.5),
                0.2);
    run(world, 30);
    EXPECT_NEAR(state_of(world, ids[1]).angular_velocity.y, 0, 1e-3);
}

static void a_platform_carries_more_boxes_than_there_are_colours() {
    constexpr int SIDE = 10;
    constexpr int BOXES = SIDE * SIDE;
    clade_world *world = test_world(sleepless());
    add(world, ground(true));
    clade_body_id platform = add(world, body_at(clade_box(6, 0.25f, 6), 0, 0.25f, 0));
    clade_body_desc boxes[BOXES];
    for (int i = 0; i < BOXES; i++)
        boxes[i] = cube_at(1.1f * (float)(i % SIDE) - 5, 1.2f, 1.1f * floorf((float)i / SIDE) - 5);
    const clade_body_id *ids = add_all(world, boxes, BOXES);
    run(world, 60);
    const clade_body_state *landed = states_of(world, ids, BOXES);
    run(world, 120);
    CU_ASSERT(clade_world_get_stats(world).split_contacts >= BOXES - 24);
    EXPECT_NEAR(state_of(world, platform).position.y, 0.25, 0.005);
    const clade_body_state *states = states_of(world, ids, BOXES);
    for (int i = 0; i < BOXES; i++) {
        EXPECT_NEAR(states[i].position.y, 1, 0.01);
        EXPECT_BETWEEN(length(difference(states[i].position, landed[i].position)), 0, 0.002);
        EXPECT_BETWEEN(length(states[i].linear_velocity), 0, 0.01);
    }
}

static void fast_cubes_do_not_pass_a_thin_plate() {
    clade_world *world = test_world(clade_world_defaults());
    clade_body_desc bodies[9] = {ground(false)};
    bodies[0].shape.half_extents.y = 0.05f;
    bodies[0].position.y = 0;
    for (size_t i = 1; i < COUNT_OF(bodies); i++) {
        bodies[i] = body_at(clade_box(0.05f, 0.05f, 0.05f), 5 * (float)i, random_between(3, 5), 0);
        bodies[i].linear_velocity.y = i % 2 ? -20 : -120;
    }
    const clade_body_id *ids = add_all(world, bodies, COUNT_OF(bodies));
    run(world, 30);
    for (size_t i = 1; i < COUNT_OF(bodies); i++)
        EXPECT_BETWEEN(state_of(world, ids[i]).position.y, 0.09, 100);
}

CU_TestInfo contacts_tests[] = {
    TEST(the_pile_rests_at_its_height),
    TEST(a_pyramid_stands),
    TEST(spheres_rebound_by_their_restitution),
    TEST(a_perfect_bounce_gains_no_height),
    TEST(a_sliding_box_stops_where_friction_says),
    TEST(a_box_holds_on_a_gentle_slope_and_slides_on_a_steep_one),
    TEST(a_sphere_rolls_down_a_slope_without_slipping),
    TEST(a_cube_rests_on_one_a_hundred_times_lighter),
    TEST(friction_stops_a_spinning_box),
    TEST(a_platform_carries_more_boxes_than_there_are_colours),
    TEST(fast_cubes_do_not_pass_a_thin_plate),
    CU_TEST_INFO_NULL,
};
