/* Bodies by themselves: loads, damping, mass and tumbling. */
#include "support/kernels.h"
#include "support/scenes.h"

#include <math.h>

/* A unit cube has a mass of 1000, and an inertia of a sixth of that. */
static void forces_last_a_step_and_impulses_act_at_once() {
    clade_world *world = test_world(weightless());
    clade_body_id cube = add(world, cube_at(5, 0, 0)), twice[] = {cube, cube};
    const clade_load forces[] = {{{6000, 0, 0}}, {{6000, 0, 0}, {0, 1000, 0}}};
    MUST(clade_world_apply_forces(world, twice, forces, 2));
    run(world, 3);
    EXPECT_VECTOR(state_of(world, cube).linear_velocity, 0.2f, 0, 0, 1e-6);
    EXPECT_VECTOR(state_of(world, cube).angular_velocity, 0, 0.1f, 0, 1e-6);
    MUST(clade_world_set_poses(world, &cube, &(clade_pose){{0, 7, 0}, {0, 0, 0, 3}}, 1));
    MUST(clade_world_set_velocities(world, &cube, &(clade_velocity){{1, 0, 0}}, 1));
    MUST(clade_world_apply_impulses(world, &cube,
                                    &(clade_load){{0, 0, 1000}, .has_point = true, {0, 7.5f, 0}}, 1));
    const clade_load bad[] = {{{1, 0, 0}}, {{NAN, 0, 0}}};
    REFUSED(clade_world_apply_impulses(world, twice, bad, 2), CLADE_ERROR_INVALID, "impulses[1]: linear");
    REFUSED(clade_world_set_poses(world, &cube, &(clade_pose){}, 1), CLADE_ERROR_INVALID,
            "poses[0]: rotation is zero");
    clade_body_state state = state_of(world, cube);
    EXPECT_VECTOR(state.position, 0, 7, 0, 0);
    EXPECT_VECTOR(state.linear_velocity, 1, 0, 1, 1e-6);
    EXPECT_VECTOR(state.angular_velocity, 3, 0, 0, 1e-5);
}

static void each_body_has_its_own_gravity_damping_and_caps() {
    clade_world *world = test_world(sleepless());
    clade_body_desc bodies[] = {cube_at(0, 0, 0), cube_at(0, 0, 9), cube_at(0, 0, 18)};
    bodies[0].gravity_scale = -0.5f;
    bodies[0].user_data = 0x123456789abcdef;
    bodies[1].gravity_scale = 0;
    bodies[1].linear_velocity.x = bodies[1].angular_velocity.y = bodies[2].angular_velocity.y = 10;
    bodies[1].linear_damping = 1;
    bodies[1].angular_damping = 2;
    bodies[2].max_speed = 3;
    bodies[2].max_angular_speed = 4;
    const clade_body_id *ids = add_all(world, bodies, 3);
    run(world, 60);
    const clade_body_state *states = states_of(world, ids, 3);
    EXPECT_VECTOR(states[0].linear_velocity, 0, GRAVITY / 2, 0, 1e-4);
    CU_ASSERT_EQUAL(states[0].user_data, bodies[0].user_data);
    EXPECT_VECTOR(states[1].linear_velocity, 10 * expf(-1), 0, 0, 1e-3);
    EXPECT_VECTOR(states[1].angular_velocity, 0, 10 * expf(-2), 0, 1e-3);
    EXPECT_VECTOR(states[2].linear_velocity, 0, -3, 0, 1e-4);
    EXPECT_VECTOR(states[2].angular_velocity, 0, 4, 0, 1e-4);
}

static void a_given_mass_centre_and_inertia_are_used() {
    clade_world *world = test_world(weightless());
    clade_body_desc body = cube_at(0, 0, 0);
    body.mass = (clade_mass){2, {1, 0, 0}, {{3, 1, 0}, {1, 3, 0}, {0, 0, 1}}};
    clade_body_id id = add(world, body);
    MUST(clade_world_apply_impulses(world, &id, &(clade_load){{4, 0, 0}, {8, 0, 0}}, 1));
    EXPECT_VECTOR(state_of(world, id).linear_velocity, 2, 0, 0, 1e-6);
    EXPECT_VECTOR(state_of(world, id).angular_velocity, 3, -1, 0, 1e-5);
    MUST(clade_world_set_velocities(world, &id, &(clade_velocity){.angular = {0, 0, 180 * DEGREES}}, 1));
    run(world, 60);
    EXPECT_VECTOR(state_of(world, id).position, 2, 0, 0, 1e-3);
    body.mass.inertia[0][1] = body.mass.inertia[1][0] = 4;
    REFUSED(clade_world_add_bodies(world, &body, 1, nullptr), CLADE_ERROR_INVALID, "principal inertia of -1");
    body = cube_at(9, 0, 0);
    body.mass.mass = 6;
    id = add(world, body);
    MUST(clade_world_apply_impulses(world, &id, &(clade_load){{6, 0, 0}, {0, 1, 0}}, 1));
    EXPECT_NEAR(state_of(world, id).linear_velocity.x + state_of(world, id).angular_velocity.y, 2, 1e-5);
}

static clade_vec3 momentum_of(clade_body_state state, const clade_mass *mass) {
    clade_quat back = {-state.rotation.x, -state.rotation.y, -state.rotation.z, state.rotation.w};
    clade_vec3 own = rotated(back, state.angular_velocity);
    return rotated(state.rotation, (clade_vec3){own.x * mass->inertia[0][0], own.y * mass->inertia[1][1],
                                                own.z * mass->inertia[2][2]});
}

static void a_box_spun_near_its_middle_axis_flips_and_keeps_its_momentum() {
    clade_world *world = test_world(weightless());
    clade_body_desc box = body_at(clade_box(0.5f, 1, 1.5f), 0, 0, 0);
    box.angular_velocity = (clade_vec3){0.05f, 5, 0.05f};
    clade_mass mass;
    MUST(clade_shape_get_mass(nullptr, box.shape, box.density, &mass));
    clade_body_id id = add(world, box);
    clade_vec3 first = momentum_of(state_of(world, id), &mass);
    float lowest = 1, drift = 0, energy_drift = 0;
    for (int step = 0; step < 600; step++) {
        run(world, 1);
        clade_body_state state = state_of(world, id);
        clade_vec3 momentum = momentum_of(state, &mass);
        lowest = fminf(lowest, rotated(state.rotation, (clade_vec3){0, 1, 0}).y);
        drift = fmaxf(drift, length(difference(momentum, first)) / length(first));
        energy_drift =
            fmaxf(energy_drift,
                  fabsf(dot(momentum, state.angular_velocity) / dot(first, box.angular_velocity) - 1));
    }
    EXPECT_BETWEEN(lowest, -1.001, -0.99);
    EXPECT_BETWEEN(drift, 0, 0.002);
    EXPECT_BETWEEN(energy_drift, 0, 0.002);
}

static void colliding_bodies_keep_their_momentum() {
    clade_world *world = test_world(weightless());
    clade_body_desc bodies[] = {cube_at(-2, 0.3f, 0), body_at(clade_box(0.2f, 0.4f, 0.3f), 0, 0, 0.2f)};
    bodies[0].linear_velocity.x = 5;
    bodies[0].restitution = 0.5f;
    const clade_body_id *ids = add_all(world, bodies, 2);
    run(world, 60);
    const clade_body_state *after = states_of(world, ids, 2);
    clade_vec3 lost = difference(bodies[0].linear_velocity, after[0].linear_velocity),
               gained = after[1].linear_velocity;
    EXPECT_BETWEEN(gained.x, 3, 10);
    EXPECT_VECTOR(lost, 0.192f * gained.x, 0.192f * gained.y, 0.192f * gained.z, 0.005);
}

static const char spring_source[] =
    "kernel void pull(global const float4 *poses, global float4 *loads, float stiffness) {\n"
    "    loads[2 * get_global_id(0)].x -= stiffness * poses[2 * get_global_id(0)].x;\n"
    "}\n"
    "kernel void spoil(global float4 *poses) { poses[4].y = NAN; }";

static clade_status record_springs(void *module, clade_recorder *recorder, const clade_body_arrays *bodies,
                                   clade_buffer *loads, float seconds) {
    const float stiffness = 1000 * 9.8696f; /* a period of two seconds */
    CU_ASSERT_EQUAL(seconds, STEP);
    return clade_run(recorder, &(clade_run_desc){module, "pull", BUFFERS(bodies->poses, loads), &stiffness,
                                                 sizeof stiffness, .elements = (uint32_t)bodies->count,
                                                 .workgroup_size = {1}});
}

static void the_users_kernel_adds_forces_in_each_step() {
    clade_world_desc settings = weightless();
    settings.record_forces = record_springs;
    settings.user = module_of(spring_source);
    clade_world *world = test_world(settings);
    clade_body_id id = add(world, cube_at(3, 0, 0));
    MUST(clade_world_apply_forces(world, &id, &(clade_load){{0, 60000, 0}}, 1));
    run(world, 30);
    EXPECT_NEAR(state_of(world, id).position.x, 0, 0.06);
    EXPECT_NEAR(state_of(world, id).linear_velocity.x, -3 * 3.1416, 0.2);
    EXPECT_NEAR(state_of(world, id).linear_velocity.y, 1, 1e-5);
}

typedef struct meddler {
    clade_world *world;
    clade_body_id id;
    clade_status outcome;
} meddler;

static clade_status meddle(void *user, clade_recorder *, const clade_body_arrays *, clade_buffer *,
                           float seconds) {
    const meddler *self = user;
    REFUSED(clade_world_apply_forces(self->world, &self->id, &(clade_load){{1}}, 1), CLADE_ERROR_INVALID,
            "between steps");
    REFUSED(clade_world_remove_bodies(self->world, &self->id, 1), CLADE_ERROR_INVALID, "between steps");
    REFUSED(clade_world_step(self->world, seconds), CLADE_ERROR_INVALID, "between steps");
    EXPECT_NEAR(state_of(self->world, self->id).position.x, 3, 0);
    return self->outcome == CLADE_OK ? CLADE_OK : CLADE_FAIL(self->outcome, "on purpose");
}

static void the_callback_may_read_its_world_but_not_change_it() {
    meddler self = {.outcome = CLADE_ERROR_LIMIT};
    clade_world_desc settings = clade_world_defaults();
    settings.record_forces = meddle;
    settings.user = &self;
    self.world = test_world(settings);
    self.id = add(self.world, cube_at(3, 0, 0));
    REFUSED(clade_world_step(self.world, STEP), CLADE_ERROR_LIMIT, "record_forces: on purpose");
    self.outcome = CLADE_OK;
    run(self.world, 2);
    EXPECT_NEAR(state_of(self.world, self.id).linear_velocity.y, -2 * GRAVITY * STEP, 1e-5);
}

static void a_body_that_is_not_finite_is_reported_and_spoils_no_other() {
    clade_world *world = test_world(sleepless());
    const clade_body_id *ids = add_all(
        world,
        (clade_body_desc[]){ground(true), cube_at(0, 0.5f, 0), cube_at(0, 1.5f, 0), cube_at(1, 0.5f, 0)}, 4);
    join(world, (clade_joint_desc){CLADE_JOINT_BALL, ids[2], ids[3], {0.5f, 1, 0}});
    run(world, 5);
    clade_body_arrays arrays;
    MUST(clade_world_get_body_arrays(world, &arrays));
    MUST(run_now((clade_run_desc){module_of(spring_source), "spoil", BUFFERS(arrays.poses), .elements = 1,
                                  .workgroup_size = {1}}));
    run(world, 5);
    const clade_body_state *states = states_of(world, ids, 4);
    CU_ASSERT(states[1].is_finite && !states[2].is_finite &&
              clade_world_get_stats(world).non_finite_bodies == 1);
    EXPECT_VECTOR(states[1].position, 0, 0.5f, 0, 0.01);
    EXPECT_VECTOR(states[3].position, 1, 0.5f, 0, 0.01);
    MUST(clade_world_set_poses(world, &ids[2], &(clade_pose){{0, 1.5f, 0}, {0, 0, 0, 1}}, 1));
    MUST(clade_world_set_velocities(world, &ids[2], &(clade_velocity){}, 1));
    run(world, 5);
    EXPECT_VECTOR(state_of(world, ids[2]).position, 0, 1.5f, 0, 0.01);
    CU_ASSERT_EQUAL(clade_world_get_stats(world).non_finite_bodies, 0);
}

CU_TestInfo motion_tests[] = {
    TEST(forces_last_a_step_and_impulses_act_at_once),
    TEST(each_body_has_its_own_gravity_damping_and_caps),
    TEST(a_given_mass_centre_and_inertia_are_used),
    TEST(a_box_spun_near_its_middle_axis_flips_and_keeps_its_momentum),
    TEST(colliding_bodies_keep_their_momentum),
    TEST(the_users_kernel_adds_forces_in_each_step),
    TEST(the_callback_may_read_its_world_but_not_change_it),
    TEST(a_body_that_is_not_finite_is_reported_and_spoils_no_other),
    CU_TEST_INFO_NULL,
};
