#include "physics/world.h"

#include <stdio.h>

extern const char cld_physics_source_world[];

static const cld_schedule schedules[] = {
    [CLADE_PROFILE_GPU] = {.workgroup_size = 64,
                           .items = 1,
                           .solo_workgroup_size = 256,
                           .solo_max_items = 1024},
    [CLADE_PROFILE_CPU] = {.workgroup_size = 1,
                           .items = 128,
                           .solo_workgroup_size = 1,
                           .solo_max_items = 1024},
    [CLADE_PROFILE_MINIMAL] = {.workgroup_size = 32,
                               .items = 1,
                               .solo_workgroup_size = 32,
                               .solo_max_items = 32},
};

clade_status cld_compile(const clade_world *world, const char *label, const char *source,
                         clade_module **module) {
    char items[16];
    snprintf(items, sizeof items, "%u", world->launcher.schedule.items);
    return clade_module_create(
        world->device,
        &(clade_module_desc){label, source, &(clade_define){"ITEMS", items}, 1, .is_kept = true}, module);
}

clade_status cld_launcher_create(clade_world *world) {
    cld_launcher *launcher = &world->launcher;
    launcher->schedule = schedules[clade_device_get_info(world->device)->profile];
    CLADE_TRY(cld_compile(world, "physics", cld_physics_source_world, &launcher->module));
    return clade_recorder_create(world->device, &launcher->recorder);
}

void cld_launcher_unbind(cld_launcher *launcher) {
    for (size_t i = 0; i < CLD_MAX_KERNELS; i++) {
        clade_bind_group_release(launcher->prepared[i].group);
        launcher->prepared[i].group = NULL;
    }
}

void cld_launcher_release(cld_launcher *launcher) {
    cld_launcher_unbind(launcher);
    for (size_t i = 0; i < CLD_MAX_KERNELS; i++)
        clade_pipeline_release(launcher->prepared[i].pipeline);
    clade_recorder_release(launcher->recorder);
    clade_module_release(launcher->module);
    clade_module_release(launcher->query_module);
}

static clade_status create_pipeline(clade_world *world, struct cld_prepared_kernel *prepared,
                                    uint32_t workgroup_size) {
    clade_pipeline_desc desc = {.module = world->launcher.module,
                                .entry = prepared->kernel->entry,
                                .inline_size = sizeof world->params,
                                .ignores_preset = true};
    clade_status status;
    do {
        desc.workgroup_size[0] = prepared->workgroup_size = workgroup_size;
        status = clade_pipeline_create(world->device, &desc, &prepared->pipeline);
        workgroup_size /= 2;
    } while (status == CLADE_ERROR_LIMIT && workgroup_size > 0);
    return status;
}

static clade_status create_group(clade_world *world, struct cld_prepared_kernel *prepared) {
    clade_binding bindings[CLD_MAX_KERNEL_STORES];
    clade_bind_group_desc desc = {
        .label = prepared->kernel->entry, .pipeline = prepared->pipeline, .bindings = bindings};
    for (uint32_t i = 0; i < CLD_MAX_KERNEL_STORES && prepared->kernel->uses[i]; i++)
        bindings[desc.binding_count++] =
            (clade_binding){.binding = i, .buffer = world->storage.buffers[prepared->kernel->uses[i]]};
    return clade_bind_group_create(world->device, &desc, &prepared->group);
}

static clade_status dispatch(clade_world *world, clade_recorder *recorder, const cld_stage_kernel *kernel,
                             uint32_t workgroup_size, size_t count) {
    cld_launcher *launcher = &world->launcher;
    struct cld_prepared_kernel *prepared = launcher->prepared;
    while (prepared->kernel && prepared->kernel != kernel)
        prepared++;
    prepared->kernel = kernel;
    if (!prepared->pipeline)
        CLADE_TRY(create_pipeline(world, prepared, workgroup_size));
    if (!prepared->group)
        CLADE_TRY(create_group(world, prepared));
    size_t per_group = (size_t)prepared->workgroup_size * launcher->schedule.items;
    clade_dispatch_desc desc = {
        prepared->pipeline, {prepared->group}, &world->params, .inline_size = sizeof world->params};
    return clade_dispatch(recorder, &desc, (uint32_t)((count + per_group - 1) / per_group), 1, 1);
}

void cld_recorded(clade_world *world, clade_status status) {
    if (world->launcher.status == CLADE_OK)
        world->launcher.status = status;
}

void cld_launch(clade_world *world, const cld_stage_kernel *kernel, size_t count) {
    if (world->launcher.status == CLADE_OK && count > 0)
        cld_recorded(world, dispatch(world, world->launcher.recorder, kernel,
                                     world->launcher.schedule.workgroup_size, count));
}

void cld_launch_solo(clade_world *world, const cld_stage_kernel *kernel) {
    if (world->launcher.status == CLADE_OK)
        cld_recorded(world, dispatch(world, world->launcher.recorder, kernel,
                                     world->launcher.schedule.solo_workgroup_size, 1));
}

void cld_clear(clade_world *world, cld_store store, size_t size) {
    cld_recorded(world, clade_fill(world->launcher.recorder, world->storage.buffers[store], 0, size, 0));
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
    CLADE_TRY(cld_collect_stage_times(world));
    clade_recorder_reset(world->launcher.recorder);
    world->launcher.status = CLADE_OK;
    record(world);
    CLADE_TRY(world->launcher.status);
    return clade_submit(world->launcher.recorder);
}

clade_status cld_run_alone(clade_world *world, const cld_stage_kernel *kernel, size_t count) {
    world->params.count = (uint32_t)count;
    return dispatch(world, clade_immediate(world->device), kernel, world->launcher.schedule.workgroup_size,
                    count);
}
