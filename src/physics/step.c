/* One step: the stages in order, with a single wait for the counts that size the solver's launches. */
#include "physics/stages.h"

#include <math.h>

enum {
    SPARE_COLOUR_ROUNDS = 2,
    SPARE_PAIRS = 256,
};

static void record_colours(clade_world *world) {
    cld_record_stage(world, "colouring", cld_record_colouring);
    cld_record_stage(world, "binning", cld_record_bin_counts);
}

/* Writes only scratch data, so it can be run again with more room or more bodies, or given up. */
static void record_detection(clade_world *world) {
    world->colour_rounds = 0;
    cld_record_stage(world, "bounds", cld_record_bounds);
    cld_record_stage(world, "tree", cld_record_tree);
    cld_record_stage(world, "pairs", cld_record_pairs);
    cld_record_stage(world, "matching", cld_record_matching);
    cld_record_stage(world, "narrowphase", cld_record_narrowphase);
    cld_record_stage(world, "sleep", cld_record_sleep);
    record_colours(world);
}

static void record_response(clade_world *world) {
    cld_record_stage(world, "binning", cld_record_placing);
    cld_record_stage(world, "solver", cld_record_solver);
    cld_record_stage(world, "events", cld_record_events);
    cld_record_stage(world, "solver", cld_record_new_states);
}

/* Launches over pairs are sized before their count is known. */
static void fit_params_to_shelf_and_pairs(clade_world *world) {
    const cld_shelf *shelf = &world->shelf;
    uint64_t wanted = world->expected_pairs + world->expected_pairs / 4 + SPARE_PAIRS,
             available = world->storage.capacities[CLD_PER_PAIR];
    cld_step_params *params = &world->params;
    params->pair_room = (uint32_t)(wanted < available ? wanted : available) / CLD_BIN_BLOCK * CLD_BIN_BLOCK;
    params->first_body = params->shelved_bodies = shelf->bodies;
    params->body_count = (uint32_t)world->roster.pool.count - shelf->bodies;
    params->listed_count = shelf->listed_count;
    params->shelf_leaves = shelf->leaves;
    params->shelved_contacts = shelf->contacts;
    params->old_contact_count = world->contact_count - shelf->contacts;
}

static clade_status find_contacts(clade_world *world) {
    const cld_summary *summary = &world->summary;
    for (;;) {
        fit_params_to_shelf_and_pairs(world);
        CLADE_TRY(cld_run_and_summarize(world, record_detection));
        uint64_t found = summary->pairs_found, fading = world->expected_pairs - world->expected_pairs / 16;
        world->expected_pairs = found > fading ? found : fading;
        if (summary->shelf_verdict != CLD_SHELF_STAYS)
            CLADE_TRY(cld_unshelve(world));
        else if (found > world->params.pair_room)
            CLADE_TRY(cld_reserve(world, CLD_PER_PAIR, found));
        else
            return CLADE_OK;
    }
}

static uint32_t allowed_rounds(uint32_t wanted) {
    return wanted < CLD_MAX_COLOUR_ROUNDS ? wanted : CLD_MAX_COLOUR_ROUNDS;
}

static clade_status detect(clade_world *world) {
    const uint32_t *starts = world->summary.bin_starts;
    uint32_t *rounds = &world->expected_colour_rounds;
    uint32_t needed = world->last_summary.colour_rounds;
    *rounds = needed > 0 ? allowed_rounds(needed + SPARE_COLOUR_ROUNDS) : CLD_LEAST_COLOUR_ROUNDS;
    CLADE_TRY(find_contacts(world));
    while (starts[CLD_BIN_UNCOLOURED + 1] > starts[CLD_BIN_UNCOLOURED] && *rounds < CLD_MAX_COLOUR_ROUNDS) {
        *rounds = allowed_rounds(2 * *rounds);
        CLADE_TRY(cld_run_and_summarize(world, record_colours));
    }
    return CLADE_OK;
}

static cld_step_params params_of(const clade_world *world, float seconds) {
    const clade_world_desc *settings = &world->settings;
    float substep = seconds / (float)settings->substeps,
          hertz = fminf(settings->contact_hertz, 0.125f / substep);
    return (cld_step_params){
        .gravity = {settings->gravity.x, settings->gravity.y, settings->gravity.z, 0},
        .softness = cld_softness_of(hertz, settings->contact_damping_ratio, substep),
        /* Stiffer, so that a load does not press bodies into the ground. */
        .fixed_softness = cld_softness_of(2 * hertz, settings->contact_damping_ratio / 2, substep),
        .joint_softness = cld_softness_of(fminf(settings->joint_hertz, 0.5f / substep),
                                          settings->joint_damping_ratio, substep),
        .seconds = seconds,
        .substep_seconds = substep,
        .warm_start_scale = world->last_seconds > 0 ? seconds / world->last_seconds : 0,
        .push_out_speed = settings->push_out_speed,
        .speculative_distance = settings->speculative_distance,
        .restitution_threshold = settings->restitution_threshold,
        .max_speed = settings->max_speed,
        .sleep_speed = settings->sleep_speed,
        .sleep_time = settings->sleep_time,
        .substeps = settings->substeps,
        .has_events = settings->contact_events,
        .has_loads = world->has_forces || settings->record_forces,
        .joint_count = (uint32_t)world->joints.pool.count,
        .joint_sweeps = settings->joint_sweeps,
        .filter_count = world->joints.filter_count,
        .scene_bits = world->scene_bits,
    };
}

static clade_status step(clade_world *world, float seconds) {
    const float shortest = 1e-9f, longest = 1e3f;
    CLADE_TRY(cld_check_free(world));
    if (seconds != 0 && !(seconds >= shortest && seconds <= longest))
        return CLD_BAD_ARGUMENT("the time step is %g, but must be 0 or from %g to %g seconds", seconds,
                                shortest, longest);
    if (seconds == 0 || world->roster.pool.count == 0)
        return CLADE_OK;
    world->times = (cld_stage_times){};
    CLADE_TRY(cld_apply_edits(world));
    CLADE_TRY(cld_order_joints(world));
    world->is_tree_current = false;
    world->params = params_of(world, seconds);
    CLADE_TRY(detect(world));
    CLADE_TRY(cld_reserve(world, CLD_PER_CONTACT, world->summary.bin_starts[CLD_BINS]));
    CLADE_TRY(cld_run(world, record_response));
    cld_commit_stores(world);
    world->last_summary = world->summary;
    world->last_seconds = seconds;
    world->contact_count = world->touch_count = world->summary.bin_starts[CLD_BINS];
    world->passed_bodies = world->shelf.bodies;
    world->passed_contacts = world->shelf.contacts - world->shelf.sensings;
    world->has_forces = false;
    cld_shelve_idle_bodies(world);
    return CLADE_OK;
}

clade_status clade_world_step(clade_world *world, float seconds) {
    return cld_name_failure(__func__, step(world, seconds));
}
