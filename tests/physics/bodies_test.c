#include "support/scenes.h"

#include <math.h>

static void free_bodies_follow_their_velocities() {
    clade_world_desc settings = clade_world_defaults();
    settings.timestamps = true;
    clade_world *world = test_world(settings);
    run(world, 1); /* while it is empty */
    clade_body_desc bodies[] = {cube_at(1, 2, 3), cube_at(10, 0, 0), cube_at(20, 0, 0)};
    bodies[0].linear_velocity.x = bodies[1].linear_velocity.x = 4;
    bodies[0].angular_velocity.y = 2;
    bodies[0].rotation.w = 5; /* not of unit length */
    bodies[1].type = CLADE_BODY_KINEMATIC;
    bodies[2].type = CLADE_BODY_STATIC;
    const clade_body_id *ids = add_all(world, bodies, 3);
    MUST(clade_world_step(world, 0));
    MUST(clade_world_step(world, 0.02f));
    MUST(clade_world_step(world, 0.08f));
    const clade_body_state *states = states_of(world, ids, 3);
    EXPECT_NEAR(states[0].position.x, 1.4, 1e-5);
    EXPECT_NEAR(states[0].position.y, 2 - GRAVITY * 0.1 * 0.1 / 2, 0.01);
    EXPECT_NEAR(states[0].linear_velocity.y, -GRAVITY * 0.1, 1e-5);
    EXPECT_NEAR(states[0].rotation.y, sin(0.1), 1e-5);
    EXPECT_BETWEEN(length(difference(states[1].position, (clade_vec3){10.4f, 0, 0})), 0, 1e-5);
    EXPECT_BYTES(&states[2].position, &bodies[2].position, sizeof(clade_vec3));

    clade_body_arrays arrays;
    MUST(clade_world_get_body_arrays(world, &arrays));
    EXPECT_BYTES((const float *)read_back(arrays.poses) + (size_t)8 * ids[1].index, &states[1].position,
                 sizeof(clade_vec3));
    clade_stage_time times[16];
    size_t count;
    MUST(clade_world_get_stage_times(world, times, COUNT_OF(times), &count));
    CU_ASSERT_EQUAL_FATAL(count, 10);
    CU_ASSERT_STRING_EQUAL(times[8].name, "solver");
    CU_ASSERT(times[8].seconds > 0);
}

static void random_edits_keep_ids_and_bodies_together() {
    size_t most = is_small_run ? 40 : 40000, live = most;
    clade_body_desc *bodies = test_memory(most * sizeof *bodies);
    for (size_t i = 0; i < most; i++)
        bodies[i] = cube_at(2 * (float)i, 0, 0);
    clade_world *world = test_world(weightless());
    clade_body_id *ids = test_copy(add_all(world, bodies, most), most * sizeof *ids);
    for (int round = 1; round <= 6; round++) {
        size_t removed = random_below(live + 1), added = random_below(most - live + removed + 1);
        clade_body_id stale = removed ? ids[live - 1] : (clade_body_id){};
        MUST(clade_world_remove_bodies(world, ids + (live -= removed), removed));
        for (size_t i = live; i < live + added; i++)
            bodies[i].position.y = (float)round;
        MUST(clade_world_add_bodies(world, bodies + live, added, ids + live));
        live += added;
        run(world, round % 2);
        REFUSED(clade_world_remove_bodies(world, &stale, 1), CLADE_ERROR_INVALID, "stale");
        CU_ASSERT_EQUAL(clade_world_get_stats(world).bodies, live);
        CU_ASSERT_EQUAL(clade_world_get_stats(world).pairs, 0);
        const clade_body_state *states = states_of(world, ids, live);
        size_t misplaced = 0;
        for (size_t i = 0; i < live; i++)
            misplaced +=
                length(difference(states[i].position, bodies[i].position)) != 0 || ids[i].index >= most;
        CU_ASSERT_EQUAL(misplaced, 0);
    }
}

static void a_batch_with_a_bad_id_is_left_unapplied() {
    clade_world *world = test_world(weightless());
    clade_body_id good = add(world, cube_at(0, 0, 0));
    clade_body_state states[2];
    REFUSED(clade_world_remove_bodies(world, (clade_body_id[]){good, good}, 2), CLADE_ERROR_INVALID,
            "ids[1] is listed twice");
    REFUSED(clade_world_remove_bodies(world, (clade_body_id[]){good, {9, 1}}, 2), CLADE_ERROR_INVALID,
            "ids[1]: the id (index 9");
    REFUSED(clade_world_get_bodies(world, (clade_body_id[]){good, {0, 0}}, 2, states), CLADE_ERROR_INVALID,
            "ids[1]: the id is not set");
    clade_body_desc moving = fixed(cube_at(0, 0, 0));
    moving.linear_velocity.x = 1;
    REFUSED(clade_world_add_bodies(world, &moving, 1, nullptr), CLADE_ERROR_INVALID, "CLADE_BODY_KINEMATIC");
    MUST(clade_world_remove_bodies(world, &good, 1));
    CU_ASSERT_EQUAL(add(world, cube_at(0, 0, 0)).index, good.index);
    REFUSED(clade_world_get_bodies(world, &good, 1, states), CLADE_ERROR_INVALID, "stale");
    MUST(clade_world_add_bodies(world, nullptr, 0, nullptr));
    MUST(clade_world_remove_bodies(world, nullptr, 0));
    MUST(clade_world_get_bodies(world, nullptr, 0, nullptr));
}

static void bad_numbers_are_named() {
    clade_world *world = test_world(weightless());
    clade_body_desc batch[2] = {cube_at(0, 0, 0)}, *bad = &batch[1];
    const struct {
        float *field, value;
        const char *words;
    } cases[] = {
        {&bad->shape.half_extents.y, -1, "bodies[1]: half_extents"},
        {&bad->shape.half_extents.z, NAN, "half_extents"},
        {&bad->shape.half_extents.x, 0, "half_extents"},
        {&bad->position.x, INFINITY, "position"},
        {&bad->rotation.w, 0, "rotation"},
        {&bad->rotation.x, NAN, "rotation"},
        {&bad->linear_velocity.z, NAN, "linear_velocity"},
        {&bad->angular_velocity.y, -INFINITY, "angular_velocity"},
        {&bad->density, 0, "density"},
        {&bad->friction, -0.1f, "friction"},
        {&bad->restitution, 1.5f, "restitution"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        *bad = batch[0];
        *cases[i].field = cases[i].value;
        REFUSED(clade_world_add_bodies(world, batch, 2, nullptr), CLADE_ERROR_INVALID, cases[i].words);
    }
    *bad = body_at(clade_sphere(NAN), 0, 0, 0);
    REFUSED(clade_world_add_bodies(world, batch, 2, nullptr), CLADE_ERROR_INVALID, "radius");
    bad->shape = clade_plane();
    REFUSED(clade_world_add_bodies(world, batch, 2, nullptr), CLADE_ERROR_INVALID, "CLADE_BODY_STATIC");
    REFUSED(clade_world_add_bodies(world, batch, (size_t)-1, nullptr), CLADE_ERROR_LIMIT, "holds up to");
    CU_ASSERT_EQUAL(clade_world_get_stats(world).bodies, 0);
    REFUSED(clade_world_step(world, NAN), CLADE_ERROR_INVALID, "time step");
    REFUSED(clade_world_step(world, -STEP), CLADE_ERROR_INVALID, "time step");
    REFUSED(clade_world_create(device, &(clade_world_desc){}, &world), CLADE_ERROR_INVALID,
            "clade_world_defaults()");
}

static void a_step_that_runs_out_of_memory_leaves_the_world_as_it_was() {
    enum {
        STACK = 3
    };
    const size_t crowd_size = is_small_run ? 80 : 4000;
    clade_body_desc stack[STACK] = {ground(true), cube_at(0, 0.49f, 0), cube_at(0.2f, 1.48f, 0)},
                    *crowd = test_memory(crowd_size * sizeof *crowd);
    for (size_t i = 0; i < crowd_size; i++)
        crowd[i] = cube_at(0, 1, 0);
    clade_device *small;
    clade_world *worlds[2];
    const clade_body_state *results[2];
    MUST(clade_device_create(&(clade_device_desc){.memory_limit = 6250 * crowd_size}, &small));
    for (int i = 0; i < 2; i++) {
        MUST(clade_world_create(small, nullptr, &worlds[i]));
        const clade_body_id *ids = add_all(worlds[i], stack, STACK);
        run(worlds[i], 2);
        const clade_body_id *crowd_ids = add_all(worlds[i], crowd, crowd_size);
        if (i == 1)
            REFUSED(clade_world_step(worlds[i], STEP), CLADE_ERROR_OUT_OF_MEMORY, "overlapping pairs");
        MUST(clade_world_remove_bodies(worlds[i], crowd_ids, crowd_size));
        run(worlds[i], 2);
        results[i] = states_of(worlds[i], ids, STACK);
        clade_world_release(worlds[i]);
    }
    clade_device_release(small);
    expect_same_states(results[0], results[1], STACK);
}

static void events_report_each_touch_once() {
    clade_world_desc settings = clade_world_defaults();
    settings.contact_events = true;
    clade_world *world = test_world(settings);
    clade_body_desc bodies[] = {ground(true), cube_at(0, 0.5f, 0), body_at(clade_sphere(0.5f), 5, 0.55f, 0)};
    bodies[2].linear_velocity.y = -6;
    bodies[2].restitution = 1;
    const clade_body_id *ids = add_all(world, bodies, 3);
    /* Both land; the sphere starts on the ground; it is clear of it; nothing happens; the cube is removed. */
    const size_t expected_counts[] = {2, 0, 1, 0, 1};
    for (size_t step = 0; step < COUNT_OF(expected_counts); step++) {
        if (step == 4)
            MUST(clade_world_remove_bodies(world, &ids[1], 1));
        run(world, 1);
        clade_contact_event events[4];
        size_t count;
        MUST(clade_world_get_contact_events(world, events, COUNT_OF(events), &count));
        CU_ASSERT_EQUAL_FATAL(count, expected_counts[step]);
        for (size_t i = 0; i < count; i++) {
            CU_ASSERT_EQUAL(events[i].began, step == 0);
            EXPECT_BYTES(&events[i].a, &ids[0], sizeof *ids);
        }
        if (count == 1)
            EXPECT_BYTES(&events[0].b, &ids[step == 2 ? 2 : 1], sizeof *ids);
    }
}

CU_TestInfo bodies_tests[] = {
    TEST(free_bodies_follow_their_velocities),
    TEST(random_edits_keep_ids_and_bodies_together),
    TEST(a_batch_with_a_bad_id_is_left_unapplied),
    TEST(bad_numbers_are_named),
    TEST(a_step_that_runs_out_of_memory_leaves_the_world_as_it_was),
    TEST(events_report_each_touch_once),
    CU_TEST_INFO_NULL,
};
