/* One world meets the faults. Its twin meets none, and repeats each call that succeeds. */
#include "faults/watched/sweep.h"
#include "support/fairground.h"
#include "support/solids.h"

#include <string.h>

enum {
    BATCH = 300, /* of new bodies: enough that the world's buffers must grow */
    STEP_EVERY = 50,
    WAKING_STEP = 6,
    ORPHANING_STEP = 7,
    NAP_STEPS = 9,
};

typedef struct twins twins;
typedef clade_status world_call(twins *self, fairground *scene);

struct twins {
    fairground tried, spared;
    world_call *call;
    void (*prepare)(fairground *scene, size_t attempt); /* optional */
    bool starts_anew;                                   /* after each success, from `start` */
    size_t attempts;
    snapshot start;
    clade_hit hits[2];
};

static void replace(fairground *scene, snapshot saved) {
    clade_world_release(scene->world);
    MUST(clade_world_restore(device, saved.data, saved.size, nullptr, &scene->world));
}

static void release_twins(void *subject) {
    twins *self = subject;
    clade_world_release(self->tried.world);
    clade_world_release(self->spared.world);
}

static twins *make_twins(clade_world_desc settings, clade_profile profile) {
    switch_to_watched_device((clade_device_desc){.profile = profile});
    fairground original = build_fairground(settings, 4);
    twins *self = test_memory(sizeof *self);
    *self =
        (twins){twin_of(original, nullptr), twin_of(original, nullptr), .start = snapshot_of(original.world)};
    release_later(self, release_twins);
    replace(&self->tried, self->start);
    replace(&self->spared, self->start);
    return self;
}

static void step_both(twins *self, int steps) {
    run(self->tried.world, steps);
    run(self->spared.world, steps);
}

static clade_status attempt_call(void *subject) {
    twins *self = subject;
    return self->call(self, &self->tried);
}

static void verify_call(void *subject, outcome result) {
    twins *self = subject;
    if (result.has_succeeded)
        MUST(self->call(self, &self->spared));
    if (result.is_lost) {
        snapshot saved = snapshot_of(self->spared.world);
        replace(&self->tried, saved);
        replace(&self->spared, saved);
    }
    expect_same_worlds(self->tried.world, self->spared.world);
    /* What a snapshot leaves out shows in the next step. It also warms up a world that was replaced. */
    if (result.has_succeeded ||
        (!self->starts_anew && (result.is_lost || self->attempts % STEP_EVERY == 0))) {
        step_both(self, 1);
        expect_same_worlds(self->tried.world, self->spared.world);
    }
    if (result.has_succeeded && self->starts_anew) {
        replace(&self->tried, self->start);
        replace(&self->spared, self->start);
    }
    for (int i = 0; i < 2 && self->prepare; i++)
        self->prepare(i ? &self->tried : &self->spared, self->attempts);
    self->attempts++;
}

static void sweep_call(twins *self, world_call *call, fault kind) {
    self->call = call;
    sweep((ordeal){self, attempt_call, verify_call}, kind);
}

static clade_status step(twins *, fairground *scene) {
    return clade_world_step(scene->world, STEP);
}

/* Gives the step an edit to send and a force to use up. */
static void replace_a_body(fairground *scene, size_t attempt) {
    clade_body_id *last = &scene->bodies[scene->body_count - 1];
    MUST(clade_world_apply_forces(scene->world, last - 1, &(clade_load){{attempt % 2 ? 50.0f : -50.0f}}, 1));
    MUST(clade_world_remove_bodies(scene->world, last, 1));
    *last = add(scene->world, cube_at(3, 0.5f, 3));
}

static void a_step_happens_whole_or_not_at_all() {
    twins *self = make_twins(clade_world_defaults(), CLADE_PROFILE_AUTO);
    step_both(self, 3);
    self->prepare = replace_a_body;
    sweep_call(self, step, passing_fault);
    sweep_call(self, step, at_each_place(lasting_fault));
}

static void so_does_one_that_takes_timestamps() {
    clade_world_desc settings = clade_world_defaults();
    settings.timestamps = true;
    twins *self = make_twins(settings, CLADE_PROFILE_AUTO);
    step_both(self, 3);
    sweep_call(self, step, (fault){passing_fault.code, .only = "clEnqueue"});
}

/* A world that was restored at rest is shelved within a few steps. Then a push wakes one tower, and the chain
 * loses a link with its joints. */
typedef struct nap {
    twins *pair;
    int tried_step;
} nap;

static void prepare_nap_step(const fairground *scene, int number) {
    if (number == ORPHANING_STEP)
        MUST(clade_world_remove_bodies(scene->world, &scene->bodies[4], 1));
    if (number == WAKING_STEP)
        MUST(clade_world_apply_impulses(scene->world, &scene->bodies[scene->body_count - 1],
                                        &(clade_load){{99}}, 1));
}

/* Makes the steps from `first` up to `end`, and prepares that one. */
static void run_nap(const fairground *scene, int first, int end) {
    for (int number = first; number < end; number++) {
        run(scene->world, 1);
        prepare_nap_step(scene, number + 1);
    }
}

static void rewind_nap(const nap *self) {
    replace(&self->pair->tried, self->pair->start);
    run_nap(&self->pair->tried, 0, self->tried_step);
}

static clade_status attempt_nap(void *subject) {
    return clade_world_step(((nap *)subject)->pair->tried.world, STEP);
}

static void verify_nap(void *subject, outcome result) {
    const nap *self = subject;
    if (result.has_succeeded)
        prepare_nap_step(&self->pair->tried, self->tried_step + 1);
    run_nap(&self->pair->tried, self->tried_step + result.has_succeeded, NAP_STEPS);
    expect_same_worlds(self->pair->tried.world, self->pair->spared.world);
    rewind_nap(self);
}

static void so_does_a_step_that_shelves_or_wakes_bodies() {
    clade_world_desc settings = clade_world_defaults();
    settings.sleep_time = 4 * STEP;
    settings.sleep_speed = 0.2f;
    settings.substeps = settings.joint_sweeps = 2;
    /* The other profiles shelve only larger worlds. */
    twins *pair = make_twins(settings, CLADE_PROFILE_CPU);
    run(pair->spared.world, 20);
    replace(&pair->spared, pair->start = snapshot_of(pair->spared.world));
    size_t shelved[NAP_STEPS];
    int shelving_step = -1;
    for (int number = 0; number < NAP_STEPS; number++) {
        run_nap(&pair->spared, number, number + 1);
        shelved[number] = clade_world_get_stats(pair->spared.world).shelved_bodies;
        shelving_step += number < WAKING_STEP && shelved[number] == 0;
    }
    CU_ASSERT_FATAL(shelved[WAKING_STEP] < shelved[WAKING_STEP - 1]);
    const int tried_steps[] = {shelving_step, WAKING_STEP, ORPHANING_STEP};
    for (size_t i = 0; i < COUNT_OF(tried_steps); i++) {
        nap self = {pair, tried_steps[i]};
        rewind_nap(&self);
        sweep((ordeal){&self, attempt_nap, verify_nap}, (fault){passing_fault.code, .only = "clEnqueue"});
    }
}

static void so_does_the_first_step_while_it_compiles() {
    twins *self = make_twins(clade_world_defaults(), CLADE_PROFILE_AUTO);
    self->starts_anew = true;
    sweep_call(self, step, at_each_place(lasting_fault));
}

static clade_status add_many_bodies(twins *, fairground *scene) {
    static clade_body_desc bodies[BATCH];
    for (size_t i = 0; i < BATCH; i++)
        bodies[i] = cube_at(2 * (float)i, 0.5f, -5);
    return clade_world_add_bodies(scene->world, bodies, BATCH, nullptr);
}

static clade_status add_a_joint(twins *, fairground *scene) {
    const clade_body_id *last = &scene->bodies[scene->body_count - 1];
    return clade_world_add_joints(
        scene->world, &(clade_joint_desc){CLADE_JOINT_BALL, last[-1], last[0], {6, 1, 0}}, 1, nullptr);
}

static clade_status push_one_twice(twins *, fairground *scene) {
    const clade_body_id *last = &scene->bodies[scene->body_count - 1];
    return clade_world_apply_impulses(scene->world, (clade_body_id[]){last[0], last[-1], last[0]},
                                      (clade_load[]){{{9}}, {{0, 9}}, {{0, 0, 9}}}, 3);
}

static clade_status make_a_hull(twins *, fairground *scene) {
    const clade_vec3 corners[] = {{0}, {1}, {0, 1}, {0, 0, 1}};
    return clade_world_create_hull(scene->world, corners, COUNT_OF(corners), &(clade_shape){});
}

static clade_status make_a_heightfield(twins *, fairground *scene) {
    static const float heights[16 * 16];
    return clade_world_create_heightfield(scene->world, heights, 16, 16, (clade_vec3){1, 1, 1},
                                          &(clade_shape){});
}

static clade_status make_a_compound(twins *, fairground *scene) {
    const clade_part parts[] = {{scene->shapes[1], {{0}, {0, 0, 0, 1}}},
                                {scene->shapes[0], {{2}, {0, 0, 0, 1}}}};
    return clade_world_create_compound(scene->world, parts, COUNT_OF(parts), &(clade_shape){});
}

static clade_status cast_a_ray(twins *self, fairground *scene) {
    clade_ray ray = {{0, 5, 0}, {0, -9, 0}};
    clade_hit *hit = &self->hits[scene == &self->spared];
    *hit = (clade_hit){};
    CLADE_TRY(clade_world_cast_rays(
        scene->world, clade_with_struct_size(clade_host_array(CLADE_STRUCT, &ray, 1), sizeof ray),
        clade_with_struct_size(clade_host_array(CLADE_STRUCT, hit, 1), sizeof *hit)));
    if (scene == &self->spared)
        CU_ASSERT(hit->fraction < 1 && hit->fraction == self->hits[0].fraction);
    return CLADE_OK;
}

static void edits_and_queries_apply_whole_or_not_at_all() {
    world_call *const calls[] = {add_many_bodies, add_a_joint, make_a_hull,   make_a_heightfield,
                                 make_a_compound, cast_a_ray,  push_one_twice};
    twins *self = make_twins(clade_world_defaults(), CLADE_PROFILE_AUTO);
    self->starts_anew = true;
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        sweep_call(self, calls[i], at_each_place(passing_fault));
}

typedef struct passage {
    clade_world *saved, *restored;
    snapshot expected, written;
} passage;

static clade_status attempt_passage(void *subject) {
    passage *self = subject;
    CLADE_TRY(clade_world_save(self->saved, self->written.data, self->expected.size, &self->written.size));
    return clade_world_restore(device, self->written.data, self->written.size, nullptr, &self->restored);
}

static void verify_passage(void *subject, outcome result) {
    passage *self = subject;
    CU_ASSERT_FATAL(result.has_succeeded == (self->restored != nullptr));
    snapshot now = snapshot_of(result.has_succeeded ? self->restored : self->saved);
    CU_ASSERT_FATAL(now.size == self->expected.size);
    EXPECT_BYTES(now.data, self->expected.data, now.size);
    clade_world_release(self->restored);
    self->restored = nullptr;
    memset(self->written.data, 0, now.size);
}

static void saving_and_restoring_fail_cleanly() {
    twins *pair = make_twins(clade_world_defaults(), CLADE_PROFILE_AUTO);
    step_both(pair, 3);
    passage self = {pair->tried.world, nullptr, snapshot_of(pair->tried.world),
                    snapshot_of(pair->tried.world)};
    sweep((ordeal){&self, attempt_passage, verify_passage}, passing_fault);
    sweep((ordeal){&self, attempt_passage, verify_passage}, at_each_place(lasting_fault));
}

CU_TestInfo world_faults_tests[] = {
    TEST(a_step_happens_whole_or_not_at_all),
    TEST(so_does_a_step_that_shelves_or_wakes_bodies),
    TEST(so_does_one_that_takes_timestamps),
    TEST(so_does_the_first_step_while_it_compiles),
    TEST(saving_and_restoring_fail_cleanly),
    TEST(edits_and_queries_apply_whole_or_not_at_all),
    CU_TEST_INFO_NULL,
};
