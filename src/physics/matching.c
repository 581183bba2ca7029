#include "physics/stages.h"

static const cld_stage_kernel index_kernel = {
    &cld_world_program, "index_contacts", {CLD_CONTACTS, CLD_CONTACT_TABLE, CLD_IS_KEPT}};
static const cld_stage_kernel lost_kernel = {
    &cld_world_program, "find_lost_contacts", {CLD_CONTACTS, CLD_IS_KEPT, CLD_BODIES, CLD_MARKS}};

void cld_record_matching(clade_world *world) {
    cld_step_params *params = &world->params;
    size_t buckets = 1;
    while (buckets < 2 * (size_t)params->old_contact_count)
        buckets *= 2;
    params->table_mask = (uint32_t)(buckets - 1);
    cld_clear(world, CLD_CONTACT_TABLE, buckets * sizeof(uint32_t));
    cld_launch(world, &index_kernel, params->old_contact_count);
}

void cld_record_lost_contacts(clade_world *world) {
    cld_launch(world, &lost_kernel, world->params.old_contact_count);
}
