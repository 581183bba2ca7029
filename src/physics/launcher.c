#include "physics/world.h"

#include <stdio.h>

extern const char cld_physics_source_world[], cld_physics_source_collision[], cld_physics_source_joints[];

const cld_program cld_world_program = {"physics", cld_physics_source_world, false},
                  cld_collision_program = {"collision", cld_physics_source_collision, true},
                  cld_joint_program = {"joints", cld_physics_source_joints, false};

static const cld_schedule schedules[] = {
    [CLADE_PROFILE_GPU] = {.workgroup_size = 64,
                           .items = 1,
                           .largest_small_scene = 1024,
                           .bodies_in_group = 256,
                           .scene_workgroup_sizes = {256, 128},
                           .least_shelved = 1024,
                           .least_ordered_pairs = 2048},
    [CLADE_PROFILE_CPU] = {.workgroup_size = 1,
                           .items = 128,
                           .largest_small_scene = 1024,
                           .bodies_in_group = 256,
                           .scene_workgroup_sizes = {1, 1},
                           .least_shelved = 8,
                           .least_ordered_pairs = UINT32_MAX},
    [CLADE_PROFILE_MINIMAL] = {.workgroup_size = 32,
                               .items = 1,
                               .largest_small_scene = 12,
                               .bodies_in_group = 12,
                               .scene_workgroup_sizes = {32, 32},
                               .least_shelved = 4,
                               .least_ordered_pairs = 64},
};

clade_status cld_launcher_create(clade_world *world) {
    cld_launcher *launcher = &world->launcher;
    launcher->schedule = schedules[clade_device_get_info(world->device)->profile];
    world->roster.largest_small_scene = launcher->schedule.largest_small_scene;
    return clade_recorder_create(world->device, &launcher->recorder);
}

void cld_launcher_unbind(cld_launcher *launcher) {
    for (size_t i = 0; i < CLD_MAX_KERNELS; i++) {
        for (size_t k = 0; k < 2; k++) {
            clade_bind_group_release(launcher->prepared[i].groups[k]);
            launcher->prepared[i].groups[k] = nullptr;
        }
    }
}

void cld_launcher_release(cld_launcher *launcher) {
    cld_launcher_unbind(launcher);
    for (size_t i = 0; i < CLD_MAX_KERNELS; i++)
        clade_pipeline_release(launcher->prepared[i].pipeline);
    clade_recorder_release(launcher->recorder);
}

static clade_status create_pipeline(clade_world *world, struct cld_prepared_kernel *prepared,
                                    uint32_t workgroup_size, size_t params_size) {
    const cld_program *program = prepared->kernel->program;
    char items[16];
    snprintf(items, sizeof items, "%u", world->launcher.schedule.items);
    const clade_define defines[] = {{"ITEMS", items}, {"HAS_ANY_SHAPE", prepared->has_any_shape ? "1" : "0"}};
    clade_pipeline_desc desc = {
        .entry = prepared->kernel->entry, .inline_size = params_size, .ignores_preset = true};
    CLADE_TRY(clade_module_create(
        world->device, &(clade_module_desc){program->label, program->source, defines, 2, .is_kept = true},
        &desc.module));
    clade_status status;
    do {
        desc.workgroup_size[0] = prepared->workgroup_size = workgroup_size;
        status = clade_pipeline_create(world->device, &desc, &prepared->pipeline);
        workgroup_size /= 2;
    } while (status == CLADE_ERROR_LIMIT && workgroup_size > 0);
    clade_module_release(desc.module);
    return status;
}

static clade_status prepare(clade_world *world, const cld_stage_kernel *kernel, uint32_t workgroup_size,
                            size_t params_size, struct cld_prepared_kernel **found) {
    struct cld_prepared_kernel *prepared = world->launcher.prepared;
    bool has_any_shape = !kernel->program->follows_shapes || world->shape_kinds & ~CLD_SIMPLE_KINDS;
    while (prepared->kernel && (prepared->kernel != kernel || prepared->has_any_shape != has_any_shape))
        prepared++;
    prepared->kernel = kernel;
    prepared->has_any_shape = has_any_shape;
    *found = prepared;
    return prepared->pipeline ? CLADE_OK : create_pipeline(world, prepared, workgroup_size, params_size);
}

static clade_status create_group(clade_world *world, const struct cld_prepared_kernel *prepared,
                                 clade_buffer *const *buffers, clade_bind_group **group) {
    clade_binding bindings[CLD_MAX_KERNEL_STORES + CLD_MAX_OWN_BUFFERS];
    uint32_t count = 0;
    for (; count < CLD_MAX_KERNEL_STORES && prepared->kernel->uses[count]; count++)
        bindings[count] = (clade_binding){.binding = count,
                                          .buffer = world->storage.buffers[prepared->kernel->uses[count]]};
    for (size_t i = 0; buffers && i < CLD_MAX_OWN_BUFFERS && buffers[i]; i++, count++)
        bindings[count] = (clade_binding){.binding = count, .buffer = buffers[i]};
    clade_bind_group_desc desc = {.label = prepared->kernel->entry,
                                  .pipeline = prepared->pipeline,
                                  .bindings = bindings,
                                  .binding_count = count};
    return clade_bind_group_create(world->device, &desc, group);
}

static uint32_t count_workgroups(const clade_world *world, const struct cld_prepared_kernel *prepared,
                                 size_t count) {
    size_t per_group = (size_t)prepared->workgroup_size * world->launcher.schedule.items;
    return (uint32_t)((count + per_group - 1) / per_group);
}

static clade_status dispatch(clade_world *world, clade_recorder *recorder,
                             struct cld_prepared_kernel *prepared, uint32_t workgroups) {
    clade_bind_group **group = &prepared->groups[world->launcher.are_twins_exchanged];
    if (!*group)
        CLADE_TRY(create_group(world, prepared, nullptr, group));
    clade_dispatch_desc desc = {
        prepared->pipeline, {*group}, &world->params, .inline_size = sizeof world->params};
    return clade_dispatch(recorder, &desc, workgroups, 1, 1);
}

static clade_status dispatch_items(clade_world *world, clade_recorder *recorder,
                                   const cld_stage_kernel *kernel, size_t count) {
    struct cld_prepared_kernel *prepared;
    CLADE_TRY(
        prepare(world, kernel, world->launcher.schedule.workgroup_size, sizeof world->params, &prepared));
    return dispatch(world, recorder, prepared, count_workgroups(world, prepared, count));
}

clade_status cld_run_on_buffers(clade_world *world, const cld_stage_kernel *kernel,
                                clade_buffer *const buffers[CLD_MAX_OWN_BUFFERS], const void *params,
                                size_t params_size, size_t count) {
    struct cld_prepared_kernel *prepared;
    CLADE_TRY(prepare(world, kernel, world->launcher.schedule.workgroup_size, params_size, &prepared));
    clade_dispatch_desc desc = {prepared->pipeline, .inline_data = params, .inline_size = params_size};
    CLADE_TRY(create_group(world, prepared, buffers, &desc.groups[0]));
    clade_status status =
        clade_dispatch(clade_immediate(world->device), &desc, count_workgroups(world, prepared, count), 1, 1);
    clade_bind_group_release(desc.groups[0]);
    return status;
}

void cld_recorded(clade_world *world, clade_status status) {
    if (world->launcher.status == CLADE_OK)
        world->launcher.status = status;
}

void cld_launch(clade_world *world, const cld_stage_kernel *kernel, size_t count) {
    if (world->launcher.status == CLADE_OK && count > 0)
        cld_recorded(world, dispatch_items(world, world->launcher.recorder, kernel, count));
}

void cld_launch_groups(clade_world *world, const cld_stage_kernel *kernel, uint32_t workgroup_size,
                       size_t groups) {
    struct cld_prepared_kernel *prepared = nullptr;
    if (world->launcher.status == CLADE_OK)
        cld_recorded(world, prepare(world, kernel, workgroup_size, sizeof world->params, &prepared));
    if (world->launcher.status == CLADE_OK)
        cld_recorded(world, dispatch(world, world->launcher.recorder, prepared, (uint32_t)groups));
}

void cld_clear(clade_world *world, cld_store store, size_t size) {
    cld_recorded(world, clade_fill(world->launcher.recorder, world->storage.buffers[store], 0, size, 0));
}

void cld_copy_store(clade_world *world, cld_store source, cld_store destination, size_t size) {
    clade_buffer *const *buffers = world->storage.buffers;
    if (size > 0)
        cld_recorded(world,
                     clade_copy(world->launcher.recorder,
                                &(clade_copy_desc){buffers[source], 0, buffers[destination], 0, size}));
}

clade_array cld_store_array(const clade_world *world, cld_store store, clade_type type, size_t count) {
    return clade_device_array(type, world->storage.buffers[store], 0, count);
}

void cld_sum_in_place(clade_world *world, cld_store store, clade_type type, size_t count) {
    clade_array array = cld_store_array(world, store, type, count);
    cld_recorded(world,
                 clade_scan(world->launcher.recorder, &(clade_scan_desc){array, array, .inclusive = true}));
}

clade_status cld_run(clade_world *world, void (*record)(clade_world *world)) {
    cld_collect_stage_times(world);
    clade_recorder_reset(world->launcher.recorder);
    world->launcher.status = CLADE_OK;
    record(world);
    CLADE_TRY(world->launcher.status);
    return clade_submit(world->launcher.recorder);
}

clade_status cld_run_and_summarize(clade_world *world, void (*record)(clade_world *world)) {
    CLADE_TRY(cld_run(world, record));
    return clade_buffer_read(world->storage.buffers[CLD_SUMMARY], 0, &world->summary, sizeof world->summary);
}

clade_status cld_run_alone(clade_world *world, const cld_stage_kernel *kernel, size_t count) {
    world->params.count = (uint32_t)count;
    return dispatch_items(world, clade_immediate(world->device), kernel, count);
}
