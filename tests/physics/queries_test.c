#include "support/solids.h"

#include <math.h>

#define HOST(items, count)                                                                                   \
    clade_with_struct_size(clade_host_array(CLADE_STRUCT, items, count), sizeof *(items))

static solid moved(solid own, clade_vec3 motion, float fraction) {
    own.body.position = difference(
        own.body.position, (clade_vec3){-fraction * motion.x, -fraction * motion.y, -fraction * motion.z});
    return own;
}

/* Odd queries are rays. The reference steps along each by its distance to the nearest body. */
static void rays_sweeps_and_overlaps_match_a_search() {
    enum {
        BODIES = 2 * SOLID_KINDS
    };
    clade_world *world = test_world(weightless());
    solid bodies[BODIES];
    for (size_t i = 0; i < BODIES; i++) {
        bodies[i] = random_solid(world, i % SOLID_KINDS, random_vector(1.5f));
        add(world, bodies[i].body);
    }
    for (size_t i = 0; i < (is_small_run ? 2 : 60); i++) {
        solid own = random_solid(world, i / 2 % SOLID_KINDS, random_vector(3));
        clade_probe probe = {own.body.shape,
                             own.body.rotation,
                             {own.body.position, difference(random_vector(1), own.body.position)}};
        clade_hit hit = {};
        uint32_t count = 0, surely = 0, maybe = 0;
        clade_body_id found[2];
        MUST(i % 2 ? clade_world_cast_rays(world, HOST(&probe.ray, 1), HOST(&hit, 1))
                   : clade_world_sweep(world, HOST(&probe, 1), HOST(&hit, 1)));
        MUST(clade_world_overlap(world, HOST(&probe, 1), HOST(found, 2),
                                 clade_host_array(CLADE_U32, &count, 1)));
        for (size_t k = 0; k < BODIES; k++) {
            double gap = separation_of(&bodies[k], &own);
            surely += gap < -0.005;
            maybe += gap < 0.005;
        }
        CU_ASSERT(count >= surely && count <= maybe && (found[1].generation != 0) == (count > 1));
        own.body.shape = i % 2 ? clade_sphere(0) : own.body.shape;
        for (int step = 0; step < 4 && hit.fraction > 0; step++) {
            solid earlier = moved(own, probe.ray.motion, hit.fraction * (1 - (float)step / 4));
            for (size_t k = 0; k < BODIES; k++)
                EXPECT_BETWEEN(separation_of(&bodies[k], &earlier), -0.005, 99);
        }
        solid there = moved(own, probe.ray.motion, hit.fraction),
              point = {body_at(clade_sphere(0), hit.point.x, hit.point.y, hit.point.z)};
        if (hit.body.generation != 0 && hit.fraction > 0) {
            EXPECT_NEAR(gap_along(&bodies[hit.body.index], &there, hit.normal), 0, 0.005);
            EXPECT_NEAR(separation_of(&bodies[hit.body.index], &point), 0, 0.005);
        } else if (hit.body.generation != 0) {
            EXPECT_BETWEEN(separation_of(&bodies[hit.body.index], &there), -9, 0.001);
        }
    }
}

static void rays_on_the_device_find_triangles_and_parts_through_their_filters() {
    clade_world *world = test_world(weightless());
    clade_body_desc pair = cube_at(0, 5, 0), floor = flat_mesh(world, 4, 1),
                    sensor = fixed(cube_at(0.5f, 8, 0)), plane = ground(true);
    const clade_part parts[] = {{clade_sphere(0.5f), {{-1, 0, 0}, {0, 0, 0, 1}}},
                                {clade_box(0.5f, 0.25f, 2), {{0.5f, 0, 0}, {0, 0, 0, 1}}}};
    MUST(clade_world_create_compound(world, parts, 2, &pair.shape));
    floor.group = 2;
    sensor.is_sensor = true;
    plane.scene = 2;
    const clade_body_id *ids = add_all(world, (clade_body_desc[]){pair, floor, sensor, plane}, 4);
    const clade_vec3 from = {0.25f, 10, 0.25f}, down = {0, -20, 0};
    const clade_ray rays[] = {{{0}},
                              {from, down},
                              {from, down, 2},
                              {{1, 10, 1}, down, 2},
                              {from, down, 0, 2},
                              {from, down, 0, 1},
                              {from, {NAN}},
                              {from, {0, -1, 0}}};
    clade_buffer *in = test_buffer(rays, sizeof rays), *out = test_buffer(nullptr, 7 * sizeof(clade_hit));
    MUST(clade_world_cast_rays(
        world, clade_with_struct_size(clade_device_array(CLADE_STRUCT, in, 1, 7), sizeof *rays),
        clade_with_struct_size(clade_device_array(CLADE_STRUCT, out, 0, 7), sizeof(clade_hit))));
    const clade_hit *hits = read_back(out);
    CU_ASSERT(hits[0].body.index == ids[0].index && hits[0].part == 1 && hits[1].body.index == ids[1].index &&
              hits[1].part == 20);
    EXPECT_VECTOR(hits[0].point, 0.25f, 5.25f, 0.25f, 1e-4);
    for (size_t i = 0; i < 7; i++) {
        EXPECT_NEAR(hits[i].fraction, i == 0 ? 0.2375 : i < 4 ? 0.5 : 1, 1e-5);
        EXPECT_VECTOR(hits[i].normal, 0, i < 4, 0, 1e-4);
        CU_ASSERT_EQUAL(hits[i].body.generation != 0, i < 4);
    }
    clade_hit unused[8];
    REFUSED(clade_world_cast_rays(world, HOST(rays, 8), HOST(unused, 8)), CLADE_ERROR_INVALID,
            "rays[6]: motion");
    REFUSED(clade_world_cast_rays(world, HOST(rays, 3), HOST(unused, 2)), CLADE_ERROR_INVALID,
            "hits has 2 elements");
    REFUSED(clade_world_sweep(world, HOST(rays, 3), HOST(unused, 3)), CLADE_ERROR_INVALID,
            "probes has elements of 32 bytes");
    MUST(clade_world_cast_rays(test_world(weightless()), HOST(rays, 2), HOST(unused, 2)));
    CU_ASSERT_EQUAL(unused[1].fraction, 1);
}

static void slanted_rays_near_edges_get_the_normal_of_the_face() {
    enum {
        RAYS = 4096
    };
    size_t count = is_small_run ? 4 : RAYS;
    clade_world *world = test_world(weightless());
    add(world, flat_mesh(world, 40, 0.05f));
    clade_ray *rays = test_memory(RAYS * sizeof *rays);
    clade_hit *hits = test_memory(RAYS * sizeof *hits);
    for (size_t i = 0; i < count; i++) {
        clade_vec3 eye = {9, 5, 12},
                   beyond = {random_between(-9.9f, -8.1f), -5, random_between(-12.9f, -11.1f)};
        rays[i] = (clade_ray){.origin = eye, .motion = difference(beyond, eye)};
    }
    MUST(clade_world_cast_rays(world, HOST(rays, count), HOST(hits, count)));
    for (size_t i = 0; i < count; i++)
        EXPECT_VECTOR(hits[i].normal, 0, 1, 0, 1e-4);
}

static float height_under_a_ray(clade_world *world) {
    clade_ray ray = {{0, 10, 0}, {0, -10, 0}};
    clade_hit hit = {};
    MUST(clade_world_cast_rays(world, HOST(&ray, 1), HOST(&hit, 1)));
    return 10 - 10 * hit.fraction;
}

static void queries_see_every_change_since_the_last_batch() {
    clade_world *world = test_world(weightless());
    clade_body_desc cube = cube_at(9, 1, 0);
    cube.linear_velocity.x = -9 / STEP / 2;
    clade_body_id id = add(world, cube);
    EXPECT_NEAR(height_under_a_ray(world), 0, 0);
    run(world, 2);
    EXPECT_NEAR(height_under_a_ray(world), 1.5, 1e-4);
    clade_body_id upper = add(world, cube_at(0, 3, 0));
    EXPECT_NEAR(height_under_a_ray(world), 3.5, 1e-4);
    MUST(clade_world_remove_bodies(world, &upper, 1));
    MUST(clade_world_set_poses(world, &id, &(clade_pose){{9, 5, 0}, {0, 0, 0, 1}}, 1));
    EXPECT_NEAR(height_under_a_ray(world), 0, 0);
    clade_body_arrays arrays;
    MUST(clade_world_get_body_arrays(world, &arrays));
    EXPECT_NEAR(height_under_a_ray(world), 0, 0);
    MUST(clade_buffer_write(arrays.poses, 0, &(float){}, sizeof(float)));
    EXPECT_NEAR(height_under_a_ray(world), 5.5, 1e-4);
}

static void a_batch_that_does_not_fit_keeps_no_memory() {
    const size_t limit = 1 << 20, count = limit / 3 * 2 / sizeof(clade_ray);
    switch_device((clade_device_desc){.memory_limit = limit});
    clade_world *world = test_world(weightless());
    add(world, cube_at(0, 1, 0));
    EXPECT_NEAR(height_under_a_ray(world), 1.5, 1e-4);
    uint64_t before = clade_device_get_usage(device).buffer_bytes;
    clade_ray *rays = test_memory(count * sizeof *rays);
    clade_hit *hits = test_memory(count * sizeof *hits);
    REFUSED(clade_world_cast_rays(world, HOST(rays, count), HOST(hits, count)), CLADE_ERROR_OUT_OF_MEMORY,
            "hits");
    CU_ASSERT(clade_device_get_usage(device).buffer_bytes <= before);
    MUST(clade_world_cast_rays(world, HOST(rays, 100), HOST(hits, 100)));
    CU_ASSERT(clade_device_get_usage(device).buffer_bytes <= before);
}

CU_TestInfo queries_tests[] = {
    TEST(queries_see_every_change_since_the_last_batch),
    TEST(a_batch_that_does_not_fit_keeps_no_memory),
    TEST(rays_sweeps_and_overlaps_match_a_search),
    TEST(rays_on_the_device_find_triangles_and_parts_through_their_filters),
    TEST(slanted_rays_near_edges_get_the_normal_of_the_face),
    CU_TEST_INFO_NULL,
};
