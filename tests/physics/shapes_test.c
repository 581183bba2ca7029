/* Capsules, cylinders, hulls, meshes and compounds. */
#include "support/solids.h"

#include <math.h>

static const clade_quat upright = {0, 0, 0, 1};

static void expect_mass(clade_world *world, clade_shape shape, double volume, clade_vec3 centre,
                        const double moments[4]) {
    clade_mass mass;
    MUST(clade_shape_get_mass(world, shape, 2, &mass));
    EXPECT_NEAR(mass.mass, 2 * volume, 1e-5 * volume);
    EXPECT_VECTOR(mass.centre, centre.x, centre.y, centre.z, 1e-5);
    for (int i = 0; i < 4; i++)
        EXPECT_NEAR(mass.inertia[i % 3][i < 3 ? i : 1] / mass.mass, moments[i], 1e-5);
}

static clade_shape box_as_hull(clade_world *world, clade_vec3 middle, clade_vec3 half) {
    clade_vec3 corners[9] = {[8] = middle};
    for (int i = 0; i < 8; i++)
        corners[i] = difference(middle, (clade_vec3){i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y,
                                                     i & 4 ? half.z : -half.z});
    clade_shape hull;
    MUST(clade_world_create_hull(world, corners, COUNT_OF(corners), &hull));
    return hull;
}

/* The moments are xx, yy, zz and xy, for a mass of 1. */
static void masses_match_their_closed_forms() {
    const double pi = 3.14159265358979;
    clade_world *world = test_world(sleepless());
    expect_mass(nullptr, clade_cylinder(1, 3), 6 * pi, (clade_vec3){}, (double[]){3.25, 0.5, 3.25, 0});
    expect_mass(nullptr, clade_capsule(1, 1), 10 * pi / 3, (clade_vec3){}, (double[]){1.21, 0.46, 1.21, 0});
    expect_mass(world, box_as_hull(world, (clade_vec3){5, 0, -1}, (clade_vec3){1, 2, 3}), 48,
                (clade_vec3){5, 0, -1}, (double[]){13 / 3.0, 10 / 3.0, 5 / 3.0, 0});
    clade_shape shape;
    MUST(clade_world_create_hull(world, (clade_vec3[]){{0}, {1}, {0, 1}, {0, 0, 1}}, 4, &shape));
    expect_mass(world, shape, 1 / 6.0, (clade_vec3){0.25f, 0.25f, 0.25f},
                (double[]){0.075, 0.075, 0.075, 0.0125});
    const clade_part parts[] = {
        {clade_box(1, 0.5f, 0.5f), {{0}, upright}},
        {clade_box(1, 0.5f, 0.5f), {{4, 2, 0}, rotation_about((clade_vec3){0, 0, 1}, 90 * DEGREES)}}};
    MUST(clade_world_create_compound(world, parts, 2, &shape));
    expect_mass(world, shape, 4, (clade_vec3){2, 1, 0},
                (double[]){1 + 7 / 24.0, 4 + 7 / 24.0, 5 + 5 / 12.0, -2});
}

static void bad_shapes_are_named() {
    clade_world *world = test_world(sleepless()), *other = test_world(sleepless());
    clade_vec3 points[] = {{0}, {1}, {0, 0, 1}, {1, 0, 1}, {1, 0, 1}};
    clade_body_desc body = cube_at(0, 0, 0);
    REFUSED(clade_world_create_hull(world, points, 5, &body.shape), CLADE_ERROR_INVALID, "degenerate");
    REFUSED(clade_world_create_hull(world, (clade_vec3[4]){{0}}, 4, &body.shape), CLADE_ERROR_INVALID,
            "degenerate");
    REFUSED(clade_world_create_mesh(world, points, 5, (uint32_t[]){0, 1, 2, 0, 1, 5}, 2, &body.shape),
            CLADE_ERROR_INVALID, "triangle 1 has the index 5");
    REFUSED(clade_world_create_mesh(world, points, 5, (uint32_t[]){0, 3, 4}, 1, &body.shape),
            CLADE_ERROR_INVALID, "has an area");
    MUST(clade_world_create_mesh(world, points, 5, (uint32_t[]){0, 3, 4, 0, 1, 2, 1, 1, 1}, 3, &body.shape));
    REFUSED(clade_world_add_bodies(world, &body, 1, nullptr), CLADE_ERROR_INVALID, "cannot be dynamic");
    REFUSED(clade_world_add_bodies(other, &body, 1, nullptr), CLADE_ERROR_INVALID, "not made by this world");
    REFUSED(clade_world_create_compound(world, &(clade_part){body.shape, {{0}, upright}}, 1, &body.shape),
            CLADE_ERROR_INVALID, "parts[0]: its shape must be");
    REFUSED(clade_world_create_compound(world, &(clade_part){clade_sphere(1)}, 1, &body.shape),
            CLADE_ERROR_INVALID, "parts[0]: rotation is zero");
    points[2].y = NAN;
    REFUSED(clade_world_create_hull(world, points, 5, &body.shape), CLADE_ERROR_INVALID, "points[2]");
}

static clade_quat unit_rotation(clade_quat q) {
    float size = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (clade_quat){q.x / size, q.y / size, q.z / size, q.w / size};
}

/* Each pair, in a scene of its own, is brought to a small gap or overlap. */
static void contacts_of_every_pair_match_a_search_for_the_widest_gap() {
    enum {
        PAIRS = 30 * SOLID_KINDS * SOLID_KINDS
    };
    clade_world_desc settings = weightless();
    settings.contact_events = true;
    clade_world *world = test_world(settings);
    solid(*pairs)[2] = test_memory(PAIRS * sizeof *pairs);
    double gaps[PAIRS];
    for (uint32_t i = 0; i < PAIRS; i++) {
        solid *a = pairs[i], *b = a + 1;
        *a = random_solid(world, i % SOLID_KINDS, (clade_vec3){});
        *b = random_solid(world, i / SOLID_KINDS % SOLID_KINDS, (clade_vec3){3, 0, 0});
        /* Nearly parallel axes, which meet side by side or end to end. */
        clade_quat turn = a->body.rotation, tilt = random_rotation();
        if (i >= PAIRS / 2)
            b->body.rotation = unit_rotation(
                (clade_quat){turn.x + tilt.x / 30, turn.y + tilt.y / 30, turn.z + tilt.z / 30, turn.w});
        double wanted = i % 3 == 0 ? 0.012 : random_between(-0.03f, 0.003f);
        for (int round = 0; round < 6; round++)
            b->body.position.x -= (float)(separation_of(a, b) - wanted);
        gaps[i] = separation_of(a, b);
        a->body.scene = b->body.scene = i;
        add_all(world, (clade_body_desc[]){a->body, b->body}, 2);
    }
    MUST(clade_world_step(world, 1e-6f));
    clade_contact contacts[PAIRS];
    bool touches[PAIRS] = {};
    size_t count;
    MUST(clade_world_get_contacts(world, contacts, PAIRS, &count));
    for (const clade_contact *own = contacts; own < contacts + count; own++) {
        uint32_t i = own->a.index / 2;
        touches[i] = true;
        /* A face within a few degrees of the best normal is preferred. */
        EXPECT_BETWEEN(gap_along(&pairs[i][own->a.index % 2], &pairs[i][own->b.index % 2], own->normal),
                       gaps[i] - 0.1, gaps[i] + 0.005);
        solid point = {body_at(clade_sphere(0), own->point.x, own->point.y, own->point.z)};
        /* It lies on one surface. A thin tip that pierces that surface at a slant is up to the overlap away.
         */
        double from[] = {separation_of(&pairs[i][0], &point), separation_of(&pairs[i][1], &point)};
        EXPECT_BETWEEN(fmin(fabs(from[0]), fabs(from[1])), 0, 0.012);
        EXPECT_BETWEEN(fmax(fabs(from[0]), fabs(from[1])), 0, fmax(0.012, 0.005 - gaps[i]));
    }
    for (size_t i = 0; i < PAIRS; i++)
        if (fabs(gaps[i] - 0.005) > 0.002)
            EXPECT_NEAR(touches[i], gaps[i] < 0.005, 0);
}

static clade_body_desc floor_of_kind(clade_world *world, int kind) {
    if (kind == 2)
        return flat_mesh(world, 40, 0.7f);
    clade_body_desc floor = ground(kind == 0);
    if (kind > 2)
        floor.shape =
            kind == 3 ? clade_cylinder(30, 1) : box_as_hull(world, (clade_vec3){}, (clade_vec3){30, 1, 30});
    return floor;
}

static void every_shape_comes_to_rest_and_sleeps_on_every_floor() {
    for (int kind = 0; kind < 5; kind++) {
        clade_world *world = test_world(clade_world_defaults());
        clade_shape hull = box_as_hull(world, (clade_vec3){1, 0, 0}, (clade_vec3){0.5f, 0.3f, 0.4f}), table;
        const clade_part parts[] = {{clade_box(0.8f, 0.05f, 0.8f), {{0, 0.2f, 0}, upright}},
                                    {clade_sphere(0.2f), {{0.6f, -0.1f, 0.6f}, upright}},
                                    {clade_capsule(0.1f, 0.2f), {{-0.6f, 0, 0.6f}, upright}},
                                    {clade_cylinder(0.1f, 0.3f), {{0, 0, -0.6f}, upright}}};
        MUST(clade_world_create_compound(world, parts, COUNT_OF(parts), &table));
        const clade_shape shapes[] = {
            clade_sphere(0.3f),        clade_box(0.5f, 0.3f, 0.4f), clade_cylinder(0.5f, 0.3f), hull, table,
            clade_capsule(0.3f, 0.5f), clade_cylinder(0.3f, 0.5f)};
        clade_body_desc bodies[COUNT_OF(shapes) + 2] = {
            [COUNT_OF(shapes)] = body_at(clade_cylinder(0.45f, 0.3f), -3.9f, 1.2f, 0.2f),
            body_at(hull, -1, 1.2f, 0.1f)};
        for (size_t i = 0; i < COUNT_OF(shapes); i++) {
            bodies[i] = body_at(shapes[i], 3 * (float)i - 10, 0.5f, 0.2f);
            bodies[i].rotation = rotation_about((clade_vec3){1, 0, 0}, i > 4 ? 88 * DEGREES : 0);
        }
        add(world, floor_of_kind(world, kind));
        const clade_body_id *ids = add_all(world, bodies, COUNT_OF(bodies));
        run(world, 150);
        const clade_body_state *states = states_of(world, ids, COUNT_OF(bodies));
        for (size_t i = 0; i < COUNT_OF(bodies); i++) {
            EXPECT_NEAR(states[i].position.y, i < COUNT_OF(shapes) ? 0.3 : 0.9, 0.005);
            EXPECT_VECTOR(states[i].position, bodies[i].position.x, states[i].position.y,
                          bodies[i].position.z, 0.05);
            EXPECT_NEAR(states[i].is_asleep, true, 0);
        }
    }
}

static void a_cylinder_rolls_down_a_slope_as_a_round_one_does() {
    clade_world_desc settings = sleepless();
    settings.gravity.x = 2;
    clade_world *world = test_world(settings);
    clade_body_desc wheel = body_at(clade_cylinder(0.5f, 0.3f), 0, 0.5f, 0);
    wheel.rotation = rotation_about((clade_vec3){1, 0, 0}, 90 * DEGREES);
    add(world, flat_mesh(world, 20, 1));
    clade_body_id id = add(world, wheel);
    run(world, 120);
    EXPECT_VECTOR(state_of(world, id).linear_velocity, 2 * 2 / 1.5f, 0, 0, 0.03);
}

static void a_body_on_many_triangles_begins_and_ends_one_touch() {
    clade_world_desc settings = sleepless();
    settings.contact_events = true;
    clade_world *world = test_world(settings);
    add(world, flat_mesh(world, 60, 0.2f));
    clade_body_desc cube = cube_at(0, 0.5f, 0);
    cube.linear_velocity.x = 3;
    clade_body_id id = add(world, cube);
    for (int step = 0; step <= 30; step++) {
        if (step == 30)
            MUST(clade_world_set_poses(world, &id, &(clade_pose){{0, 9, 0}, upright}, 1));
        run(world, 1);
        clade_contact_event event = {};
        size_t count;
        MUST(clade_world_get_contact_events(world, &event, 1, &count));
        CU_ASSERT(count == (step % 30 == 0) && event.began == (step == 0));
    }
}

CU_TestInfo shapes_tests[] = {
    TEST(masses_match_their_closed_forms),
    TEST(bad_shapes_are_named),
    TEST(contacts_of_every_pair_match_a_search_for_the_widest_gap),
    TEST(every_shape_comes_to_rest_and_sleeps_on_every_floor),
    TEST(a_cylinder_rolls_down_a_slope_as_a_round_one_does),
    TEST(a_body_on_many_triangles_begins_and_ends_one_touch),
    CU_TEST_INFO_NULL,
};
