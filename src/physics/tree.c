#include "physics/stages.h"

static const cld_stage_kernel pyramid_kernel = {
    &cld_world_program, "build_pyramid", {CLD_BOUNDS, CLD_ORDER, CLD_PYRAMID}};
static const cld_stage_kernel tree_kernel = {
    &cld_world_program, "build_tree", {CLD_KEYS, CLD_ORDER, CLD_BOUNDS, CLD_PYRAMID, CLD_NODES}};

void cld_record_tree(clade_world *world) {
    cld_step_params *params = &world->params;
    clade_sort_desc sort = {.keys = cld_store_array(world, CLD_KEYS, CLADE_U64, params->body_count),
                            .values = cld_store_array(world, CLD_ORDER, CLADE_U32, params->body_count)};
    cld_recorded(world, clade_sort(world->launcher.recorder, &sort));
    params->first = 0;
    params->count = params->body_count;
    for (params->phase = 0; params->count > 0; params->phase++) {
        uint32_t above = cld_pyramid_size_above(params->count);
        cld_launch(world, &pyramid_kernel, above);
        params->first += params->phase == 0 ? 0 : params->count;
        params->count = above;
    }
    cld_launch(world, &tree_kernel, params->body_count);
}
