#include "physics/stages.h"

static const cld_stage_kernel index_kernel = {
    "index_contacts", {CLD_READS(CLD_CONTACTS), CLD_WRITES(CLD_CONTACT_TABLE), CLD_WRITES(CLD_IS_KEPT)}};
static const cld_stage_kernel match_kernel = {"match_contacts",
                                              {CLD_READS(CLD_SUMMARY), CLD_READS(CLD_BODIES),
                                               CLD_READS(CLD_CONTACTS), CLD_READS(CLD_CONTACT_TABLE),
                                               CLD_WRITES(CLD_MANIFOLDS), CLD_WRITES(CLD_PAIR_COLOURS),
                                               CLD_WRITES(CLD_IS_KEPT), CLD_WRITES(CLD_MARKS)}};
static const cld_stage_kernel lost_kernel = {"find_lost_contacts",
                                             {CLD_READS(CLD_CONTACTS), CLD_READS(CLD_IS_KEPT),
                                              CLD_READS(CLD_BODIES), CLD_WRITES(CLD_MARKS),
                                              CLD_WRITES(CLD_EVENT_CANDIDATES), CLD_WRITES(CLD_IS_EVENT)}};

void cld_record_matching(clade_world *world) {
    cld_step_params *params = &world->params;
    size_t buckets = 1;
    while (buckets < 2 * (size_t)params->old_contact_count)
        buckets *= 2;
    params->table_mask = (uint32_t)(buckets - 1);
    cld_clear(world, CLD_MARKS, params->body_count * sizeof(cld_marks));
    cld_clear(world, CLD_CONTACT_TABLE, buckets * sizeof(uint32_t));
    cld_launch(world, &index_kernel, params->old_contact_count);
    cld_launch(world, &match_kernel, params->pair_capacity);
    if (world->settings.sleeping || world->settings.contact_events)
        cld_launch(world, &lost_kernel, params->old_contact_count);
}
