/* The first part of a body that a moving shape meets. */
#ifndef CLADE_KERNELS_PHYSICS_CAST_CL
#define CLADE_KERNELS_PHYSICS_CAST_CL

#include "physics/distance.cl"
#include "physics/walk.cl"

/* Makes `first` the impact, if it is earlier and past `earliest`, and gives whether it is. The body is placed
 * from the mover's origin, where precision is best. */
static bool cast_at_body(world_view world, uint index, placed_shape given_mover, float3 motion,
                         float earliest, impact *first, uint *first_part) {
    placed_shape mover = given_mover;
    cld_pose pose = world.poses[index];
    placed_shape whole = place_body(&world.bodies[index], pose.position.xyz - mover.centre, pose.rotation);
    mover.centre = 0;
    bool is_earlier = false;
    uint part, stack[PART_STACK];
    for (walk path = walk_parts(world.cells, whole, mover, motion, 0);
         next_near_leaf(&path, stack, min(first->fraction, 1.0f), &part);) {
        impact hit = find_impact(world.cells, place_part(world.cells, whole, part), mover, motion,
                                 min(first->fraction, 1.0f));
        if (hit.fraction > earliest && hit.fraction < first->fraction && hit.fraction <= 1) {
            *first = hit;
            *first_part = part;
            is_earlier = true;
        }
    }
    return is_earlier;
}

#endif
