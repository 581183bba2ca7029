#include "physics/joint_types.h"
#include "physics/solver_order.h"
#include "physics/stages.h"

#define SOLVER_STATE CLD_SOLVER_BODIES, CLD_MARKS, CLD_VELOCITY_SUMS
#define SCENE_STORES                                                                                         \
    {CLD_SUMMARY, CLD_KEYS,          CLD_ORDER,        CLD_SOLVER_BODIES, CLD_FREE_MOTIONS, CLD_BODIES,      \
     CLD_LOADS,   CLD_NEXT_CONTACTS, CLD_JOINT_STARTS, CLD_JOINT_ORDER,   CLD_NEXT_JOINTS}
#define BODY_STATE CLD_FREE_MOTIONS, CLD_BODIES, CLD_POSES, CLD_MOTIONS, CLD_LOADS

static const cld_stage_kernel bodies_kernel = {
    &cld_world_program, "solve_bodies", {CLD_BODY_LIST, SOLVER_STATE, BODY_STATE}};
static const cld_stage_kernel colour_kernel = {
    &cld_world_program, "solve_colour", {CLD_SOLVER_BODIES, CLD_NEXT_CONTACTS}};
static const cld_stage_kernel split_kernel = {
    &cld_world_program, "solve_split", {SOLVER_STATE, CLD_NEXT_CONTACTS}};
static const cld_stage_kernel scenes_kernel = {&cld_world_program, "solve_scenes", SCENE_STORES},
                              jointed_scenes_kernel = {&cld_joint_program, "solve_scenes", SCENE_STORES};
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

static void record_joints(clade_world *world) {
    cld_step_params *params = &world->params;
    for (uint32_t pass = 0, passes = cld_joint_passes(*params); pass < passes; pass++) {
        uint32_t colour = cld_joint_colour_in(pass, *params);
        params->first = world->joints.colour_starts[colour];
        params->count = world->joints.colour_starts[colour + 1] - params->first;
        params->serial_stride = 0;
        cld_launch(world, &joints_kernel, colour < CLD_JOINT_COLOURS ? params->count : 0);
        /* Those without a colour are where a sweep turns. */
        params->serial_stride = 1;
        cld_launch(world, &joints_kernel, colour == CLD_JOINT_COLOURS && pass > 0);
        params->serial_stride = -1;
        cld_launch(world, &joints_kernel, colour == CLD_JOINT_COLOURS && pass + 1 < passes);
    }
    /* Only the first substep starts from a step of another length. */
    params->warm_start_scale = 1;
}

static void record_contact_phase(clade_world *world, uint32_t phase) {
    world->params.phase = phase;
    record_joints(world);
    for (uint32_t colour = 0; colour < CLD_COLOURS; colour++)
        record_bins(world, &colour_kernel, colour, colour + 1);
    record_bins(world, &split_kernel, CLD_COLOURS, CLD_BIN_ASLEEP);
    if (world->params.count > 0)
        record_body_phase(world, CLD_PHASE_AVERAGE);
}

static uint32_t count_used(const uint32_t *starts, uint32_t bins) {
    while (bins > 0 && starts[bins - 1] == starts[bins])
        bins--;
    return bins;
}

/* The two solvers may round differently, so this must not depend on the shelf. */
static bool are_scenes_small(const clade_world *world) {
    const uint32_t *starts = world->summary.bin_starts;
    /* Every number below the highest scene's takes its share of a work-group, used or not. */
    bool are_dense = (size_t)1 << world->scene_bits <= 16 * world->roster.used_scenes + 64;
    return world->roster.large_scenes == 0 && are_dense && starts[CLD_BIN_ASLEEP] == starts[CLD_COLOURS] &&
           world->params.joint_colours <= CLD_JOINT_COLOURS;
}

static void record_scenes(clade_world *world) {
    const cld_schedule *schedule = &world->launcher.schedule;
    const cld_roster *roster = &world->roster;
    bool has_joints = world->params.joint_colours > 0;
    record_body_phase(world, CLD_PHASE_BEGIN);
    size_t each = schedule->bodies_in_group * roster->used_scenes / roster->pool.count;
    world->params.count = each > 0 ? (uint32_t)each : 1;
    cld_launch_groups(world, has_joints ? &jointed_scenes_kernel : &scenes_kernel,
                      schedule->scene_workgroup_sizes[has_joints],
                      (roster->scene_count + world->params.count - 1) / world->params.count);
}

static void record_substeps(clade_world *world) {
    world->params.colours = count_used(world->summary.bin_starts, CLD_COLOURS);
    world->params.joint_colours = count_used(world->joints.colour_starts, CLD_JOINT_COLOURS + 1);
    if (are_scenes_small(world)) {
        record_scenes(world);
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
