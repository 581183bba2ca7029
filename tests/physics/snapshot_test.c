#include "support/fairground.h"
#include "support/surroundings.h"

#include <math.h>
#include <stdio.h>
#include <xxhash.h>

static clade_world *restored(snapshot saved) {
    clade_world *world;
    MUST(clade_world_restore(device, saved.data, saved.size, nullptr, &world));
    return keep_world(world);
}

/* A third world is never saved on the way, which must make no difference. */
static void a_restored_world_goes_on_bit_for_bit() {
    clade_world_desc settings = clade_world_defaults();
    settings.sleep_time = 3 * STEP;
    settings.substeps = 3;
    size_t towers = is_small_run ? 1 : 12;
    fairground saved = build_fairground(settings, towers), unsaved = build_fairground(settings, towers);
    for (uint64_t round = 0; round < (is_small_run ? 2 : 12); round++) {
        meddle(&saved, seed + 2 * round);
        meddle(&unsaved, seed + 2 * round);
        fairground copy = twin_of(saved, restored(snapshot_of(saved.world)));
        fairground *all[] = {&saved, &unsaved, &copy};
        for (size_t i = 0; i < 3; i++) {
            MUST(clade_world_step(all[i]->world, STEP / (float)(1 + round % 2)));
            meddle(all[i], seed + 2 * round + 1);
        }
        expect_same_worlds(saved.world, copy.world);
        for (size_t i = 0; i < 3; i++)
            run(all[i]->world, is_small_run ? 0 : 9);
        expect_same_worlds(saved.world, copy.world);
    }
    expect_same_worlds(saved.world, unsaved.world);
}

static void an_empty_world_and_other_settings_are_restored() {
    clade_world *world = restored(snapshot_of(test_world(weightless())));
    clade_body_id id = add(world, cube_at(0, 0, 0));
    run(world, 1);
    EXPECT_NEAR(state_of(world, id).linear_velocity.y, 0, 0);
    snapshot saved = snapshot_of(world);
    size_t size;
    REFUSED(clade_world_save(world, saved.data, saved.size - 1, &size), CLADE_ERROR_INVALID,
            "there is room for");
    clade_world_desc settings = sleepless();
    MUST(clade_world_restore(device, saved.data, saved.size, &settings, &world));
    run(keep_world(world), 1);
    EXPECT_NEAR(state_of(world, id).linear_velocity.y, -GRAVITY * STEP, 1e-5);
}

/* A fairground of two towers, whose body 13 was removed after 60 steps. */
static snapshot read_fixture() {
    snapshot saved;
    saved.data = (void *)read_file("tests/physics/fairground-1.cldworld", &saved.size);
    return saved;
}

static void a_stored_snapshot_of_version_1_opens_whole() {
    snapshot stored = read_fixture();
    clade_world *world = restored(stored);
    snapshot again = snapshot_of(world);
    CU_ASSERT_EQUAL_FATAL(again.size, stored.size);
    EXPECT_BYTES(again.data, stored.data, stored.size);
    clade_body_state top = state_of(world, (clade_body_id){12, 1});
    CU_ASSERT(top.is_asleep && top.user_data == 0x100000000 + 12);
    EXPECT_VECTOR(top.position, 0, 1.25f, 0, 0.01);
    EXPECT_BETWEEN(joint_state_of(world, (clade_joint_id){0, 1}).force.y, 600, 700);
    EXPECT_BYTES(&(clade_body_id[]){add(world, cube_at(9, 9, 9))}, &((clade_body_id){13, 3}),
                 sizeof(clade_body_id));
    run(world, 2);
    CU_ASSERT(state_of(world, (clade_body_id){12, 1}).is_asleep &&
              !state_of(world, (clade_body_id){15, 1}).is_asleep);
}

static void a_truncated_or_altered_snapshot_is_refused() {
    snapshot saved = read_fixture();
    clade_world *world;
    for (size_t size = 0; size < saved.size; size++)
        REFUSED(clade_world_restore(device, saved.data, size, nullptr, &world), CLADE_ERROR_INVALID,
                "truncated");
    REFUSED(clade_world_restore(device, saved.data, saved.size + 1, nullptr, &world), CLADE_ERROR_INVALID,
            "too long");
    for (size_t i = 0; i < saved.size; i++) {
        uint8_t bit = (uint8_t)(1 << random_below(8));
        saved.data[i] ^= bit;
        REFUSED(clade_world_restore(device, saved.data, saved.size, nullptr, &world), CLADE_ERROR_INVALID,
                i < 8    ? "not a snapshot"
                : i < 12 ? "version"
                : i < 20 ? "was saved with"
                         : "checksum");
        CU_ASSERT_PTR_NULL(world);
        saved.data[i] ^= bit;
    }
}

static void put_bytes(uint8_t *place, uint64_t value, size_t count) {
    for (size_t i = 0; i < count; i++)
        place[i] = (uint8_t)(value >> 8 * i);
}

/* With a matching checksum, the damage reaches the reader, and then the kernels. */
static void a_forged_snapshot_is_refused_or_can_be_stepped() {
    const uint32_t words[] = {0,    1,          2,          3,          7,          8,          25,
                              1000, 0x7f800000, 0x7fc00000, 0x7f7fffff, 0xff7fffff, 0x80000000, UINT32_MAX};
    snapshot original = read_fixture();
    size_t rounds = is_small_run ? 2 : 300, refused = 0;
    for (size_t round = 0; round < rounds; round++) {
        uint8_t *data = test_copy(original.data, original.size);
        size_t size = round % 16 == 1 ? 28 + random_below(original.size - 28) : original.size;
        for (size_t damage = random_size(20) + 1; damage > 0; damage--)
            put_bytes(data + 20 + 4 * random_below((original.size - 28) / 4),
                      random_below(4) ? words[random_below(COUNT_OF(words))] : random_below(UINT32_MAX), 4);
        put_bytes(data + 12, size, 8);
        put_bytes(data + size - 8, XXH64(data, size - 8, 0), 8);
        clade_world *world;
        clade_status status = clade_world_restore(device, data, size, nullptr, &world);
        CU_ASSERT(status == CLADE_OK || (status == CLADE_ERROR_INVALID && !world));
        refused += status != CLADE_OK;
        if (status == CLADE_OK) {
            add(world, cube_at(0, 2, 0));
            run(world, 2);
        }
        clade_world_release(world);
    }
    CU_ASSERT(refused > 0 && (is_small_run || refused < rounds));
}

CU_TestInfo snapshot_tests[] = {
    TEST(a_restored_world_goes_on_bit_for_bit),
    TEST(an_empty_world_and_other_settings_are_restored),
    TEST(a_stored_snapshot_of_version_1_opens_whole),
    TEST(a_truncated_or_altered_snapshot_is_refused),
    TEST(a_forged_snapshot_is_refused_or_can_be_stepped),
    CU_TEST_INFO_NULL,
};
