#include "physics/joint_types.h"
#include "physics/world.h"

#include <inttypes.h>

typedef enum unit {
    PER_WORLD,
    PER_BODY,
    PER_SHELF_PLACE,
    PER_TRANSFER,
    PER_JOINT,
    PER_CELL,
    PER_PAIR,
    PER_CONTACT,
    PER_EVENT
} unit;

_Static_assert(sizeof(cld_joint) <= sizeof(cld_transfer), "joints pass through the buffer of transfers");

static const struct {
    const char *label;
    size_t size;
    unit unit;
    bool is_state; /* outlasts a step, so growing copies it */
} stores[CLD_STORE_END] = {
    [CLD_BODIES] = {"bodies", sizeof(cld_body), PER_BODY, true},
    [CLD_POSES] = {"poses", sizeof(cld_pose), PER_BODY, true},
    [CLD_MOTIONS] = {"motions", sizeof(cld_motion), PER_BODY, true},
    [CLD_FORCES] = {"forces", sizeof(cld_load), PER_BODY, true},
    [CLD_LOADS] = {"loads", sizeof(cld_load), PER_BODY, false},
    [CLD_JOINTS] = {"joints", sizeof(cld_joint), PER_JOINT, true},
    [CLD_NEXT_JOINTS] = {"joints", sizeof(cld_joint), PER_JOINT, false},
    [CLD_JOINT_ORDER] = {"joint order", sizeof(uint32_t), PER_JOINT, true},
    [CLD_JOINT_STARTS] = {"joint colours", (CLD_JOINT_COLOURS + 2) * sizeof(uint32_t), PER_WORLD, true},
    [CLD_FILTERS] = {"joint filters", sizeof(cld_filter), PER_JOINT, true},
    [CLD_TRANSFER_SLOTS] = {"transfer slots", sizeof(uint32_t), PER_TRANSFER, false},
    [CLD_TRANSFERS] = {"transfers", sizeof(cld_transfer), PER_TRANSFER, false},
    [CLD_BODY_LIST] = {"body list", sizeof(uint32_t), PER_SHELF_PLACE, false},
    [CLD_SHELF_KEYS] = {"shelf keys", sizeof(uint64_t), PER_SHELF_PLACE, false},
    [CLD_SHELF_NODES] = {"shelf nodes", 2 * sizeof(cld_node), PER_SHELF_PLACE, false},
    [CLD_SHELF_POSES] = {"shelved poses", sizeof(cld_pose), PER_SHELF_PLACE, false},
    [CLD_MARKS] = {"marks", sizeof(cld_marks), PER_BODY, false},
    [CLD_BOUNDS] = {"bounds", sizeof(cld_bounds), PER_BODY, false},
    [CLD_KEYS] = {"tree keys", sizeof(uint64_t), PER_BODY, false},
    [CLD_ORDER] = {"tree order", sizeof(uint32_t), PER_BODY, false},
    [CLD_PYRAMID] = {"bounds pyramid", 2 * sizeof(cld_bounds) / CLD_PYRAMID_FAN, PER_BODY, false},
    [CLD_NODES] = {"tree nodes", 2 * sizeof(cld_bounds), PER_BODY, false},
    [CLD_PARTNERS] = {"partners", CLD_CACHED_PARTNERS * sizeof(uint32_t), PER_BODY, false},
    [CLD_PAIR_ENDS] = {"pair counts", sizeof(uint64_t), PER_BODY, false},
    [CLD_SOLVER_BODIES] = {"solver bodies", sizeof(cld_solver_body), PER_BODY, false},
    [CLD_VELOCITY_SUMS] = {"velocity sums", sizeof(cld_velocity_sum), PER_BODY, false},
    [CLD_FREE_MOTIONS] = {"free motions", sizeof(cld_motion), PER_BODY, false},
    [CLD_PAIRS] = {"pairs", sizeof(cld_pair), PER_PAIR, false},
    [CLD_PAIR_ORDER] = {"pair order", sizeof(uint32_t), PER_PAIR, false},
    [CLD_MANIFOLDS] = {"manifolds", sizeof(cld_contact), PER_PAIR, false},
    [CLD_CONTACTS] = {"contacts", sizeof(cld_contact), PER_CONTACT, true},
    /* Both hold the shelved ones. */
    [CLD_NEXT_CONTACTS] = {"contacts", sizeof(cld_contact), PER_CONTACT, true},
    [CLD_CONTACT_TABLE] = {"contact table", 4 * sizeof(uint32_t), PER_CONTACT, false},
    [CLD_IS_KEPT] = {"kept contacts", 1, PER_CONTACT, false},
    [CLD_PAIR_COLOURS] = {"colours", 1, PER_PAIR, false},

    [CLD_PAIR_RANKS] = {"ranks", 1, PER_PAIR, false},
    [CLD_BIN_ENDS] = {"bin counts", (CLD_BINS * sizeof(uint32_t) - 1) / CLD_BIN_BLOCK + 1, PER_PAIR, false},
    [CLD_EVENT_CANDIDATES] = {"event candidates", sizeof(cld_event), PER_EVENT, false},
    [CLD_IS_EVENT] = {"event mask", sizeof(uint32_t), PER_EVENT, false},
    [CLD_EVENTS] = {"events", sizeof(cld_event), PER_EVENT, true},
    [CLD_NEXT_EVENTS] = {"events", sizeof(cld_event), PER_EVENT, false},
    [CLD_EVENT_COUNT] = {"event count", sizeof(uint32_t), PER_WORLD, true},
    [CLD_NEXT_EVENT_COUNT] = {"event count", sizeof(uint32_t), PER_WORLD, false},
    [CLD_TOUCHES] = {"touches", sizeof(cld_touch) / 2, PER_EVENT, true},
    [CLD_NEXT_TOUCHES] = {"touches", sizeof(cld_touch) / 2, PER_EVENT, false},
    [CLD_TOUCHING] = {"touching pairs", sizeof(cld_event) / 2, PER_EVENT, true},
    [CLD_NEXT_TOUCHING] = {"touching pairs", sizeof(cld_event) / 2, PER_EVENT, false},
    [CLD_CELLS] = {"geometry", sizeof(cld_float4), PER_CELL, true},
    /* A shape has more than four cells. */
    [CLD_SHAPE_CELLS] = {"shape directory", sizeof(uint32_t) / 4, PER_CELL, true},
    [CLD_BODY_PAIRS] = {"body pairs", sizeof(cld_pair), PER_PAIR, false},
    [CLD_PART_ENDS] = {"part pair counts", sizeof(uint64_t), PER_PAIR, false},
    [CLD_SUMMARY] = {"summary", sizeof(cld_summary), PER_WORLD, false},
};

static size_t store_size(const clade_world *world, const cld_storage *storage, cld_store store) {
    const size_t counts[] = {
        [PER_WORLD] = 1,
        [PER_BODY] = storage->body_capacity,
        [PER_SHELF_PLACE] = storage->has_shelf ? storage->body_capacity : 0,
        [PER_TRANSFER] =
            storage->body_capacity < CLD_TRANSFER_BATCH ? storage->body_capacity : CLD_TRANSFER_BATCH,
        [PER_CELL] = storage->cell_capacity,
        [PER_JOINT] = storage->joint_capacity,
        [PER_PAIR] = storage->pair_capacity,
        [PER_EVENT] = world->settings.contact_events ? 2 * (size_t)storage->contact_capacity : 0,
        [PER_CONTACT] = storage->contact_capacity,
    };
    return counts[stores[store].unit] * stores[store].size;
}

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
        clade_buffer_desc desc = {.label = stores[store].label, .size = store_size(world, grown, store)};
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

/* A multiple of CLD_BIN_BLOCK, at least `needed`. */
static uint32_t grown_capacity(uint32_t capacity, uint64_t needed, uint64_t slack_percent) {
    if (capacity > 0 && needed <= capacity)
        return capacity;
    return (uint32_t)((needed + needed * slack_percent / 100) / CLD_BIN_BLOCK + 1) * CLD_BIN_BLOCK;
}

static clade_status grow(clade_world *world, cld_needs needs, uint64_t slack_percent) {
    cld_storage grown = {
        .body_capacity = grown_capacity(world->storage.body_capacity, needs.bodies, slack_percent),
        .pair_capacity = grown_capacity(world->storage.pair_capacity, needs.pairs, slack_percent),
        .contact_capacity = grown_capacity(world->storage.contact_capacity, needs.contacts, slack_percent),
        .cell_capacity = grown_capacity(world->storage.cell_capacity, needs.cells, slack_percent),
        .joint_capacity = grown_capacity(world->storage.joint_capacity, needs.joints, slack_percent),
        .has_shelf = world->storage.has_shelf || needs.shelf,
    };
    if (grown.body_capacity == world->storage.body_capacity && grown.has_shelf == world->storage.has_shelf &&
        grown.pair_capacity == world->storage.pair_capacity &&
        grown.contact_capacity == world->storage.contact_capacity &&
        grown.joint_capacity == world->storage.joint_capacity &&
        grown.cell_capacity == world->storage.cell_capacity)
        return CLADE_OK;
    clade_status status = allocate(world, &grown);
    if (status != CLADE_OK) {
        cld_storage_release(&grown);
        return status;
    }
    if (grown.body_capacity != world->storage.body_capacity)
        world->shelf = (cld_shelf){0};
    world->is_tree_current = false;
    cld_launcher_unbind(&world->launcher);
    cld_storage_release(&world->storage);
    world->storage = grown;
    return CLADE_OK;
}

clade_status cld_reserve(clade_world *world, cld_needs needs) {
    if (needs.pairs + needs.contacts > CLD_MAX_PAIRS)
        return CLADE_FAIL(CLADE_ERROR_LIMIT,
                          "%" PRIu64 " pairs of bodies overlap, but the limit is %d; spread the bodies out",
                          needs.pairs + needs.contacts, CLD_MAX_PAIRS);
    /* Bodies that come in one large batch are seldom followed by more. */
    if (grow(world, needs, needs.bodies > 4 * (uint64_t)world->storage.body_capacity ? 2 : 40) == CLADE_OK)
        return CLADE_OK;
    clade_status status = grow(world, needs, 0);
    if (status != CLADE_OK)
        clade_set_error("no room for %" PRIu64 " %s: %s",
                        needs.bodies + needs.pairs + needs.contacts + needs.joints + needs.cells,
                        needs.bodies     ? "bodies"
                        : needs.pairs    ? "overlapping pairs"
                        : needs.contacts ? "contacts"
                        : needs.joints   ? "joints"
                                         : "cells of geometry",
                        clade_last_error());
    return status;
}
