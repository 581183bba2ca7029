#include "physics/joint_types.h"
#include "physics/world.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_ITEMS = 1 << 30
};

static_assert(sizeof(cld_joint) <= sizeof(cld_transfer), "joints pass through the buffer of transfers");

static const struct {
    const char *label;
    size_t size;
    cld_unit_of_store unit;
    bool is_state; /* outlasts a step, so growing copies it */
} stores[CLD_STORE_END] = {
    [CLD_BODIES] = {"bodies", sizeof(cld_body), CLD_PER_BODY, true},
    [CLD_POSES] = {"poses", sizeof(cld_pose), CLD_PER_BODY, true},
    [CLD_MOTIONS] = {"motions", sizeof(cld_motion), CLD_PER_BODY, true},
    [CLD_FORCES] = {"forces", sizeof(cld_load), CLD_PER_BODY, true},
    [CLD_LOADS] = {"loads", sizeof(cld_load), CLD_PER_BODY, false},
    [CLD_JOINTS] = {"joints", sizeof(cld_joint), CLD_PER_JOINT, true},
    [CLD_NEXT_JOINTS] = {"joints", sizeof(cld_joint), CLD_PER_JOINT, false},
    [CLD_JOINT_ORDER] = {"joint order", sizeof(uint32_t), CLD_PER_JOINT, true},
    [CLD_JOINT_STARTS] = {"joint colours", (CLD_JOINT_COLOURS + 2) * sizeof(uint32_t), CLD_PER_WORLD, true},
    [CLD_FILTERS] = {"joint filters", sizeof(cld_filter), CLD_PER_JOINT, true},
    [CLD_ENTRIES] = {"transfer entries", sizeof(cld_entry), CLD_PER_TRANSFER, false},
    [CLD_TRANSFERS] = {"transfers", sizeof(cld_transfer), CLD_PER_TRANSFER, false},
    [CLD_BODY_LIST] = {"body list", sizeof(uint32_t), CLD_PER_SHELF_PLACE, false},
    [CLD_SHELF_KEYS] = {"shelf keys", sizeof(uint64_t), CLD_PER_SHELF_PLACE, false},
    [CLD_SHELF_NODES] = {"shelf nodes", 2 * sizeof(cld_node), CLD_PER_SHELF_PLACE, false},
    [CLD_SHELF_POSES] = {"shelved poses", sizeof(cld_pose), CLD_PER_SHELF_PLACE, false},
    [CLD_MARKS] = {"marks", sizeof(cld_marks), CLD_PER_BODY, false},
    [CLD_BOUNDS] = {"bounds", sizeof(cld_bounds), CLD_PER_BODY, false},
    [CLD_KEYS] = {"tree keys", sizeof(uint64_t), CLD_PER_BODY, false},
    [CLD_ORDER] = {"tree order", sizeof(uint32_t), CLD_PER_BODY, false},
    [CLD_PYRAMID] = {"bounds pyramid", 2 * sizeof(cld_bounds) / CLD_PYRAMID_FAN, CLD_PER_BODY, false},
    [CLD_NODES] = {"tree nodes", 2 * sizeof(cld_bounds), CLD_PER_BODY, false},
    [CLD_PARTNERS] = {"partners", CLD_CACHED_PARTNERS * sizeof(uint32_t), CLD_PER_BODY, false},
    [CLD_PAIR_ENDS] = {"pair counts", sizeof(uint64_t), CLD_PER_BODY, false},
    [CLD_SOLVER_BODIES] = {"solver bodies", sizeof(cld_solver_body), CLD_PER_BODY, false},
    [CLD_VELOCITY_SUMS] = {"velocity sums", sizeof(cld_velocity_sum), CLD_PER_BODY, false},
    [CLD_FREE_MOTIONS] = {"free motions", sizeof(cld_motion), CLD_PER_BODY, false},
    [CLD_PAIRS] = {"pairs", sizeof(cld_pair), CLD_PER_PAIR, false},
    [CLD_PAIR_ORDER] = {"pair order", sizeof(uint32_t), CLD_PER_PAIR, false},
    [CLD_MANIFOLDS] = {"manifolds", sizeof(cld_contact), CLD_PER_PAIR, false},
    [CLD_CONTACTS] = {"contacts", sizeof(cld_contact), CLD_PER_CONTACT, true},
    /* Both hold the shelved ones. */
    [CLD_NEXT_CONTACTS] = {"contacts", sizeof(cld_contact), CLD_PER_CONTACT, true},
    [CLD_CONTACT_TABLE] = {"contact table", 4 * sizeof(uint32_t), CLD_PER_CONTACT, false},
    [CLD_IS_KEPT] = {"kept contacts", 1, CLD_PER_CONTACT, false},
    [CLD_PAIR_COLOURS] = {"colours", 1, CLD_PER_PAIR, false},
    [CLD_PAIR_RANKS] = {"ranks", 1, CLD_PER_PAIR, false},
    [CLD_BIN_ENDS] = {"bin counts", (CLD_BINS * sizeof(uint32_t) - 1) / CLD_BIN_BLOCK + 1, CLD_PER_PAIR,
                      false},
    [CLD_EVENT_CANDIDATES] = {"event candidates", sizeof(cld_event), CLD_PER_EVENT, false},
    [CLD_IS_EVENT] = {"event mask", sizeof(uint32_t), CLD_PER_EVENT, false},
    [CLD_EVENTS] = {"events", sizeof(cld_event), CLD_PER_EVENT, true},
    [CLD_NEXT_EVENTS] = {"events", sizeof(cld_event), CLD_PER_EVENT, false},
    [CLD_EVENT_COUNT] = {"event count", sizeof(uint32_t), CLD_PER_WORLD, true},
    [CLD_NEXT_EVENT_COUNT] = {"event count", sizeof(uint32_t), CLD_PER_WORLD, false},
    [CLD_TOUCHES] = {"touches", sizeof(cld_touch) / 2, CLD_PER_EVENT, true},
    [CLD_NEXT_TOUCHES] = {"touches", sizeof(cld_touch) / 2, CLD_PER_EVENT, false},
    [CLD_TOUCHING] = {"touching pairs", sizeof(cld_event) / 2, CLD_PER_EVENT, true},
    [CLD_NEXT_TOUCHING] = {"touching pairs", sizeof(cld_event) / 2, CLD_PER_EVENT, false},
    [CLD_CELLS] = {"geometry", sizeof(cld_float4), CLD_PER_CELL, true},
    /* A shape has more than four cells. */
    [CLD_SHAPE_CELLS] = {"shape directory", sizeof(uint32_t) / 4, CLD_PER_CELL, true},
    [CLD_BODY_PAIRS] = {"body pairs", sizeof(cld_pair), CLD_PER_PAIR, false},
    [CLD_PART_ENDS] = {"part pair counts", sizeof(uint64_t), CLD_PER_PAIR, false},
    [CLD_SUMMARY] = {"summary", sizeof(cld_summary), CLD_PER_WORLD, false},
};

void cld_commit_stores(clade_world *world) {
    static const cld_store next_stores[] = {CLD_NEXT_JOINTS,      CLD_NEXT_CONTACTS, CLD_NEXT_EVENTS,
                                            CLD_NEXT_EVENT_COUNT, CLD_NEXT_TOUCHES,  CLD_NEXT_TOUCHING};
    for (size_t i = 0; i < sizeof next_stores / sizeof *next_stores; i++) {
        clade_buffer **next = &world->storage.buffers[next_stores[i]], *written = *next;
        *next = next[-1];
        next[-1] = written;
    }
    world->launcher.are_twins_exchanged ^= true;
}

void cld_storage_release(cld_storage *storage) {
    for (cld_store store = CLD_BODIES; store < CLD_STORE_END; store++)
        clade_buffer_release(storage->buffers[store]);
}

static clade_status allocate(const clade_world *world, cld_storage *grown) {
    for (cld_store store = CLD_BODIES; store < CLD_STORE_END; store++) {
        clade_buffer *old = world->storage.buffers[store];
        clade_buffer_desc desc = {.label = stores[store].label,
                                  .size = grown->capacities[stores[store].unit] * stores[store].size};
        if (old && clade_buffer_size(old) == desc.size) {
            clade_buffer_retain(old);
            grown->buffers[store] = old;
            continue;
        }
        CLADE_TRY(clade_buffer_create(world->device, &desc, &grown->buffers[store]));
        clade_copy_desc copy = {
            .source = old, .destination = grown->buffers[store], .size = clade_buffer_size(old)};
        if (old && stores[store].is_state)
            CLADE_TRY(clade_copy(clade_immediate(world->device), &copy));
    }
    return CLADE_OK;
}

static clade_status grow(clade_world *world, cld_unit_of_store unit, uint64_t count) {
    cld_storage grown = world->storage;
    memset(grown.buffers, 0, sizeof grown.buffers);
    uint32_t *capacities = grown.capacities;
    capacities[unit] = (uint32_t)(count / CLD_BIN_BLOCK + 1) * CLD_BIN_BLOCK;
    capacities[CLD_PER_WORLD] = 1;
    capacities[CLD_PER_SHELF_PLACE] = capacities[CLD_PER_SHELF_PLACE] > 0 ? capacities[CLD_PER_BODY] : 0;
    capacities[CLD_PER_EVENT] = world->settings.contact_events ? 2 * capacities[CLD_PER_CONTACT] : 0;
    clade_status status = allocate(world, &grown);
    if (status != CLADE_OK) {
        cld_storage_release(&grown);
        return status;
    }
    if (unit == CLD_PER_BODY)
        world->shelf = (cld_shelf){};
    world->is_tree_current = false;
    cld_launcher_unbind(&world->launcher);
    cld_storage_release(&world->storage);
    world->storage = grown;
    return CLADE_OK;
}

clade_status cld_storage_create(clade_world *world) {
    for (cld_unit_of_store unit = CLD_PER_WORLD; unit < CLD_UNITS_OF_STORES; unit++)
        world->storage.capacities[unit] = unit == CLD_PER_SHELF_PLACE ? 0 : CLD_BIN_BLOCK;
    return grow(world, CLD_PER_WORLD, 1);
}

clade_status cld_reserve(clade_world *world, cld_unit_of_store unit, uint64_t count) {
    static const char *const names[CLD_UNITS_OF_STORES] = {[CLD_PER_BODY] = "bodies",
                                                           [CLD_PER_SHELF_PLACE] = "shelved bodies",
                                                           [CLD_PER_TRANSFER] = "items of a batch",
                                                           [CLD_PER_JOINT] = "joints",
                                                           [CLD_PER_CELL] = "cells of geometry",
                                                           [CLD_PER_PAIR] = "overlapping pairs",
                                                           [CLD_PER_CONTACT] = "contacts"};
    uint64_t capacity = world->storage.capacities[unit];
    if (count <= capacity)
        return CLADE_OK;
    if (count > MOST_ITEMS)
        return CLADE_FAIL(CLADE_ERROR_LIMIT, "%" PRIu64 " %s, but the limit is %d%s", count, names[unit],
                          MOST_ITEMS, unit >= CLD_PER_PAIR ? "; spread the bodies out" : "");
    /* Bodies that come in one large batch are seldom followed by more. */
    uint64_t slack_percent = unit == CLD_PER_BODY && count > 4 * capacity ? 2 : 40;
    if (grow(world, unit, count + count * slack_percent / 100) == CLADE_OK)
        return CLADE_OK;
    clade_status status = grow(world, unit, count);
    return status == CLADE_OK
               ? CLADE_OK
               : CLADE_FAIL(status, "no room for %" PRIu64 " %s: %s", count, names[unit], clade_last_error());
}
