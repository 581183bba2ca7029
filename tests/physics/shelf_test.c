/* A step passes over bodies that have long been at rest, and that changes no result. */
#include "support/fairground.h"

static size_t towers_to_shelve() {
    return clade_device_get_info(device)->profile == CLADE_PROFILE_GPU && !is_small_run ? 400
           : is_small_run                                                               ? 2
                                                                                        : 16;
}

static clade_world_desc drowsy() {
    clade_world_desc settings = clade_world_defaults();
    settings.sleep_time = is_small_run ? STEP : 4 * STEP;
    settings.sleep_speed = is_small_run ? 2 : 0.2f;
    return settings;
}

/* A world that was just restored has nothing on its shelf. */
static void step_beside_a_fresh_copy(fairground *scene, const uint64_t *choice, float seconds) {
    snapshot saved = snapshot_of(scene->world);
    fairground copy = twin_of(*scene, nullptr);
    MUST(clade_world_restore(device, saved.data, saved.size, nullptr, &copy.world));
    for (int i = 0; i < 2; i++) {
        if (choice)
            meddle(i ? &copy : scene, *choice);
        MUST(clade_world_step(i ? copy.world : scene->world, seconds));
    }
    CU_ASSERT_EQUAL(clade_world_get_stats(copy.world).shelved_bodies, 0);
    expect_same_worlds(scene->world, copy.world);
    clade_world_release(copy.world);
}

static void shelved_bodies_answer_every_change_as_others_do() {
    size_t towers = towers_to_shelve(), most = 0, falls = 0, before = 0;
    fairground scene = build_fairground(drowsy(), towers);
    run(scene.world, is_small_run ? 10 : 30);
    for (uint64_t step = 0; step < (is_small_run ? 2 : towers > 100 ? 60 : 300); step++) {
        uint64_t choice = seed + step;
        step_beside_a_fresh_copy(&scene, step % 3 == 1 || towers > 100 ? &choice : nullptr,
                                 step % 7 ? STEP : STEP / 2);
        size_t shelved = clade_world_get_stats(scene.world).shelved_bodies;
        most = shelved > most ? shelved : most;
        falls += shelved < before;
        before = shelved;
    }
    if (!is_small_run) {
        EXPECT_BETWEEN((double)most, 2 * (double)towers, 9999);
        EXPECT_BETWEEN((double)falls, 5, 300);
    }
}

static void a_moved_floor_wakes_all_that_was_shelved_on_it() {
    size_t count = is_small_run ? 9 : 1500;
    clade_body_desc *bodies = test_memory(count * sizeof *bodies);
    for (size_t i = 0; i < count; i++)
        bodies[i] = cube_at(2 * (float)(i % 40), 0.5f, (float)(i - i % 40) / 20);
    for (int is_plane = 0; is_plane < 2; is_plane++) {
        clade_world *world = test_world(drowsy());
        clade_body_id floor = add(world, ground(is_plane));
        const clade_body_id *ids = add_all(world, bodies, count);
        run(world, is_small_run ? 7 : 20);
        clade_world_stats stats = clade_world_get_stats(world);
        CU_ASSERT(is_small_run || stats.shelved_bodies == count + 1);
        CU_ASSERT(stats.contacts == count && stats.sleeping_contacts == count);
        clade_vec3 at = state_of(world, floor).position;
        at.y += is_plane ? 0.01f : -1;
        MUST(clade_world_set_poses(world, &floor, &(clade_pose){at, {0, 0, 0, 1}}, 1));
        run(world, 1);
        const clade_body_state *states = states_of(world, ids, count);
        for (size_t i = 0; i < count; i++)
            CU_ASSERT(!states[i].is_asleep && (states[i].position.y > 0.5f) == is_plane);
    }
}

CU_TestInfo shelf_tests[] = {
    TEST(shelved_bodies_answer_every_change_as_others_do),
    TEST(a_moved_floor_wakes_all_that_was_shelved_on_it),
    CU_TEST_INFO_NULL,
};
