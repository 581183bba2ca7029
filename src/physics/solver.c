#include "physics/joint_types.h"
#include "physics/stages.h"

#define SOLVER_STATE CLD_SOLVER_BODIES, CLD_MARKS, CLD_VELOCITY_SUMS
#define BODY_STATE CLD_FREE_MOTIONS, CLD_BODIES, CLD_POSES, CLD_MOTIONS, CLD_LOADS

static const cld_stage_kernel bodies_kernel = {
    &cld_world_program, "solve_bodies", {CLD_BODY_LIST, SOLVER_STATE, BODY_STATE}};
static const cld_stage_kernel colour_kernel = {
    &cld_world_program, "solve_colour", {CLD_SOLVER_BODIES, CLD_NEXT_CONTACTS}};
static const cld_stage_kernel split_kernel = {
    &cld_world_program, "solve_split", {SOLVER_STATE, CLD_NEXT_CONTACTS}};
static const cld_stage_kernel solo_kernel = {
    &cld_world_program,
    "solve_solo",
    {CLD_SUMMARY, CLD_BODY_LIST, SOLVER_STATE, BODY_STATE, CLD_NEXT_CONTACTS}};
static const cld_stage_kernel joints_kernel = {
    &cld_joint_program, "solve_joints", {CLD_SOLVER_BODIES, CLD_JOINT_ORDER, CLD_NEXT_JOINTS}};
static const cld_stage_kernel tunnelling_kernel = {
    &cld_collision_program,
    "stop_tunnelling",
    {CLD_BODY_LIST, CLD_KEYS, CLD_NODES, CLD_SHELF_KEYS, CLD_SHELF_NODES, CLD_BODIES, CLD_POSES, CLD_CELLS,
     CLD_FILTERS, CLD_NEXT_JOINTS, CLD_MARKS, CLD_SOLVER_BODIES}};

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

/* A colour that was solved last is solved already. Gives the one that is last now. */
static uint32_t record_joint_sweep(clade_world *world, bool goes_back, uint32_t last) {
    cld_step_params *params = &world->params;
    for (uint32_t turn = 0; turn <= CLD_JOINT_COLOURS; turn++) {
        uint32_t colour = goes_back ? CLD_JOINT_COLOURS - turn : turn;
        params->first = world->joints.colour_starts[colour];
        params->count = world->joints.colour_starts[colour + 1] - params->first;
        params->serial_stride = colour < CLD_JOINT_COLOURS ? 0 : goes_back ? -1 : 1;
        if (params->count == 0 || (colour == last && !params->serial_stride))
            continue;
        cld_launch(world, &joints_kernel, params->serial_stride ? 1 : params->count);
        last = colour;
    }
    return last;
}

/* Sweeps that all went the same way would make long chains and heavy hubs unstable. */
static void record_joints(clade_world *world) {
    cld_step_params *params = &world->params;
    uint32_t sweeps = params->phase == CLD_PHASE_PUSH ? world->settings.joint_sweeps : 1;
    for (uint32_t sweep = 0, last = CLD_JOINT_COLOURS; sweep < sweeps; sweep++)
        last = record_joint_sweep(world, params->phase == CLD_PHASE_RELAX || (sweeps - sweep) % 2 == 0, last);
    /* Only the first substep starts from a step of another length. */
    params->warm_start_scale = 1;
}

static void record_contact_phase(clade_world *world, uint32_t phase) {
    world->params.phase = phase;
    if (phase != CLD_PHASE_REBOUND)
        record_joints(world);
    for (uint32_t colour = 0; colour < CLD_COLOURS; colour++)
        record_bins(world, &colour_kernel, colour, colour + 1);
    record_bins(world, &split_kernel, CLD_COLOURS, CLD_BIN_ASLEEP);
    if (world->params.count > 0)
        record_body_phase(world, CLD_PHASE_AVERAGE);
}

static bool suits_one_workgroup(const clade_world *world) {
    const uint32_t *starts = world->summary.bin_starts, most = world->launcher.schedule.solo_max_items;
    return world->joints.colour_starts[CLD_JOINT_COLOURS + 1] == 0 && world->params.body_count <= most &&
           starts[CLD_COLOURS] - starts[0] <= most && starts[CLD_BIN_ASLEEP] == starts[CLD_COLOURS];
}

static void record_substeps(clade_world *world) {
    if (suits_one_workgroup(world)) {
        const uint32_t *starts = world->summary.bin_starts;
        world->params.count = 0;
        while (starts[world->params.count] < starts[CLD_COLOURS])
            world->params.count++;
        cld_launch_solo(world, &solo_kernel);
        return;
    }
    for (uint32_t turn = 0, phase;
         (phase = cld_solver_phase(turn, world->params, world->summary.has_rebounds)) != CLD_PHASE_END;
         turn++) {
        if (phase >= CLD_PHASE_WARM_START)
            record_contact_phase(world, phase);
        else
            record_body_phase(world, phase);
    }
}

void cld_record_solver(clade_world *world) {
    cld_copy_store(world, CLD_JOINTS, CLD_NEXT_JOINTS, world->params.joint_count * sizeof(cld_joint));
    if (world->params.body_count == 0)
        return;
    record_substeps(world);
    cld_launch(world, &tunnelling_kernel, world->params.body_count);
}

void cld_record_new_states(clade_world *world) {
    record_body_phase(world, CLD_PHASE_END);
}
