#include "physics/stages.h"

#define SOLVER_STATE CLD_WRITES(CLD_SOLVER_BODIES), CLD_READS(CLD_MARKS), CLD_WRITES(CLD_VELOCITY_SUMS)
#define BODY_STATE CLD_READS(CLD_BODIES), CLD_WRITES(CLD_POSES), CLD_WRITES(CLD_MOTIONS)

static const cld_stage_kernel bodies_kernel = {"solve_bodies", {SOLVER_STATE, BODY_STATE}};
static const cld_stage_kernel colour_kernel = {"solve_colour",
                                               {CLD_WRITES(CLD_SOLVER_BODIES), CLD_WRITES(CLD_CONTACTS)}};
static const cld_stage_kernel split_kernel = {"solve_split", {SOLVER_STATE, CLD_WRITES(CLD_CONTACTS)}};
static const cld_stage_kernel solo_kernel = {
    "solve_solo", {CLD_READS(CLD_SUMMARY), SOLVER_STATE, BODY_STATE, CLD_WRITES(CLD_CONTACTS)}};

static void record_body_phase(clade_world *world, uint32_t phase) {
    world->params.phase = phase;
    cld_launch(world, &bodies_kernel, world->params.body_count);
}

static void record_bins(clade_world *world, const cld_stage_kernel *kernel, uint32_t first_bin,
                        uint32_t end_bin) {
    world->params.first = world->summary.bin_starts[first_bin];
    world->params.count = world->summary.bin_starts[end_bin] - world->params.first;
    cld_launch(world, kernel, world->params.count);
}

static void record_contact_phase(clade_world *world, uint32_t phase) {
    world->params.phase = phase;
    for (uint32_t colour = 0; colour < CLD_COLOURS; colour++)
        record_bins(world, &colour_kernel, colour, colour + 1);
    record_bins(world, &split_kernel, CLD_COLOURS, CLD_BIN_ASLEEP);
    if (world->params.count > 0)
        record_body_phase(world, CLD_PHASE_AVERAGE);
}

static bool suits_one_workgroup(const clade_world *world) {
    const uint32_t *starts = world->summary.bin_starts, most = world->launcher.schedule.solo_max_items;
    return world->params.body_count <= most && starts[CLD_COLOURS] <= most &&
           starts[CLD_BIN_ASLEEP] == starts[CLD_COLOURS];
}

void cld_record_solver(clade_world *world) {
    if (suits_one_workgroup(world)) {
        const uint32_t *starts = world->summary.bin_starts;
        world->params.count = 0;
        while (starts[world->params.count] < starts[CLD_COLOURS])
            world->params.count++;
        cld_launch_solo(world, &solo_kernel);
        return;
    }
    for (uint32_t turn = 0, phase = CLD_PHASE_BEGIN; phase != CLD_PHASE_END; turn++) {
        phase = cld_solver_phase(turn, world->params.substeps, world->summary.has_rebounds);
        if (phase >= CLD_PHASE_WARM_START)
            record_contact_phase(world, phase);
        else
            record_body_phase(world, phase);
    }
}
