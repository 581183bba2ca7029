/* Joints change seldom, so the host colours them when they do. No two of a colour share a dynamic body. */
#include "physics/joint_types.h"
#include "physics/world.h"

#include <stdlib.h>

typedef struct workspace {
    clade_joint_id *orphans;
    uint32_t *used;   /* a bit for each colour, by body */
    uint64_t *places; /* the colour, the scene and the joint, to sort by */
    uint32_t *order;
    cld_filter *filters;
} workspace;

static clade_status drop_orphans(clade_world *world, clade_joint_id *orphans) {
    const cld_pool *pool = &world->joints.pool;
    size_t count = 0;
    for (uint32_t i = 0; i < pool->count; i++)
        if (pool->slots[i].generation % 2 == 1 && !cld_is_joint_whole(world, i))
            orphans[count++] = (clade_joint_id){i, pool->slots[i].generation};
    return cld_detach_joints(world, orphans, count);
}

static uint8_t take_colour(const clade_world *world, const struct cld_joint_link *link, uint32_t *used) {
    const cld_slot *bodies = world->roster.pool.slots;
    uint32_t a = link->a.index, b = link->b.index, taken = used[a] | used[b],
             lowest_free = ~taken & (taken + 1);
    used[a] |= bodies[a].type == CLD_DYNAMIC ? lowest_free : 0;
    used[b] |= bodies[b].type == CLD_DYNAMIC ? lowest_free : 0;
    uint8_t colour = 0;
    while (colour < CLD_JOINT_COLOURS && lowest_free >> colour != 1)
        colour++;
    return colour;
}

static int by_bodies(const void *left, const void *right) {
    const cld_filter *a = left, *b = right;
    return a->lower != b->lower ? (a->lower > b->lower) - (a->lower < b->lower)
                                : (a->higher > b->higher) - (a->higher < b->higher);
}

static int by_value(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static clade_status put_in_order(clade_world *world, workspace room) {
    cld_joints *joints = &world->joints;
    uint32_t *starts = joints->colour_starts, sizes[CLD_JOINT_COLOURS + 1] = {}, count = 0;
    CLADE_TRY(drop_orphans(world, room.orphans));
    joints->filter_count = 0;
    for (uint32_t i = 0; i < joints->pool.count; i++) {
        if (!cld_is_joint_whole(world, i))
            continue;
        uint32_t a = joints->links[i].a.index, b = joints->links[i].b.index;
        uint64_t colour = take_colour(world, &joints->links[i], room.used);
        sizes[colour]++;
        world->roster.pool.slots[a].has_had_joints = world->roster.pool.slots[b].has_had_joints = true;
        room.places[count++] = (colour << CLD_MOST_SCENE_BITS | world->roster.pool.slots[b].scene) << 32 | i;
        if (!joints->links[i].bodies_collide)
            room.filters[joints->filter_count++] = (cld_filter){a < b ? a : b, a < b ? b : a, i};
    }
    for (size_t colour = 0; colour <= CLD_JOINT_COLOURS; colour++)
        starts[colour + 1] = starts[colour] + sizes[colour];
    qsort(room.places, count, sizeof *room.places, by_value);
    for (uint32_t i = 0; i < count; i++)
        room.order[i] = (uint32_t)room.places[i];
    qsort(room.filters, joints->filter_count, sizeof *room.filters, by_bodies);
    clade_buffer *const *buffers = world->storage.buffers;
    CLADE_TRY(clade_buffer_write(buffers[CLD_JOINT_ORDER], 0, room.order,
                                 starts[CLD_JOINT_COLOURS + 1] * sizeof *room.order));
    CLADE_TRY(clade_buffer_write(buffers[CLD_JOINT_STARTS], 0, starts, sizeof joints->colour_starts));
    return clade_buffer_write(buffers[CLD_FILTERS], 0, room.filters,
                              joints->filter_count * sizeof *room.filters);
}

clade_status cld_order_joints(clade_world *world) {
    size_t count = world->joints.pool.count;
    if (!world->joints.is_order_stale || count == 0)
        return CLADE_OK;
    workspace room = {malloc(count * sizeof *room.orphans),
                      calloc(world->roster.pool.count, sizeof *room.used),
                      malloc(count * sizeof *room.places), malloc(count * sizeof *room.order),
                      malloc(count * sizeof *room.filters)};
    clade_status status = room.orphans && room.used && room.places && room.order && room.filters
                              ? put_in_order(world, room)
                              : CLD_OUT_OF_MEMORY();
    world->joints.is_order_stale = status != CLADE_OK;
    free(room.orphans);
    free(room.used);
    free(room.places);
    free(room.order);
    free(room.filters);
    return status;
}
