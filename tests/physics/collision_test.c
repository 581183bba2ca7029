/* Collision detection against references on the host, and whole steps of crowded scenes. */
#include "support/scenes.h"

#include <math.h>

static void the_broadphase_finds_what_all_pairs_find() {
    size_t count = is_small_run ? 70 : 3000, expected = 0;
    float spread = is_small_run ? 6 : 43;
    clade_body_desc *bodies = test_memory(count * sizeof *bodies);
    for (size_t i = 0; i < count; i++) {
        /* Radii a thousandfold apart, and some bodies at one place, whose keys are equal. */
        bodies[i] = body_at(clade_sphere(0.01f * powf(1000, powf(random_between(0, 1), 4))), 0, 0, 0);
        bodies[i].position = i % 50 < 2 ? (clade_vec3){1, 2, 3} : random_vector(spread);
        bodies[i].type = random_below(5) ? CLADE_BODY_DYNAMIC : CLADE_BODY_STATIC;
    }
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++)
            expected += (bodies[i].type == CLADE_BODY_DYNAMIC || bodies[j].type == CLADE_BODY_DYNAMIC) &&
                        length(difference(bodies[i].position, bodies[j].position)) - bodies[i].shape.radius -
                                bodies[j].shape.radius <=
                            0.02f;
    clade_world *world = test_world(weightless());
    add_all(world, bodies, count);
    run(world, 1);
    CU_ASSERT(expected > count / 4);
    EXPECT_NEAR((double)clade_world_get_stats(world).contacts, (double)expected, 0);
}

static clade_vec3 axis_of(clade_quat rotation, int axis) {
    return rotated(rotation, ((const clade_vec3[]){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})[axis]);
}

static float reach_along(clade_shape shape, clade_quat rotation, clade_vec3 direction) {
    clade_vec3 half = shape.half_extents;
    return shape.radius + half.x * fabsf(dot(axis_of(rotation, 0), direction)) +
           half.y * fabsf(dot(axis_of(rotation, 1), direction)) +
           half.z * fabsf(dot(axis_of(rotation, 2), direction));
}

/* Negative if they overlap. `a` is a box. */
static float separation(clade_shape a, clade_body_state at_a, clade_shape b, clade_body_state at_b) {
    clade_vec3 offset = difference(at_b.position, at_a.position);
    float best = -INFINITY;
    if (b.type == CLADE_SHAPE_SPHERE) {
        float outside[3];
        for (int i = 0; i < 3; i++)
            outside[i] = fmaxf(0, fabsf(dot(offset, axis_of(at_a.rotation, i))) -
                                      reach_along(a, at_a.rotation, axis_of(at_a.rotation, i)));
        return length((clade_vec3){outside[0], outside[1], outside[2]}) - b.radius;
    }
    for (int i = 0; i < 15; i++) {
        clade_vec3 u = axis_of(at_a.rotation, i % 3), v = axis_of(at_b.rotation, i / 3 % 3);
        clade_vec3 axis =
            i < 9    ? (clade_vec3){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x}
            : i < 12 ? u
                     : axis_of(at_b.rotation, i % 3);
        if (length(axis) > 1e-3f)
            best = fmaxf(best, (fabsf(dot(offset, axis)) - reach_along(a, at_a.rotation, axis) -
                                reach_along(b, at_b.rotation, axis)) /
                                   length(axis));
    }
    return best;
}

static clade_body_desc random_body(bool is_box, clade_vec3 position) {
    clade_vec3 size = random_vector(0.2f);
    clade_body_desc body =
        body_at(is_box ? clade_box(0.4f + size.x, 0.4f + size.y, 0.4f + size.z) : clade_sphere(0.4f + size.x),
                position.x, position.y, position.z);
    body.rotation = random_rotation();
    return body;
}

static void overlapping_shapes_part_and_others_stay_put() {
    size_t pairs = is_small_run ? 10 : 600, overlapping = 0;
    clade_body_desc *bodies = test_memory(2 * pairs * sizeof *bodies);
    for (size_t i = 0; i < pairs; i++) {
        clade_vec3 place = {5 * (float)(i % 25), 5 * floorf((float)i / 25), 0};
        bodies[2 * i] = random_body(true, place);
        bodies[2 * i].type = CLADE_BODY_STATIC;
        bodies[2 * i + 1] = random_body(i % 4 > 0, difference(place, random_vector(1)));
    }
    clade_world *world = test_world(weightless());
    const clade_body_id *ids = add_all(world, bodies, 2 * pairs);
    const clade_body_state *before = states_of(world, ids, 2 * pairs);
    run(world, is_small_run ? 2 : 60);
    const clade_body_state *after = states_of(world, ids, 2 * pairs);
    for (size_t i = 0; i < 2 * pairs; i += 2) {
        float was = separation(bodies[i].shape, before[i], bodies[i + 1].shape, before[i + 1]);
        float is = separation(bodies[i].shape, after[i], bodies[i + 1].shape, after[i + 1]);
        overlapping += was < 0;
        if (was > 0.002f)
            expect_same_states(&before[i], &after[i], 2);
        else if (is_small_run)
            EXPECT_BETWEEN(is, was, 1);
        else
            EXPECT_BETWEEN(is, -0.003, 10);
    }
    CU_ASSERT(overlapping > pairs / 5 && overlapping < pairs);
}

/* A ground, and mixed bodies above it that fall into a heap. */
static clade_body_desc *heap(size_t count) {
    clade_body_desc *bodies = test_memory(count * sizeof *bodies);
    bodies[0] = ground(true);
    for (size_t i = 1; i < count; i++) {
        bodies[i] =
            random_body(i % 5 > 0, (clade_vec3){1.6f * (float)(i % 4), 1 + 1.6f * floorf((float)i / 16),
                                                1.6f * (float)(i / 4 % 4)});
        bodies[i].restitution = i % 7 ? 0 : 0.3f;
    }
    return bodies;
}

static void a_heap_settles_without_sinking_into_itself() {
    size_t count = is_small_run ? 20 : 130;
    clade_body_desc *bodies = heap(count);
    clade_world *world = test_world(clade_world_defaults());
    const clade_body_id *ids = add_all(world, bodies, count);
    run(world, is_small_run ? 2 : 300);
    const clade_body_state *states = states_of(world, ids, count);
    float closest = 0, lowest = 0;
    for (size_t i = 1; i < count; i++) {
        lowest = fminf(lowest, states[i].position.y -
                                   reach_along(bodies[i].shape, states[i].rotation, (clade_vec3){0, 1, 0}));
        for (size_t j = 1; j < count && bodies[i].shape.type == CLADE_SHAPE_BOX; j++)
            closest =
                i == j ? closest
                       : fminf(closest, separation(bodies[i].shape, states[i], bodies[j].shape, states[j]));
        EXPECT_BETWEEN(states[i].position.y, 0.19, 5);
    }
    EXPECT_BETWEEN(lowest, -0.01, 0);
    EXPECT_BETWEEN(closest, -0.02, 0);
}

/* Overlapping from the start, so that every kernel has work at once. */
static clade_body_desc *crush(size_t count) {
    clade_body_desc *bodies = test_memory(count * sizeof *bodies);
    for (size_t i = 0; i < count; i++) {
        bodies[i] = random_body(i % 3 > 0, random_vector(0.45f * cbrtf((float)count)));
        bodies[i].linear_velocity = random_vector(3);
        bodies[i].restitution = 0.3f;
        bodies[i].density = random_between(100, 10000);
    }
    bodies[0].shape = clade_sphere(0.6f * cbrtf((float)count));
    bodies[0].position = (clade_vec3){0, 0, 0};
    bodies[0].density = 100;
    return bodies;
}

static void collisions_keep_linear_momentum() {
    size_t count = is_small_run ? 32 : 200;
    clade_body_desc *bodies = crush(count);
    clade_world *world = test_world(weightless());
    const clade_body_id *ids = add_all(world, bodies, count);
    run(world, 1);
    CU_ASSERT(clade_world_get_stats(world).split_contacts > 0);
    run(world, is_small_run ? 1 : 30);
    const clade_body_state *states = states_of(world, ids, count);
    clade_vec3 drift = {};
    float total = 0;
    for (size_t i = 0; i < count; i++) {
        clade_vec3 half = bodies[i].shape.half_extents,
                   change = difference(states[i].linear_velocity, bodies[i].linear_velocity);
        float mass =
            bodies[i].density * (8 * half.x * half.y * half.z + 4.18879f * powf(bodies[i].shape.radius, 3));
        drift = difference(drift, (clade_vec3){mass * change.x, mass * change.y, mass * change.z});
        total += mass * length(bodies[i].linear_velocity);
    }
    EXPECT_BETWEEN(length(drift) / total, 0, 1e-5);
}

static void a_world_repeats_bit_for_bit_however_its_buffers_grew() {
    size_t count = is_small_run ? 8 : 1500;
    clade_body_desc *bodies = crush(count);
    const clade_body_state *results[2];
    for (int i = 0; i < 2; i++) {
        clade_world *world = test_world(clade_world_defaults());
        add(world, ground(true));
        clade_body_id *ids = test_memory(count * sizeof *ids);
        for (size_t first = 0, batch = i ? 1 : count; first < count; first += batch)
            MUST(clade_world_add_bodies(world, bodies + first, batch, ids + first));
        run(world, is_small_run ? 1 : 20);
        MUST(clade_world_remove_bodies(world, ids, count / 4));
        run(world, is_small_run ? 1 : 20);
        results[i] = states_of(world, ids + count / 4, count - count / 4);
    }
    expect_same_states(results[0], results[1], count - count / 4);
    CU_ASSERT(length(difference(results[0][0].position, bodies[count / 4].position)) > 0);
}

static void bodies_at_one_point_separate() {
    size_t count = is_small_run ? 6 : 120;
    clade_body_desc *bodies = test_memory(count * sizeof *bodies);
    for (size_t i = 0; i < count; i++)
        bodies[i] = i % 2 ? cube_at(0, 0, 0) : body_at(clade_sphere(0.5f), 0, 0, 0);
    clade_world *world = test_world(weightless());
    const clade_body_id *ids = add_all(world, bodies, count);
    run(world, is_small_run ? 1 : 300);
    const clade_body_state *states = states_of(world, ids, count);
    float closest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        EXPECT_BETWEEN(length(states[i].linear_velocity), 0, 100);
        for (size_t j = 0; j < i; j++)
            closest = fminf(closest, length(difference(states[i].position, states[j].position)));
    }
    EXPECT_BETWEEN(closest, is_small_run ? 0 : 0.97, 100);
}

CU_TestInfo collision_tests[] = {
    TEST(bodies_at_one_point_separate),
    TEST(the_broadphase_finds_what_all_pairs_find),
    TEST(overlapping_shapes_part_and_others_stay_put),
    TEST(a_heap_settles_without_sinking_into_itself),
    TEST(collisions_keep_linear_momentum),
    TEST(a_world_repeats_bit_for_bit_however_its_buffers_grew),
    CU_TEST_INFO_NULL,
};
