/* Sweeps and overlaps, each by one work-item. */
#include "physics/cast.cl"
#include "physics/queries.cl"

/* Its type is CLD_NO_SHAPE if the probe is not valid. */
static placed_shape place_probe(global const float4 *cells, global const uint *shape_cells,
                                global const cld_probe *probe, uint shape_count) {
    float4 rotation = vload4(0, probe->rotation);
    bool is_made = probe->geometry < shape_count;
    uint type = cld_shape_of_type(probe->type), cell = is_made ? shape_cells[probe->geometry] : 0;
    placed_shape shape = {vload3(0, probe->ray.origin), frame_of(normalize(rotation)),
                          (float3)(probe->radius), type, cell};
    float half_height = probe->half_extents[1];
    if (type == CLD_BOX)
        shape.size = vload3(0, probe->half_extents);
    if (type == CLD_CAPSULE || type == CLD_CYLINDER)
        shape.size.y = half_height + rounding_of(shape);
    bool is_hull = type == CLD_HULL && is_made && geometry_of(cells, shape)->shape == CLD_HULL;
    if (is_hull)
        shape.size = geometry_of(cells, shape)->size.xyz;
    if ((type >= CLD_HULL && !is_hull) || !all(shape.size > 0) || !is_tame(shape.size) ||
        !is_tame(shape.axes.x) || all(rotation == 0))
        shape.type = CLD_NO_SHAPE;
    return shape;
}

kernel void sweep_probes(WORLD_PARAMETERS, global const uint *shape_cells, global const cld_probe *probes,
                         global cld_hit *hits, cld_query_params params) {
    FOR_EACH_ITEM (i, params.step.count) {
        global const cld_probe *probe = probes + params.firsts[0] + i;
        placed_shape mover = place_probe(cells, shape_cells, probe, params.shape_count);
        float3 motion = vload3(0, probe->ray.motion);
        impact first = {.fraction = 2};
        uint body, first_body = 0, part = 0, stack[BODY_STACK];
        for (walk path = walk_query(WORLD, &probe->ray, mover, motion, params.step);
             next_near_leaf(&path, stack, min(first.fraction, 1.0f), &body);)
            if (is_seen_by(&probe->ray, &bodies[body]) &&
                cast_at_body(WORLD, body, mover, motion, -1, &first, &part))
                first_body = body;
        report_hit(WORLD, first_body, part, first.fraction, first.point + mover.centre, first.normal,
                   hits + params.firsts[1] + i);
    }
}

kernel void overlap_probes(WORLD_PARAMETERS, global const uint *shape_cells, global const cld_probe *probes,
                           global uint2 *ids, global uint *counts, cld_query_params params) {
    FOR_EACH_ITEM (i, params.step.count) {
        global const cld_probe *probe = probes + params.firsts[0] + i;
        global uint2 *own = ids + params.firsts[1] + (ulong)i * params.bodies_each;
        placed_shape shape = place_probe(cells, shape_cells, probe, params.shape_count);
        uint count = 0, body, part;
        for (walk path = walk_query(WORLD, &probe->ray, shape, (float3)(0), params.step);
             next_leaf(&path, 1, &body);) {
            impact first = {.fraction = 2};
            if (is_seen_by(&probe->ray, &bodies[body]) &&
                cast_at_body(WORLD, body, shape, (float3)(0), -1, &first, &part) &&
                count++ < params.bodies_each)
                own[count - 1] = (uint2)(body, bodies[body].generation);
        }
        counts[params.firsts[2] + i] = count;
        for (; count < params.bodies_each; count++)
            own[count] = 0;
    }
}
