#include "support/scenes.h"

#include <math.h>

static void release_world(void *world) {
    clade_world_release(world);
}

clade_world *keep_world(clade_world *world) {
    release_later(world, release_world);
    return world;
}

clade_world *test_world(clade_world_desc settings) {
    clade_world *world;
    MUST(clade_world_create(device, &settings, &world));
    return keep_world(world);
}

clade_world_desc sleepless() {
    clade_world_desc settings = clade_world_defaults();
    settings.sleeping = false;
    return settings;
}

clade_world_desc weightless() {
    clade_world_desc settings = sleepless();
    settings.gravity.y = 0;
    return settings;
}

clade_body_desc body_at(clade_shape shape, float x, float y, float z) {
    clade_body_desc body = clade_body_defaults();
    body.shape = shape;
    body.position = (clade_vec3){x, y, z};
    return body;
}

clade_body_desc cube_at(float x, float y, float z) {
    return body_at(clade_box(0.5f, 0.5f, 0.5f), x, y, z);
}

clade_body_desc ground(bool is_plane) {
    clade_body_desc body =
        is_plane ? body_at(clade_plane(), 0, 0, 0) : body_at(clade_box(100, 1, 100), 0, -1, 0);
    body.type = CLADE_BODY_STATIC;
    return body;
}

clade_quat rotation_about(clade_vec3 unit_axis, float radians) {
    float sine = sinf(radians / 2);
    return (clade_quat){unit_axis.x * sine, unit_axis.y * sine, unit_axis.z * sine, cosf(radians / 2)};
}

clade_vec3 random_vector(float reach) {
    float x = random_between(-reach, reach), y = random_between(-reach, reach);
    return (clade_vec3){x, y, random_between(-reach, reach)};
}

clade_quat random_rotation() {
    clade_vec3 v = random_vector(1);
    return rotation_about((clade_vec3){v.x / length(v), v.y / length(v), v.z / length(v)},
                          random_between(0, 360) * DEGREES);
}

clade_vec3 rotated(clade_quat rotation, clade_vec3 v) {
    clade_vec3 u = {rotation.x, rotation.y, rotation.z};
    float along = 2 * dot(u, v), kept = rotation.w * rotation.w - dot(u, u), across = 2 * rotation.w;
    return (clade_vec3){along * u.x + kept * v.x + across * (u.y * v.z - u.z * v.y),
                        along * u.y + kept * v.y + across * (u.z * v.x - u.x * v.z),
                        along * u.z + kept * v.z + across * (u.x * v.y - u.y * v.x)};
}

float dot(clade_vec3 a, clade_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

float length(clade_vec3 v) {
    return sqrtf(dot(v, v));
}

clade_vec3 difference(clade_vec3 a, clade_vec3 b) {
    return (clade_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

const clade_body_id *add_all(clade_world *world, const clade_body_desc *bodies, size_t count) {
    clade_body_id *ids = test_memory(count * sizeof *ids);
    MUST(clade_world_add_bodies(world, bodies, count, ids));
    return ids;
}

clade_body_id add(clade_world *world, clade_body_desc body) {
    return *add_all(world, &body, 1);
}

void run(clade_world *world, int steps) {
    while (steps-- > 0)
        MUST(clade_world_step(world, STEP));
}

const clade_body_state *states_of(clade_world *world, const clade_body_id *ids, size_t count) {
    clade_body_state *states = test_memory(count * sizeof *states);
    MUST(clade_world_get_bodies(world, ids, count, states));
    return states;
}

clade_body_state state_of(clade_world *world, clade_body_id id) {
    return *states_of(world, &id, 1);
}

void expect_same_states(const clade_body_state *a, const clade_body_state *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        EXPECT_BYTES(&a[i], &b[i], offsetof(clade_body_state, is_asleep) + sizeof(bool));
}

clade_body_desc fixed(clade_body_desc body) {
    body.type = CLADE_BODY_STATIC;
    return body;
}

clade_joint_id join(clade_world *world, clade_joint_desc joint) {
    clade_joint_id id;
    MUST(clade_world_add_joints(world, &joint, 1, &id));
    return id;
}

clade_joint_state joint_state_of(clade_world *world, clade_joint_id id) {
    clade_joint_state state;
    MUST(clade_world_get_joints(world, &id, 1, &state));
    return state;
}
