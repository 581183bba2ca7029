#include "support/fairground.h"

#include "support/solids.h"

#include <string.h>

static const clade_quat upright = {0, 0, 0, 1};

static clade_body_id admit(fairground *scene, clade_body_desc body) {
    body.user_data = 0x100000000 + scene->body_count;
    return scene->bodies[scene->body_count++] = add(scene->world, body);
}

static void make_shapes(fairground *scene) {
    clade_vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = (clade_vec3){i & 1 ? 0.6f : -0.5f, i & 2 ? 0.25f : -0.25f, i & 4 ? 0.5f : -0.5f};
    scene->shapes[0] = clade_box(0.5f, 0.25f, 0.5f);
    MUST(clade_world_create_hull(scene->world, corners, COUNT_OF(corners), &scene->shapes[1]));
    const clade_part parts[] = {{scene->shapes[1], {{0}, upright}},
                                {clade_sphere(0.1f), {{0.6f, 0, 0}, upright}}};
    MUST(clade_world_create_compound(scene->world, parts, COUNT_OF(parts), &scene->shapes[2]));
    scene->shapes[3] = clade_cylinder(0.5f, 0.25f);
    scene->shapes[4] = clade_sphere(0.25f);
    scene->shapes[5] = clade_capsule(0.1f, 0.15f);
}

static void hang_chain(fairground *scene) {
    clade_body_id above = admit(scene, fixed(body_at(scene->shapes[4], -4, 9, 0)));
    for (clade_joint_type type = CLADE_JOINT_BALL; type <= CLADE_JOINT_FIXED; type++) {
        float height = 9 - (float)type;
        clade_body_id link = admit(scene, body_at(scene->shapes[5], -4, height, 0));
        clade_joint_id id = join(scene->world, (clade_joint_desc){type,
                                                                  above,
                                                                  link,
                                                                  {-4, height + 0.5f, 0},
                                                                  {-4, height, 0},
                                                                  {0, 0, 1},
                                                                  {.breaking_force = 9000}});
        scene->hinge = type == CLADE_JOINT_HINGE ? id : scene->hinge;
        above = link;
    }
}

fairground build_fairground(clade_world_desc settings, size_t towers) {
    settings.contact_events = true;
    fairground scene = {test_world(settings), .body_capacity = 3 * towers + 200};
    scene.bodies = test_memory(scene.body_capacity * sizeof *scene.bodies);
    make_shapes(&scene);
    hang_chain(&scene);
    clade_body_desc floors[] = {ground(true), flat_mesh(scene.world, 8, 30)},
                    sensor = fixed(body_at(clade_box(2, 0.5f, 1), 1, 0.6f, 0)),
                    platform = cube_at(-1.6f, 0.5f, 0);
    floors[1].scene = 3;
    sensor.is_sensor = true;
    platform.type = CLADE_BODY_KINEMATIC;
    platform.linear_velocity.x = 0.3f;
    admit(&scene, floors[0]);
    admit(&scene, floors[1]);
    admit(&scene, sensor);
    admit(&scene, platform);
    for (size_t i = 0; i < 3 * towers; i++) {
        size_t tower = i / 3, row = tower / 8;
        clade_body_desc body = body_at(scene.shapes[i % 3 < 2 ? (tower + i) % 4 : tower % 5],
                                       2 * (float)(tower % 8), 0.25f + (float)(i % 3) / 2, 2 * (float)row);
        body.scene = tower % 2 ? 3 : 0;
        body.angular_damping = 5;
        admit(&scene, body);
    }
    return scene;
}

fairground twin_of(fairground original, clade_world *world) {
    original.world = world;
    original.bodies = test_copy(original.bodies, original.body_capacity * sizeof *original.bodies);
    return original;
}

/* As a user's kernel would, which wakes nothing. */
static void lift_on_the_device(clade_world *world, clade_body_id id) {
    float height = state_of(world, id).position.y + 0.3f;
    clade_body_arrays arrays;
    MUST(clade_world_get_body_arrays(world, &arrays));
    MUST(
        clade_buffer_write(arrays.poses, (8 * (size_t)id.index + 1) * sizeof height, &height, sizeof height));
}

void meddle(fairground *scene, uint64_t choice) {
    choice = mix_bits(choice);
    clade_world *world = scene->world;
    /* The first four hold the hinge. */
    clade_body_id *id = &scene->bodies[4 + (choice >> 8) % (scene->body_count - 4)];
    if (id->generation == 0)
        return;
    clade_vec3 at = state_of(world, *id).position;
    clade_body_desc dropped = body_at(scene->shapes[(choice >> 40) % 6], at.x + 0.2f, 1.9f, at.z);
    dropped.linear_velocity.y = -30;
    dropped.restitution = 0.2f;
    switch (choice % 8) {
    case 0:
        MUST(clade_world_remove_bodies(world, id, 1));
        *id = (clade_body_id){};
        break;
    case 1:
        MUST(clade_world_apply_forces(world, id, &(clade_load){{9000, 0, 0}}, 1));
        break;
    case 2:
        MUST(clade_world_apply_impulses(world, id, &(clade_load){{0, 0, 200}}, 1));
        break;
    case 3:
        MUST(clade_world_set_poses(world, id, &(clade_pose){{at.x + 0.1f, at.y, at.z}, upright}, 1));
        break;
    case 4:
        lift_on_the_device(world, *id);
        break;
    case 5:
        MUST(clade_world_set_joint_controls(
            world, &scene->hinge,
            &(clade_joint_controls){.motor_speed = (float)(choice >> 9 & 1), .max_motor_force = 50}, 1));
        break;
    default:
        if (scene->body_count < scene->body_capacity)
            admit(scene, dropped);
    }
}

snapshot snapshot_of(clade_world *world) {
    snapshot saved;
    MUST(clade_world_save(world, nullptr, 0, &saved.size));
    saved.data = test_memory(saved.size);
    MUST(clade_world_save(world, saved.data, saved.size, &saved.size));
    return saved;
}

void expect_same_worlds(clade_world *a, clade_world *b) {
    snapshot of_a = snapshot_of(a), of_b = snapshot_of(b);
    CU_ASSERT_EQUAL_FATAL(of_a.size, of_b.size);
    EXPECT_BYTES(of_a.data, of_b.data, of_a.size);
    size_t room = 2 * clade_world_get_stats(a).contacts + 100, counts[2][2];
    clade_contact *contacts[2];
    clade_contact_event *events[2];
    for (int i = 0; i < 2; i++) {
        MUST(clade_world_get_contacts(i ? b : a, contacts[i] = test_memory(room * sizeof **contacts), room,
                                      &counts[i][0]));
        MUST(clade_world_get_contact_events(i ? b : a, events[i] = test_memory(room * sizeof **events), room,
                                            &counts[i][1]));
    }
    EXPECT_BYTES(counts[0], counts[1], sizeof *counts);
    EXPECT_BYTES(contacts[0], contacts[1], room * sizeof **contacts);
    for (size_t i = 0; i < room; i++)
        CU_ASSERT(memcmp(&events[0][i], &events[1][i], offsetof(clade_contact_event, began) + sizeof(bool)) ==
                  0);
    CU_ASSERT_EQUAL(clade_world_get_stats(a).contacts, clade_world_get_stats(b).contacts);
    CU_ASSERT_EQUAL(clade_world_get_stats(a).sleeping_contacts, clade_world_get_stats(b).sleeping_contacts);
}
