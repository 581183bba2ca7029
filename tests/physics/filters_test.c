/* What meets what: groups, sensors, scenes and joints, and the contacts that are reported. */
#include "support/scenes.h"

static clade_world *reporting_world(clade_world_desc settings) {
    settings.contact_events = true;
    return test_world(settings);
}

static size_t count_contacts(clade_world *world) {
    size_t count;
    MUST(clade_world_get_contacts(world, nullptr, 0, &count));
    return count;
}

static void bodies_meet_by_group_mask_and_scene() {
    size_t count = is_small_run ? 12 : 150, expected = 0;
    clade_body_desc *bodies = test_memory(count * sizeof *bodies);
    for (size_t i = 0; i < count; i++) {
        bodies[i] = body_at(clade_sphere(1), random_between(0, 1), random_between(0, 1), 0);
        bodies[i].group = 1U << random_below(3);
        bodies[i].mask = (uint32_t)random_below(8);
        bodies[i].scene = (uint32_t[]){0, 1, 6, CLADE_MAX_SCENES - 1}[random_below(4)];
        for (size_t j = 0; j < i; j++)
            expected += bodies[i].scene == bodies[j].scene && bodies[i].group & bodies[j].mask &&
                        bodies[j].group & bodies[i].mask;
    }
    clade_world *world = reporting_world(weightless());
    add_all(world, bodies, count);
    run(world, 1);
    CU_ASSERT_EQUAL(count_contacts(world), expected);
}

static void scenes_in_one_place_do_not_even_pair() {
    size_t scenes = is_small_run ? 3 : 500;
    clade_world *world = test_world(sleepless());
    clade_body_id *tops = test_memory(scenes * sizeof *tops);
    for (uint32_t scene = 0; scene < scenes; scene++) {
        clade_body_desc bodies[] = {ground(scene % 2), cube_at(0, 0.5f, 0), cube_at(0, 1.5f, 0)};
        bodies[0].scene = bodies[1].scene = bodies[2].scene = scene;
        tops[scene] = add_all(world, bodies, 3)[2];
    }
    run(world, is_small_run ? 1 : 30);
    CU_ASSERT_EQUAL(clade_world_get_stats(world).pairs, 2 * scenes);
    const clade_body_state *states = states_of(world, tops, scenes);
    for (size_t i = 0; i < scenes; i++)
        EXPECT_VECTOR(states[i].position, 0, 1.5f, 0, 0.01);
}

static void a_sensor_reports_and_does_not_push() {
    clade_world *world = reporting_world(weightless());
    clade_body_desc sensor = fixed(cube_at(0, 0, 0)), ball = body_at(clade_sphere(0.25f), -1, 0, 0);
    sensor.is_sensor = true;
    ball.linear_velocity.x = 30;
    add(world, sensor);
    clade_body_id id = add(world, ball);
    for (int step = 0; step < 6; step++) {
        run(world, 1);
        clade_contact_event event = {};
        size_t count;
        MUST(clade_world_get_contact_events(world, &event, 1, &count));
        CU_ASSERT(count == (step == 1 || step == 4) && event.began == (step == 1));
    }
    EXPECT_VECTOR(state_of(world, id).linear_velocity, 30, 0, 0, 0);
}

static void contacts_tell_their_point_normal_and_impulse() {
    clade_world *world = reporting_world(sleepless());
    clade_body_desc ball = body_at(clade_sphere(0.5f), 3, 0.5f, 0);
    ball.mass.mass = 2;
    ball.linear_velocity.y = -10;
    ball.restitution = 0.5f;
    add(world, ground(true));
    clade_body_id id = add(world, ball);
    run(world, 1);
    clade_contact contact;
    size_t count;
    MUST(clade_world_get_contacts(world, &contact, 1, &count));
    CU_ASSERT_FATAL(count == 1 && contact.b.index == id.index);
    EXPECT_VECTOR(contact.point, 3, 0, 0, 1e-5);
    EXPECT_VECTOR(contact.normal, 0, 1, 0, 1e-6);
    EXPECT_NEAR(contact.impulse, 2 * (15 + GRAVITY * STEP), 1e-3);
}

static void joined_bodies_collide_only_if_asked_or_broken() {
    clade_world *world = reporting_world(weightless());
    clade_body_id a = add(world, cube_at(0, 0, 0)), b = add(world, cube_at(0.5f, 0, 0));
    clade_joint_desc desc = {CLADE_JOINT_HINGE, a, b, .axis = {1, 0, 0}, .bodies_collide = true};
    join(world, desc);
    run(world, 1);
    CU_ASSERT_EQUAL(count_contacts(world), 1);
    desc.bodies_collide = false;
    clade_joint_id apart = join(world, desc);
    run(world, 1);
    CU_ASSERT_EQUAL(count_contacts(world), 0);
    MUST(clade_world_set_joint_controls(world, &apart, &(clade_joint_controls){.breaking_force = 1}, 1));
    MUST(clade_world_apply_impulses(world, &a, &(clade_load){{0, 1000, 0}}, 1));
    run(world, 2);
    CU_ASSERT(joint_state_of(world, apart).is_broken && count_contacts(world) == 1);
}

/* Scenes share work-groups, and a large one puts all of them through the other solver. */
static void a_scene_moves_the_same_among_any_others() {
    const uint32_t others[] = {0, is_small_run ? 2 : 90, is_small_run ? 0 : 1};
    clade_body_state first[3];
    for (size_t round = 0; round < COUNT_OF(others); round++) {
        clade_world *world = test_world(sleepless());
        for (uint32_t i = 0; i <= others[round]; i++) {
            clade_body_desc bodies[] = {ground(true), cube_at(0, 0.5f, 0), cube_at(0.3f, 1.5f, 0),
                                        cube_at(1.6f, 1.5f, 0)};
            for (size_t k = 0; k < COUNT_OF(bodies); k++)
                bodies[k].scene = 7 * (others[round] - i);
            const clade_body_id *ids = add_all(world, bodies, COUNT_OF(bodies));
            join(world,
                 (clade_joint_desc){CLADE_JOINT_HINGE, ids[2], ids[3], {0.9f, 1.5f, 0}, .axis = {0, 0, 1}});
        }
        for (int i = 0; i < 1100 && round == 2 && !is_small_run; i++)
            add(world, fixed(cube_at(9, (float)i, 0)));
        run(world, is_small_run ? 1 : 20);
        for (size_t k = 0; k <= others[round]; k++) {
            for (uint32_t i = 0; i < 3; i++) {
                clade_body_state own = state_of(world, (clade_body_id){4 * (uint32_t)k + 1 + i, 1});
                first[i] = round == 0 ? own : first[i];
                EXPECT_BETWEEN(length(difference(own.position, first[i].position)), 0, 0.002);
            }
        }
    }
    EXPECT_BETWEEN(first[2].position.y, 0.9, 1.4999);
}

CU_TestInfo filters_tests[] = {
    TEST(a_scene_moves_the_same_among_any_others),
    TEST(bodies_meet_by_group_mask_and_scene),
    TEST(scenes_in_one_place_do_not_even_pair),
    TEST(a_sensor_reports_and_does_not_push),
    TEST(contacts_tell_their_point_normal_and_impulse),
    TEST(joined_bodies_collide_only_if_asked_or_broken),
    CU_TEST_INFO_NULL,
};
