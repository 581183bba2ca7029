/* A world's life, and its settings. */
#include "physics/world.h"

#include <stdlib.h>

clade_world_desc clade_world_defaults() {
    return (clade_world_desc){
        .gravity = {0, -9.81f, 0},
        .substeps = 4,
        .contact_hertz = 30,
        .contact_damping_ratio = 10,
        .push_out_speed = 3,
        .speculative_distance = 0.02f,
        .restitution_threshold = 1,
        .max_speed = 400,
        .sleeping = true,
        .sleep_speed = 0.05f,
        .sleep_time = 0.5f,
        .joint_hertz = 120,
        .joint_damping_ratio = 2,
        .joint_sweeps = 4,
    };
}

static clade_status check_settings(const clade_world_desc *desc) {
    const float small = 1e-9f, large = 1e9f;
    const struct {
        const char *name;
        float value, least, most;
    } ranges[] = {
        {"substeps", (float)desc->substeps, 1, 256},
        {"gravity.x", desc->gravity.x, -large, large},
        {"gravity.y", desc->gravity.y, -large, large},
        {"gravity.z", desc->gravity.z, -large, large},
        {"contact_hertz", desc->contact_hertz, small, large},
        {"contact_damping_ratio", desc->contact_damping_ratio, 0, large},
        {"push_out_speed", desc->push_out_speed, 0, large},
        {"speculative_distance", desc->speculative_distance, small, large},
        {"restitution_threshold", desc->restitution_threshold, 0, large},
        {"max_speed", desc->max_speed, small, large},
        {"sleep_speed", desc->sleep_speed, 0, large},
        {"sleep_time", desc->sleep_time, small, large},
        {"joint_sweeps", (float)desc->joint_sweeps, 1, 256},
        {"joint_hertz", desc->joint_hertz, small, large},
        {"joint_damping_ratio", desc->joint_damping_ratio, 0, large},
    };
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        if (cld_check_number(ranges[i].name, ranges[i].value, ranges[i].least, ranges[i].most) != CLADE_OK)
            return CLD_BAD_ARGUMENT("%s; start from clade_world_defaults()", clade_last_error());
    return CLADE_OK;
}

static clade_status initialize(clade_world *world) {
    CLADE_TRY(check_settings(&world->settings));
    CLADE_TRY(cld_launcher_create(world));
    return cld_storage_create(world);
}

clade_status clade_world_create(clade_device *device, const clade_world_desc *desc, clade_world **world) {
    if (world)
        *world = nullptr;
    if (!device || !world)
        return CLD_BAD_ARGUMENT("%s: %s is NULL", __func__, device ? "world" : "device");
    clade_world *created = calloc(1, sizeof *created);
    if (!created)
        return CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "%s: out of host memory", __func__);
    clade_device_retain(device);
    created->device = device;
    created->settings = desc ? *desc : clade_world_defaults();
    clade_status status = initialize(created);
    if (status == CLADE_OK)
        *world = created;
    else
        clade_world_release(created);
    return cld_name_failure(__func__, status);
}

void clade_world_release(clade_world *world) {
    if (!world)
        return;
    cld_launcher_release(&world->launcher);
    cld_storage_release(&world->storage);
    for (size_t i = 0; i < CLD_MAX_OWN_BUFFERS; i++)
        clade_buffer_release(world->query_buffers[i]);
    cld_roster_release(&world->roster);
    cld_joints_release(&world->joints);
    cld_shapes_release(&world->shapes);
    clade_device_release(world->device);
    free(world);
}

clade_world_stats clade_world_get_stats(const clade_world *world) {
    if (!world)
        return (clade_world_stats){};
    const uint32_t *starts = world->last_summary.bin_starts;
    clade_world_stats stats = {
        .bodies = world->roster.pool.count - world->roster.pool.free_count,
        .pairs = world->last_summary.pair_count,
        .contacts = starts[CLD_BINS],
        .sleeping_contacts = starts[CLD_BIN_SENSED] - starts[CLD_BIN_ASLEEP] + world->passed_contacts,
        .shelved_bodies = world->passed_bodies,
        .non_finite_bodies = world->last_summary.non_finite_bodies,
        .split_contacts = starts[CLD_BIN_ASLEEP] - starts[CLD_COLOURS],
    };
    for (size_t colour = 0; colour < CLD_COLOURS; colour++)
        stats.colours += starts[colour + 1] > starts[colour];
    return stats;
}
