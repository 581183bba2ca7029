#include "support/scenes.h"

#include <math.h>

static const clade_vec3 along_x = {1, 0, 0}, along_z = {0, 0, 1};

static clade_body_id add_post(clade_world *world) {
    return add(world, fixed(body_at(clade_sphere(0.01f), 0, 1000, 0)));
}

/* Each swings about a point of its own, one metre from its centre of mass. */
static void pendulums_keep_their_anchors_and_their_period() {
    enum {
        COUNT = 128
    };
    clade_world *world = test_world(clade_world_defaults());
    clade_body_id post = add_post(world), ids[COUNT];
    const float angle = 10 * DEGREES, moment = 0.01f;
    for (int i = 0; i < COUNT; i++) {
        clade_body_desc bob = body_at(clade_sphere(0.05f), 0, 0, (float)i);
        bob.rotation = rotation_about(along_z, angle);
        bob.mass = (clade_mass){1, {0, -1, 0}, {{moment, 0, 0}, {0, moment, 0}, {0, 0, moment}}};
        ids[i] = add(world, bob);
        join(world, (clade_joint_desc){i % 2 ? CLADE_JOINT_BALL : CLADE_JOINT_HINGE, post, ids[i],
                                       bob.position, .axis = along_z});
    }
    float error = 0, last[2] = {1, 1}, crossings[2][8] = {};
    for (int step = 1, crossed[2] = {}; step <= 300; step++) {
        run(world, 1);
        const clade_body_state *states = states_of(world, ids, COUNT);
        for (int i = 0; i < COUNT; i++)
            error = fmaxf(error, length(difference(states[i].position, (clade_vec3){0, 0, (float)i})));
        for (int i = 0; i < 2; i++) {
            float now = states[i].rotation.z;
            if (now * last[i] < 0 && crossed[i] < 8)
                crossings[i][crossed[i]++] = ((float)step - now / (now - last[i])) * STEP;
            last[i] = now;
        }
    }
    double period = 2 * 3.14159265 * sqrtf((1 + moment) / GRAVITY) * (1 + angle * angle / 16);
    EXPECT_BETWEEN(error, 0, 0.01);
    for (int i = 0; i < 2; i++)
        EXPECT_NEAR((crossings[i][4] - crossings[i][0]) / 2, period, period / 100);
}

static void a_driven_hinge_stops_at_a_limit_past_half_a_turn() {
    clade_world *world = test_world(weightless());
    clade_body_id arm = add(world, cube_at(2, 0, 0));
    clade_joint_controls controls = {true, 0, 270 * DEGREES, .motor_speed = 3, .max_motor_force = 50000};
    clade_joint_id hinge =
        join(world, (clade_joint_desc){CLADE_JOINT_HINGE, add_post(world), arm, .axis = along_z, controls});
    run(world, 60);
    EXPECT_VECTOR(state_of(world, arm).angular_velocity, 0, 0, 3, 0.01);
    run(world, 90);
    EXPECT_NEAR(joint_state_of(world, hinge).coordinate / DEGREES, 270, 2);
    EXPECT_VECTOR(state_of(world, arm).position, 0, -2, 0, 0.07);
    controls = (clade_joint_controls){.motor_speed = -20, .max_motor_force = INFINITY};
    MUST(clade_world_set_joint_controls(world, &hinge, &controls, 1));
    run(world, 60);
    EXPECT_NEAR(joint_state_of(world, hinge).coordinate, 270 * DEGREES - 20, 0.3);
}

static void a_slider_follows_its_axis_to_its_limit_and_a_weak_motor_slips() {
    clade_world *world = test_world(sleepless());
    clade_body_id post = add_post(world), free = add(world, cube_at(0, 0, 0)),
                  held = add(world, cube_at(0, 0, 5));
    clade_joint_id rail = join(
        world,
        (clade_joint_desc){CLADE_JOINT_SLIDER, post, free, {1, 0, 0}, .axis = {4, -3, 0}, {true, -1, 5}});
    join(world, (clade_joint_desc){CLADE_JOINT_SLIDER,
                                   post,
                                   held,
                                   {0, 0, 5},
                                   .axis = {0, 1, 0},
                                   {.max_motor_force = 1000 * (GRAVITY - 1)}});
    run(world, 60);
    EXPECT_NEAR(joint_state_of(world, rail).coordinate, 0.6 * GRAVITY / 2, 0.02);
    EXPECT_VECTOR(state_of(world, held).linear_velocity, 0, -1, 0, 0.01);
    run(world, 60);
    EXPECT_VECTOR(state_of(world, free).position, 4, -3, 0, 0.01);
    EXPECT_NEAR(state_of(world, free).rotation.w, 1, 1e-5);
}

static void a_distance_joint_is_a_rod_a_rope_or_a_spring() {
    clade_world *world = test_world(sleepless());
    const clade_joint_controls controls[] = {{0}, {true, 0, 3}, {.spring_target = 2, 1, 1}};
    const float lengths[] = {2, 3, 2 + GRAVITY / (4 * 9.8696f)};
    clade_joint_id ids[3];
    for (int i = 0; i < 3; i++) {
        clade_body_desc cube = cube_at(5 * (float)i, -2, 0);
        ids[i] = join(world, (clade_joint_desc){CLADE_JOINT_DISTANCE,
                                                add_post(world),
                                                add(world, cube),
                                                {cube.position.x, 0, 0},
                                                cube.position,
                                                .controls = controls[i]});
    }
    run(world, 180);
    for (int i = 0; i < 3; i++) {
        EXPECT_NEAR(joint_state_of(world, ids[i]).coordinate, lengths[i], 0.005);
        EXPECT_VECTOR(joint_state_of(world, ids[i]).force, 0, 1000 * GRAVITY, 0, 10);
    }
}

static void a_ball_joint_stays_in_its_cone_and_a_hinge_springs_at_its_frequency() {
    clade_world *world = test_world(sleepless());
    clade_body_id post = add_post(world), drooping = add(world, cube_at(2, 0, 0)),
                  door = add(world, cube_at(2, 9, 0));
    clade_joint_id cone =
        join(world,
             (clade_joint_desc){CLADE_JOINT_BALL, post, drooping, .axis = along_x, {true, 0, 30 * DEGREES}});
    clade_joint_id hinge =
        join(world,
             (clade_joint_desc){
                 CLADE_JOINT_HINGE, post, door, {0, 9, 0}, .axis = {0, 1, 0}, {.spring_target = 0.5f, 0.5f}});
    run(world, 30);
    EXPECT_NEAR(joint_state_of(world, hinge).coordinate, 0.5, 0.01);
    run(world, 30);
    EXPECT_NEAR(joint_state_of(world, hinge).coordinate, 1, 0.02);
    EXPECT_NEAR(joint_state_of(world, cone).coordinate / DEGREES, 30, 0.5);
    EXPECT_VECTOR(state_of(world, drooping).position, 1.732f, -1, 0, 0.02);
}

static void a_fixed_joint_holds_until_its_force_or_torque_is_passed() {
    const float weight = 1000 * GRAVITY;
    const clade_joint_controls strengths[] = {{.breaking_force = 2 * weight, 4 * weight},
                                              {.breaking_force = 0.9f * weight},
                                              {.breaking_torque = 1.8f * weight}};
    for (size_t i = 0; i < COUNT_OF(strengths); i++) {
        clade_world *world = test_world(sleepless());
        clade_body_id beam = add(world, cube_at(2, 0, 0));
        clade_joint_id weld = join(
            world, (clade_joint_desc){CLADE_JOINT_FIXED, add_post(world), beam, .controls = strengths[i]});
        run(world, 30);
        clade_joint_state state = joint_state_of(world, weld);
        CU_ASSERT_EQUAL(state.is_broken, i > 0);
        EXPECT_NEAR(state_of(world, beam).position.y, i > 0 ? -GRAVITY / 8 : 0, i > 0 ? 0.1 : 0.001);
        if (i == 0)
            EXPECT_VECTOR(state.torque, 0, 0, 2 * weight, 20);
    }
}

/* It starts level, and cracks like a whip. */
enum {
    LINKS = 50
};

/* It starts level. With a `flutter`, it does not stay in one plane. */
static const clade_body_id *add_chain(clade_world *world, uint32_t scene, float flutter) {
    clade_body_id *ids = test_memory((LINKS + 1) * sizeof *ids);
    for (int i = 0; i <= LINKS; i++) {
        clade_body_desc link = body_at(clade_box(0.25f, 0.1f, 0.1f), (float)i / 2 - 0.25f, 0, 0);
        link.scene = scene;
        link.mask = i > 0;
        link.linear_velocity.z = i > 0 ? random_between(-flutter, flutter) : 0;
        ids[i] = add(world, i > 0 ? link : fixed(link));
        if (i > 0)
            join(world, (clade_joint_desc){CLADE_JOINT_BALL, ids[i - 1], ids[i], {(float)(i - 1) / 2, 0, 0}});
    }
    return ids + 1;
}

static float stretch_of(const clade_body_state *links) {
    clade_vec3 last = {0, 0, 0};
    float reach = 0;
    for (int i = 0; i < LINKS; i++) {
        clade_vec3 end =
            difference(links[i].position, rotated(links[i].rotation, (clade_vec3){-0.25f, 0, 0}));
        reach += length(difference(end, last));
        last = end;
    }
    return reach / 25 - 1;
}

static void a_long_chain_neither_stretches_nor_speeds_up() {
    clade_world *world = test_world(sleepless());
    const clade_body_id *chains[] = {add_chain(world, 0, 0), add_chain(world, 1, 1)};
    float fastest = 0, stretch = 0;
    /* The other schedules are slow on a CPU, and run the same arithmetic. */
    for (int step = 0; step < (clade_device_get_info(device)->profile == CLADE_PROFILE_CPU ? 10000 : 200);
         step++) {
        run(world, 1);
        for (size_t chain = 0; chain < 2; chain++) {
            const clade_body_state *links = states_of(world, chains[chain], LINKS);
            for (int i = 0; i < LINKS; i++)
                fastest = fmaxf(fastest, length(links[i].linear_velocity));
            stretch = stretch_of(links) <= stretch ? stretch : stretch_of(links);
        }
    }
    EXPECT_BETWEEN(fastest, 10, 80);
    EXPECT_BETWEEN(stretch, 0, 0.02);
}

static void a_body_can_have_more_joints_than_there_are_colours() {
    enum {
        SPOKES = 40
    };
    clade_world *world = test_world(weightless());
    clade_body_desc heavy = cube_at(0, 0, 0);
    heavy.linear_velocity.y = 2;
    clade_body_id hub = add(world, heavy), last;
    for (int i = 0; i < SPOKES; i++) {
        clade_body_desc spoke =
            body_at(clade_sphere(0.01f), cosf((float)i * 9 * DEGREES), 0, sinf((float)i * 9 * DEGREES));
        spoke.mass.mass = 25;
        join(world, (clade_joint_desc){CLADE_JOINT_BALL, hub, last = add(world, spoke), spoke.position});
    }
    run(world, 30);
    EXPECT_VECTOR(state_of(world, last).linear_velocity, 0, 1, 0, 0.01);
}

static void joined_bodies_sleep_and_wake_together() {
    clade_world *world = test_world(clade_world_defaults());
    clade_body_desc hand = cube_at(0, 0, 0);
    hand.type = CLADE_BODY_KINEMATIC;
    const clade_body_id *ids =
        add_all(world, (clade_body_desc[]){hand, cube_at(0, -2, 0), cube_at(0, -4, 0)}, 3);
    join(world, (clade_joint_desc){CLADE_JOINT_BALL, ids[0], ids[1], {0, -1, 0}});
    clade_joint_id lower = join(world, (clade_joint_desc){CLADE_JOINT_BALL, ids[1], ids[2], {0, -3, 0}});
    for (int round = 0; round < 2; round++) {
        run(world, 90);
        CU_ASSERT(state_of(world, ids[1]).is_asleep && state_of(world, ids[2]).is_asleep);
        if (round == 0)
            MUST(clade_world_set_velocities(world, ids, &(clade_velocity){{0, 0.01f, 0}}, 1));
        else
            MUST(clade_world_remove_bodies(world, &ids[1], 1));
        run(world, 1);
        CU_ASSERT(!state_of(world, ids[2]).is_asleep);
        MUST(clade_world_set_velocities(world, ids, &(clade_velocity){}, 1));
    }
    add(world, cube_at(9, 0, 0));
    run(world, 59);
    EXPECT_VECTOR(state_of(world, ids[2]).linear_velocity, 0, -GRAVITY, 0, 0.01);
    REFUSED(clade_world_remove_joints(world, &lower, 1), CLADE_ERROR_INVALID, "stale");
}

static void a_bad_joint_is_named_and_its_batch_is_left_out() {
    clade_world *world = test_world(sleepless());
    clade_body_desc elsewhere = cube_at(0, 0, 0);
    elsewhere.scene = 1;
    clade_body_id post = add_post(world), cube = add(world, cube_at(0, 0, 0)), other = add(world, elsewhere),
                  gone = add(world, cube_at(5, 0, 0));
    MUST(clade_world_remove_bodies(world, &gone, 1));
    const struct {
        clade_joint_desc desc;
        const char *words;
    } cases[] = {
        {{CLADE_JOINT_BALL, cube, gone}, "joints[1]: b (index 3, generation 1) is stale"},
        {{CLADE_JOINT_BALL, cube, cube}, "the same body"},
        {{CLADE_JOINT_BALL, cube, other}, "b is in scene 1"},
        {{CLADE_JOINT_BALL, cube, post, {NAN}}, "anchor is"},
        {{CLADE_JOINT_HINGE, cube, post}, "axis is zero"},
        {{CLADE_JOINT_BALL, cube, post, .controls = {true, 2, 1}}, "upper is 1"},
        {{CLADE_JOINT_BALL, cube, post, .controls = {false, 0, 1}}, "without has_limits"},
        {{CLADE_JOINT_FIXED, cube, post, .controls.spring_hertz = 1}, "no coordinate"},
        {{0, cube, post}, "clade_joint_type"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        REFUSED(clade_world_add_joints(
                    world, (clade_joint_desc[]){{CLADE_JOINT_FIXED, post, cube}, cases[i].desc}, 2, nullptr),
                CLADE_ERROR_INVALID, cases[i].words);
    clade_joint_id brief = join(world, (clade_joint_desc){CLADE_JOINT_FIXED, post, cube});
    MUST(clade_world_remove_joints(world, &brief, 1));
    run(world, 6);
    EXPECT_NEAR(state_of(world, cube).linear_velocity.y, -GRAVITY / 10, 1e-4);
}

CU_TestInfo joints_tests[] = {
    TEST(pendulums_keep_their_anchors_and_their_period),
    TEST(a_driven_hinge_stops_at_a_limit_past_half_a_turn),
    TEST(a_slider_follows_its_axis_to_its_limit_and_a_weak_motor_slips),
    TEST(a_distance_joint_is_a_rod_a_rope_or_a_spring),
    TEST(a_ball_joint_stays_in_its_cone_and_a_hinge_springs_at_its_frequency),
    TEST(a_fixed_joint_holds_until_its_force_or_torque_is_passed),
    TEST(a_long_chain_neither_stretches_nor_speeds_up),
    TEST(a_body_can_have_more_joints_than_there_are_colours),
    TEST(joined_bodies_sleep_and_wake_together),
    TEST(a_bad_joint_is_named_and_its_batch_is_left_out),
    CU_TEST_INFO_NULL,
};
