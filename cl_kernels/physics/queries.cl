/* What rays, sweeps and overlaps share. */
#ifndef CLADE_KERNELS_PHYSICS_QUERIES_CL
#define CLADE_KERNELS_PHYSICS_QUERIES_CL

#include "physics/query_types.h"
#include "physics/walk.cl"

#define WORLD_PARAMETERS                                                                                     \
    global const ulong *keys, global const tree_node *nodes, global const cld_body *bodies,                  \
        global const cld_pose *poses, global const float4 *cells
#define WORLD ((world_view){keys, nodes, params.step.body_count, bodies, poses, cells})

static walk walk_query(world_view world, global const cld_ray *ray, placed_shape mover, float3 motion,
                       cld_step_params params) {
    if (mover.type == CLD_NO_SHAPE || !is_tame(mover.centre) || !is_tame(motion))
        return (walk){.cursor = CLD_TREE_END};
    return walk_scene(world, ray->scene, mover, motion, params);
}

static bool is_seen_by(global const cld_ray *ray, global const cld_body *body) {
    return (ray->mask == 0 || ray->mask & body->group) && !body->is_sensor;
}

/* A `fraction` above 1 is a miss. */
static void report_hit(world_view world, uint body, uint part, float fraction, float3 point, float3 normal,
                       global cld_hit *hit) {
    if (fraction > 1) {
        *hit = (cld_hit){.fraction = 1};
        return;
    }
    global const cld_body *met = &world.bodies[body];
    if (is_of_kind(met->shape, CLD_MESH))
        part = CELL(cld_triangle, world.cells, CELL(cld_geometry, world.cells, met->geometry)->items)[part]
                   .number;
    *hit = (cld_hit){
        body, met->generation, part, fraction, {point.x, point.y, point.z}, {normal.x, normal.y, normal.z}};
}

#endif
