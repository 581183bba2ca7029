/* Joints change seldom, so the host colours them when they do. No two of a colour share a dynamic body. */
#include "physics/joint_types.h"
#include "physics/world.h"

#include <stdlib.h>
#include <string.h>

typedef struct workspace {
    clade_joint_id *orphans;
    uint32_t *used; /* a bit for each colour, by body */
    uint8_t *colours;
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

static clade_status put_in_order(clade_world *world, workspace room) {
    cld_joints *joints = &world->joints;
    uint32_t *starts = joints->colour_starts, next[CLD_JOINT_COLOURS + 1] = {0};
    CLADE_TRY(drop_orphans(world, room.orphans));
    joints->filter_count = 0;
    for (uint32_t i = 0; i < joints->pool.count; i++) {
        if (!cld_is_joint_whole(world, i))
            continue;
        uint32_t a = joints->links[i].a.index, b = joints->links[i].b.index;
        next[room.colours[i] = take_colour(world, &joints->links[i], room.used)]++;
        if (!joints->links[i].bodies_collide)
            room.filters[joints->filter_count++] = (cld_filter){a < b ? a : b, a < b ? b : a, i};
    }
    for (size_t colour = 0; colour <= CLD_JOINT_COLOURS; colour++)
        starts[colour + 1] = starts[colour] + next[colour];
    memcpy(next, starts, sizeof next);
    for (uint32_t i = 0; i < joints->pool.count; i++)
        if (cld_is_joint_whole(world, i))
            room.order[next[room.colours[i]]++] = i;
    qsort(room.filters, joints->filter_count, sizeof *room.filters, by_bodies);
    clade_buffer *const *buffers = world->storage.buffers;
    CLADE_TRY(clade_buffer_write(buffers[CLD_JOINT_ORDER], 0, room.order,
                                 starts[CLD_JOINT_COLOURS + 1] * sizeof *room.order));
    return clade_buffer_write(buffers[CLD_FILTERS], 0, room.filters,
                              joints->filter_count * sizeof *room.filters);
}

clade_status cld_order_joints(clade_world *world) {
    size_t count = world->joints.pool.count;
    if (!world->joints.is_order_stale || count == 0)
        return CLADE_OK;
    workspace room = {malloc(count * sizeof *room.orphans),
                      calloc(world->roster.pool.count, sizeof *room.used), calloc(count, 1),
                      malloc(count * sizeof *room.order), malloc(count * sizeof *room.filters)};
    clade_status status = room.orphans && room.used && room.colours && room.order && room.filters
                              ? put_in_order(world, room)
                              : CLD_OUT_OF_MEMORY();
    world->joints.is_order_stale = status != CLADE_OK;
    free(room.orphans);
    free(room.used);
    free(room.colours);
    free(room.order);
    free(room.filters);
    return status;
}
