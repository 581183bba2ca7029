#include "physics/stages.h"

extern const char cld_physics_source_shelf[];

enum {
    /* In steps of all bodies. Shelving costs about one, and waits until it would have paid for itself. */
    WASTE_BEFORE_SHELVING = 3,
    PAUSE_AFTER_EMPTYING = 16,
    MOST_STEPPED_PER_IDLE = 8,
};

static const cld_program program = {"shelf", cld_physics_source_shelf, false};
static const cld_stage_kernel check_kernel = {
    &program,
    "check_shelf",
    {CLD_BODY_LIST, CLD_POSES, CLD_SHELF_POSES, CLD_MOTIONS, CLD_LOADS, CLD_MARKS, CLD_SUMMARY}};
static const cld_stage_kernel choose_bodies_kernel = {
    &program, "choose_shelved_bodies", {CLD_BODIES, CLD_MARKS, CLD_PAIR_ENDS}};
static const cld_stage_kernel list_bodies_kernel = {
    &program, "list_bodies", {CLD_PAIR_ENDS, CLD_BODY_LIST, CLD_MARKS, CLD_SUMMARY}};
static const cld_stage_kernel choose_contacts_kernel = {
    &program, "choose_shelved_contacts", {CLD_CONTACTS, CLD_MARKS, CLD_CONTACT_TABLE}};
static const cld_stage_kernel list_contacts_kernel = {
    &program, "list_contacts", {CLD_CONTACT_TABLE, CLD_CONTACTS, CLD_NEXT_CONTACTS, CLD_SUMMARY}};

void cld_record_shelf_check(clade_world *world) {
    cld_launch(world, &check_kernel, world->shelf.bodies);
}

static void record_lists(clade_world *world) {
    size_t bodies = world->roster.pool.count, contacts = world->contact_count;
    cld_clear(world, CLD_SUMMARY, sizeof(cld_summary));
    world->params.count = (uint32_t)bodies;
    cld_launch(world, &choose_bodies_kernel, bodies);
    cld_sum_in_place(world, CLD_PAIR_ENDS, CLADE_U32, bodies);
    cld_launch(world, &list_bodies_kernel, bodies);
    world->params.count = (uint32_t)contacts;
    cld_launch(world, &choose_contacts_kernel, contacts);
    cld_sum_in_place(world, CLD_CONTACT_TABLE, CLADE_U64, contacts);
    cld_launch(world, &list_contacts_kernel, contacts);
    cld_copy_store(world, CLD_NEXT_CONTACTS, CLD_CONTACTS, contacts * sizeof(cld_contact));
}

static clade_status rearrange(clade_world *world, bool admits) {
    cld_shelf before = world->shelf;
    world->shelf = (cld_shelf){};
    world->params.phase = admits;
    CLADE_TRY(cld_run_and_summarize(world, record_lists));
    const cld_summary *found = &world->summary;
    world->shelf = (cld_shelf){found->shelved_bodies,
                               found->shelved_contacts,
                               found->shelved_sensings,
                               (uint32_t)world->roster.pool.count,
                               found->shelved_bodies > 0 ? before.leaves : 0,
                               before.waste};
    world->expected_pairs = 2 * (uint64_t)(world->contact_count - found->shelved_contacts);
    return CLADE_OK;
}

static void empty_and_pause(clade_world *world) {
    world->shelf = (cld_shelf){.waste = -(int64_t)world->roster.pool.count * PAUSE_AFTER_EMPTYING};
}

clade_status cld_unshelve(clade_world *world) {
    if (world->summary.shelf_verdict == CLD_SHELF_LOSES_SOME)
        return rearrange(world, false);
    empty_and_pause(world);
    return CLADE_OK;
}

static void record_shelf_tree(clade_world *world) {
    size_t leaves = world->shelf.bodies;
    world->params.listed_count = world->shelf.listed_count;
    world->params.first_body = 0;
    world->params.body_count = world->shelf.bodies;
    cld_record_tree_alone(world);
    cld_copy_store(world, CLD_KEYS, CLD_SHELF_KEYS, leaves * sizeof(uint64_t));
    cld_copy_store(world, CLD_NODES, CLD_SHELF_NODES, 2 * leaves * sizeof(cld_node));
    cld_copy_store(world, CLD_POSES, CLD_SHELF_POSES, world->roster.pool.count * sizeof(cld_pose));
}

static clade_status shelve(clade_world *world) {
    CLADE_TRY(cld_reserve(world, CLD_PER_SHELF_PLACE, world->roster.pool.count));
    CLADE_TRY(rearrange(world, true));
    world->shelf.leaves = world->shelf.bodies;
    world->shelf.waste = 0;
    return cld_run(world, record_shelf_tree);
}

void cld_shelve_idle_bodies(clade_world *world) {
    int64_t idle = world->summary.idle_bodies, all = (int64_t)world->roster.pool.count;
    if (idle < world->launcher.schedule.least_shelved ||
        idle * MOST_STEPPED_PER_IDLE < all - world->shelf.bodies)
        return;
    world->shelf.waste += idle;
    if (world->shelf.waste >= all * WASTE_BEFORE_SHELVING && shelve(world) != CLADE_OK)
        empty_and_pause(world);
}
