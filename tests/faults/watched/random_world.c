/* Random calls of the physics. A twin world gets only the valid ones, and must stay the same. */
#include "faults/watched/random_calls.h"
#include "support/fairground.h"

#include <math.h>

enum {
    BATCH = 3,
};

struct random_world {
    fairground tried, spared;
};

/* Makes the call on `world` for the first world, and for its twin if it is valid. */
#define ON_BOTH(self, call, is_valid)                                                                        \
    for (clade_world *world = (self)->tried.world; world;)                                                   \
    world = JUDGE(call, is_valid) && world == (self)->tried.world ? (self)->spared.world : nullptr

static float bad_number() {
    const float numbers[] = {NAN, INFINITY, -INFINITY};
    return numbers[random_below(COUNT_OF(numbers))];
}

static clade_body_id *any_body(random_world *self) {
    for (;;) {
        clade_body_id *id = &self->tried.bodies[random_below(self->tried.body_count)];
        if (id->generation != 0)
            return id;
    }
}

static clade_body_id bad_id(clade_body_id good) {
    const clade_body_id ids[] = {
        {0}, {good.index, good.generation + 1}, {good.index, good.generation + 2}, {UINT32_MAX, 1}};
    return ids[random_below(COUNT_OF(ids))];
}

/* Gives whether all of them are valid. */
static bool choose_bodies(random_world *self, clade_body_id ids[BATCH]) {
    for (size_t i = 0; i < BATCH; i++)
        ids[i] = *any_body(self);
    if (!one_in(3))
        return true;
    size_t spoiled = random_below(BATCH);
    ids[spoiled] = bad_id(ids[spoiled]);
    return false;
}

static void step(random_world *self) {
    bool is_valid = !one_in(4);
    float seconds = is_valid ? STEP * (float)random_below(3) / 2 : one_in(2) ? -STEP : bad_number();
    ON_BOTH(self, clade_world_step(world, seconds), is_valid);
}

static void meddle_with_both(random_world *self) {
    uint64_t choice = next_random(&seed);
    meddle(&self->tried, choice);
    meddle(&self->spared, choice);
}

static void add_and_remove(random_world *self) {
    clade_body_desc bodies[BATCH];
    for (size_t i = 0; i < BATCH; i++)
        bodies[i] =
            body_at(self->tried.shapes[random_below(COUNT_OF(self->tried.shapes))], 2 * (float)i, 1, -3);
    clade_body_desc *last = &bodies[BATCH - 1];
    float *const numbers[] = {&last->position.x,         &last->rotation.w,    &last->linear_velocity.y,
                              &last->angular_velocity.z, &last->density,       &last->friction,
                              &last->restitution,        &last->gravity_scale, &last->linear_damping,
                              &last->mass.mass};
    bool is_valid = one_in(2);
    if (!is_valid && one_in(3))
        last->shape = (clade_shape){
            (clade_shape_type)random_below(12), -1, {-1}, 1000 + (uint32_t)random_below(UINT32_MAX - 1000)};
    else if (!is_valid)
        *numbers[random_below(COUNT_OF(numbers))] = bad_number();
    clade_body_id ids[BATCH];
    ON_BOTH(self, clade_world_add_bodies(world, bodies, BATCH, ids), is_valid);
    if (!is_valid)
        return;
    if (one_in(2))
        step(self);
    ON_BOTH(self, clade_world_remove_bodies(world, (clade_body_id[]){ids[0], ids[1], ids[0]}, BATCH), false);
    ON_BOTH(self, clade_world_remove_bodies(world, ids, BATCH), true);
    ON_BOTH(self, clade_world_remove_bodies(world, ids, 1), false);
}

static void push(random_world *self) {
    clade_body_id ids[BATCH];
    clade_load loads[BATCH];
    bool is_valid = choose_bodies(self, ids), is_force = one_in(2);
    for (size_t i = 0; i < BATCH; i++)
        loads[i] = (clade_load){random_vector(20)};
    if (one_in(4)) {
        loads[random_below(BATCH)].angular.y = bad_number();
        is_valid = false;
    }
    ON_BOTH(self,
            (is_force ? clade_world_apply_forces : clade_world_apply_impulses)(world, ids, loads, BATCH),
            is_valid);
}

static void put_back(random_world *self) {
    clade_body_id ids[BATCH];
    clade_body_state states[BATCH];
    bool is_valid = choose_bodies(self, ids);
    if (!JUDGE(clade_world_get_bodies(self->tried.world, ids, BATCH, states), is_valid))
        return;
    clade_pose poses[BATCH];
    for (size_t i = 0; i < BATCH; i++)
        poses[i] = (clade_pose){states[i].position, states[i].rotation};
    is_valid = one_in(2);
    if (!is_valid)
        poses[random_below(BATCH)].rotation = (clade_quat){};
    ON_BOTH(self, clade_world_set_poses(world, ids, poses, BATCH), is_valid);
    ON_BOTH(self, clade_world_set_velocities(world, ids, &(clade_velocity){{is_valid ? 0 : bad_number()}}, 1),
            is_valid);
}

/* Between two links of the chain. */
static void join_and_part(random_world *self) {
    const clade_body_id *links = self->tried.bodies;
    clade_joint_desc desc = {(clade_joint_type)(CLADE_JOINT_BALL + random_below(5)),
                             links[1],
                             links[3],
                             state_of(self->tried.world, links[1]).position,
                             state_of(self->tried.world, links[3]).position,
                             {0, 0, 1}},
                     spoiled[] = {desc, desc, desc, desc};
    spoiled[0].type = (clade_joint_type)(one_in(2) ? 0 : CLADE_JOINT_FIXED + 1);
    spoiled[1].b = one_in(2) ? desc.a : bad_id(desc.b);
    spoiled[2].anchor.z = bad_number();
    spoiled[3].controls.spring_hertz = bad_number();
    clade_joint_desc pair[] = {desc, spoiled[random_below(COUNT_OF(spoiled))]};
    ON_BOTH(self, clade_world_add_joints(world, pair, 2, nullptr), false);
    clade_joint_id id;
    ON_BOTH(self, clade_world_add_joints(world, pair, 1, &id), true);
    step(self);
    ON_BOTH(self, clade_world_remove_joints(world, &id, 1), true);
    ON_BOTH(self, clade_world_get_joints(world, &id, 1, &(clade_joint_state){}), false);
}

static void make_shape(random_world *self) {
    bool is_valid = one_in(4), is_hull = one_in(2);
    const clade_vec3 corners[] = {{0}, {1}, {0, 1}, {0.5f, 0.5f, is_valid ? random_between(1, 2) : 0}};
    const uint32_t indices[] = {0, 1, is_valid ? 3 : 4};
    clade_shape shape;
    ON_BOTH(self,
            is_hull ? clade_world_create_hull(world, corners, 4, &shape)
                    : clade_world_create_mesh(world, corners, 4, indices, 1, &shape),
            is_valid);
}

static void cast_ray(random_world *self) {
    bool is_valid = !one_in(3);
    clade_ray ray = {{random_between(-5, 9), 20, is_valid ? 0 : bad_number()}, {0, -40, 0}};
    clade_hit hits[2] = {};
    clade_array rays = clade_with_struct_size(clade_host_array(CLADE_STRUCT, &ray, 1), sizeof ray);
    ON_BOTH(self,
            clade_world_cast_rays(
                world, rays,
                clade_with_struct_size(clade_host_array(CLADE_STRUCT, &hits[world == self->tried.world], 1),
                                       sizeof *hits)),
            is_valid);
    CU_ASSERT(hits[0].fraction == hits[1].fraction);
}

static void save_and_restore(random_world *self) {
    snapshot saved = snapshot_of(self->tried.world);
    bool is_valid = one_in(8);
    if (!is_valid && one_in(2))
        saved.size = random_below(saved.size);
    else if (!is_valid)
        saved.data[random_below(saved.size)] ^= (uint8_t)(1 << random_below(8));
    clade_world *restored;
    if (!JUDGE(clade_world_restore(device, saved.data, saved.size, nullptr, &restored), is_valid))
        return;
    clade_world_release(self->tried.world);
    self->tried.world = restored;
    /* Events and reports are those of a world's own latest step. */
    ON_BOTH(self, clade_world_step(world, STEP), true);
}

void call_on_world(random_world *self) {
    void (*const calls[])(random_world *) = {
        step,     step,          meddle_with_both, add_and_remove, push,
        put_back, join_and_part, make_shape,       cast_ray,       save_and_restore};
    calls[random_below(COUNT_OF(calls))](self);
    if (one_in(8))
        expect_same_worlds(self->tried.world, self->spared.world);
}

static void end_random_world(void *subject) {
    clade_world_release(((random_world *)subject)->tried.world);
}

random_world *begin_random_world() {
    random_world *self = test_memory(sizeof *self);
    self->spared = build_fairground(clade_world_defaults(), 4);
    self->tried = twin_of(self->spared, nullptr);
    release_later(self, end_random_world);
    snapshot saved = snapshot_of(self->spared.world);
    MUST(clade_world_restore(device, saved.data, saved.size, nullptr, &self->tried.world));
    return self;
}
