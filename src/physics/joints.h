/* The host's record of the joints, and of the order in which they are solved. */
#ifndef CLADE_PHYSICS_JOINTS_H
#define CLADE_PHYSICS_JOINTS_H

#include "physics/joint_types.h"
#include "physics/pool.h"

typedef struct cld_joints {
    cld_pool pool;
    struct cld_joint_link {
        clade_body_id a, b;
        clade_joint_type type;
        bool bodies_collide;
    } *links;
    size_t link_capacity;

    bool is_order_stale;
    uint32_t colour_starts[CLD_JOINT_COLOURS + 2];
    uint32_t filter_count;
} cld_joints;

/* Whether the slot holds a joint whose bodies both still exist. */
bool cld_is_joint_whole(const clade_world *world, uint32_t index);

/* Removes distinct joints, whether or not their bodies exist. */
clade_status cld_detach_joints(clade_world *world, const clade_joint_id *ids, size_t count);

/* Removes the joints of removed bodies, and puts the order and the filters on the device. */
clade_status cld_order_joints(clade_world *world);

void cld_joints_release(cld_joints *joints);

#endif
