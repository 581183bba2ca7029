/* Fast bodies: they neither catch on flush seams nor pass through thin walls, and gain no energy. */
#include "support/solids.h"

#include <math.h>

static void small_fast_bodies_cross_seams_without_a_hop_or_a_snag() {
    const clade_shape shapes[] = {clade_sphere(0.05f), clade_box(0.05f, 0.05f, 0.05f),
                                  clade_cylinder(0.05f, 0.05f), clade_capsule(0.05f, 0.05f)};
    for (int is_mesh = 0; is_mesh < 2; is_mesh++) {
        clade_world *world = test_world(sleepless());
        if (is_mesh)
            add(world, flat_mesh(world, 50, 1));
        for (int i = 0; i < 25 * 3 && !is_mesh; i++)
            add(world, fixed(cube_at((float)(i % 25), -0.5f, (float)(i - i % 25) / 25)));
        clade_body_desc bodies[3 * COUNT_OF(shapes)];
        for (size_t i = 0; i < COUNT_OF(bodies); i++) {
            bodies[i] = body_at(shapes[i / 3], 0, 0.05f, 0.2f * (float)i - 0.3f);
            bodies[i].rotation = rotation_about((clade_vec3){1, 0, 0}, i / 3 == 3 ? 90 * DEGREES : 0);
            bodies[i].linear_velocity = (clade_vec3){(float[]){1, 6, 20}[i % 3], 0, 0.3f};
            bodies[i].friction = i / 3 % 3 == 0 ? 0.5f : 0;
            bodies[i].angular_velocity = i / 3 == 0 && i % 3 < 2
                                             ? (clade_vec3){6, 0, -20 * bodies[i].linear_velocity.x}
                                             : (clade_vec3){};
            bodies[i].friction *= length(bodies[i].angular_velocity) > 0 ? 1.0f : 0.0f;
        }
        const clade_body_id *ids = add_all(world, bodies, COUNT_OF(bodies));
        float hops[COUNT_OF(bodies)] = {};
        for (int step = 0; step < 60; step++) {
            run(world, 1);
            const clade_body_state *states = states_of(world, ids, COUNT_OF(bodies));
            for (size_t i = 0; i < COUNT_OF(bodies); i++) {
                hops[i] = fmaxf(hops[i], fabsf(states[i].position.y - 0.05f));
                if (step == 59)
                    EXPECT_NEAR(states[i].linear_velocity.x / bodies[i].linear_velocity.x, 1, 0.01);
            }
        }
        for (size_t i = 0; i < COUNT_OF(bodies); i++)
            EXPECT_BETWEEN(hops[i], 0, 0.002);
    }
}

/* The plate is a static box, a mesh, or a heavy dynamic box. Half of the cubes get their speed within the
 * step. */
static void no_cube_passes_through_a_plate() {
    enum {
        CUBES = 100
    };
    for (int kind = 0; kind < 3; kind++) {
        clade_world *world = test_world(weightless());
        clade_body_desc plate =
            kind == 1 ? flat_mesh(world, 30, 20) : body_at(clade_box(300, 0.05f, 300), 0, 0, 0);
        clade_body_id plate_id = add(world, kind == 0 ? fixed(plate) : plate), ids[CUBES];
        for (int i = 0; i < CUBES; i++) {
            clade_body_desc cube = body_at(clade_box(0.05f, 0.05f, 0.05f), (float)(i % 10) * 3,
                                           random_between(0.2f, 3), (float)(i - i % 10) / 3);
            float speed = i % 4 < 2 ? 20 : 120;
            cube.rotation = random_rotation();
            cube.angular_velocity = random_vector(20);
            cube.linear_velocity = (clade_vec3){random_between(-0.5f, 0.5f) * speed, i % 2 ? -speed : 0, 0};
            cube.is_bullet = kind == 2;
            ids[i] = add(world, cube);
            MUST(clade_world_apply_forces(world, &ids[i], &(clade_load){{0, i % 2 ? 0 : -speed * 60, 0}}, 1));
        }
        run(world, 30);
        const clade_body_state *states = states_of(world, ids, CUBES);
        for (int i = 0; i < CUBES; i++)
            EXPECT_BETWEEN(states[i].position.y - state_of(world, plate_id).position.y, 0.04, 100);
    }
}

static void elastic_bodies_never_rise_above_their_drop() {
    const clade_shape shapes[] = {clade_sphere(0.25f), clade_box(0.25f, 0.25f, 0.25f),
                                  clade_cylinder(0.25f, 0.25f), clade_capsule(0.1f, 0.15f)};
    for (int support = 0; support < 3; support++) {
        clade_world *world = test_world(sleepless());
        clade_body_desc bodies[2 * COUNT_OF(shapes)];
        if (support != 1)
            add(world, support == 0 ? ground(false) : flat_mesh(world, 100, 0.5f));
        for (size_t i = 0; i < COUNT_OF(bodies); i++) {
            bodies[i] = body_at(shapes[i / 2], 5 * (float)i - 20, 2, 0);
            bodies[i].restitution = 1;
            bodies[i].rotation = i % 2 ? random_rotation() : bodies[i].rotation;
            if (support == 1)
                add(world, fixed(body_at(clade_box(0.1f, 1, 0.1f), bodies[i].position.x, -1, 0)));
        }
        const clade_body_id *ids = add_all(world, bodies, COUNT_OF(bodies));
        float highest = 0;
        for (int step = 0; step < 300; step++) {
            run(world, 1);
            const clade_body_state *states = states_of(world, ids, COUNT_OF(bodies));
            for (size_t i = 0; i < COUNT_OF(bodies) && step > 30; i++)
                highest = fmaxf(highest, states[i].position.y);
        }
        EXPECT_BETWEEN(highest, 1.8, 2);
    }
}

CU_TestInfo seams_tests[] = {
    TEST(small_fast_bodies_cross_seams_without_a_hop_or_a_snag),
    TEST(no_cube_passes_through_a_plate),
    TEST(elastic_bodies_never_rise_above_their_drop),
    CU_TEST_INFO_NULL,
};
