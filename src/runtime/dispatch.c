/* Checks the arguments of each form of dispatch and records it. */
#include "runtime/bind_group.h"
#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/layout.h"
#include "runtime/module.h"

/* WebGPU lets one dispatch write to several ranges of a buffer, but not also read from that buffer. */
static clade_status check_pair(const clade_pipeline *pipeline, cld_range written, cld_range other,
                               bool is_written_too) {
    const char *label = written.buffer->object.label;
    if (cld_ranges_overlap(written, other))
        return CLD_INVALID("writes to a range of buffer '%s' that is also in", label);
    if (pipeline->limits->limits != CLADE_LIMITS_HIGHEST && !is_written_too &&
        written.buffer->root == other.buffer->root)
        return CLD_INVALID("writes to buffer '%s', so under a preset that cannot be read through", label);
    return CLADE_OK;
}

static clade_status check_written(const cld_launch_desc *launch, size_t index) {
    const clade_pipeline *pipeline = launch->pipeline;
    for (size_t i = 0; i < pipeline->info.binding_count; i++) {
        const clade_binding_layout *other = &pipeline->bindings[i];
        if (i != index && check_pair(pipeline, launch->ranges[index], launch->ranges[i],
                                     other->kind == CLADE_BINDING_READ_WRITE) != CLADE_OK)
            return CLD_INVALID("%s group %u, binding %u", clade_last_error(), other->group, other->binding);
    }
    if (launch->indirect.buffer &&
        check_pair(pipeline, launch->ranges[index], launch->indirect, false) != CLADE_OK)
        return CLD_INVALID("%s the indirect counts", clade_last_error());
    return CLADE_OK;
}

static clade_status record(clade_recorder *recorder, const cld_launch_desc *launch) {
    const clade_pipeline *pipeline = launch->pipeline;
    for (size_t i = 0; i < pipeline->info.binding_count; i++) {
        const clade_binding_layout *entry = &pipeline->bindings[i];
        if (entry->kind == CLADE_BINDING_READ_WRITE)
            CLADE_TRY(cld_locate(check_written(launch, i), pipeline, entry->group, entry->binding));
    }
    return cld_record_launch(recorder, launch);
}

static clade_status record_with_groups(clade_recorder *recorder, const clade_dispatch_desc *desc,
                                       cld_launch_desc launch) {
    CLADE_TRY(cld_check_object(desc->pipeline, recorder->device->object.context, "dispatch", "pipeline"));
    cld_range ranges[CLADE_MAX_BINDINGS];
    CLADE_TRY(cld_resolve_groups(desc, ranges));
    launch.pipeline = desc->pipeline;
    launch.ranges = ranges;
    launch.inline_data = desc->inline_data;
    launch.inline_size = desc->inline_size;
    return record(recorder, &launch);
}

clade_status clade_dispatch(clade_recorder *recorder, const clade_dispatch_desc *desc, uint32_t x, uint32_t y,
                            uint32_t z) {
    CLD_REQUIRE(recorder);
    CLD_REQUIRE(desc);
    return record_with_groups(recorder, desc, (cld_launch_desc){.counts = {x, y, z}});
}

clade_status clade_dispatch_indirect(clade_recorder *recorder, const clade_dispatch_desc *desc,
                                     clade_buffer *counts, size_t offset) {
    CLD_REQUIRE(recorder);
    CLD_REQUIRE(desc);
    cld_range range = {counts, offset, 3 * sizeof(uint32_t)};
    CLADE_TRY(
        cld_check_range(range, recorder->device->object.context, CLADE_USAGE_INDIRECT, __func__, "counts"));
    if (offset % sizeof(uint32_t) != 0)
        return CLD_INVALID("%s: offset %zu is not a multiple of 4", __func__, offset);
    return record_with_groups(recorder, desc, (cld_launch_desc){.indirect = range});
}

static clade_status bind_listed(const clade_pipeline *pipeline, const clade_binding *binding,
                                cld_range *ranges) {
    size_t index = cld_find_binding(pipeline, binding->group, binding->binding);
    if (index == pipeline->info.binding_count)
        return CLD_INVALID("the kernel has no such binding");
    if (ranges[index].buffer)
        return CLD_INVALID("bound twice");
    return cld_resolve_binding(pipeline, &pipeline->bindings[index], binding, &ranges[index]);
}

static clade_status bind_list(const clade_pipeline *pipeline, const clade_run_desc *desc, cld_range *ranges) {
    const clade_binding_layout *layout = pipeline->bindings;
    size_t count = pipeline->info.binding_count;
    if (desc->binding_count > 0 && !desc->buffers == !desc->bindings)
        return CLD_INVALID("clade_run: give either buffers or bindings");
    if (desc->buffers && desc->binding_count > count)
        return CLD_INVALID("pipeline '%s' takes %zu buffers, but clade_run gives %zu", pipeline->object.label,
                           count, desc->binding_count);
    for (size_t i = 0; i < count; i++)
        ranges[i].buffer = nullptr;
    for (size_t i = 0; i < desc->binding_count; i++) {
        clade_binding binding =
            desc->buffers ? (clade_binding){layout[i].binding, desc->buffers[i], .group = layout[i].group}
                          : desc->bindings[i];
        CLADE_TRY(
            cld_locate(bind_listed(pipeline, &binding, ranges), pipeline, binding.group, binding.binding));
    }
    for (size_t i = 0; i < count; i++)
        if (!ranges[i].buffer)
            return cld_locate(CLD_INVALID("missing from clade_run's list"), pipeline, layout[i].group,
                              layout[i].binding);
    return CLADE_OK;
}

clade_status clade_run(clade_recorder *recorder, const clade_run_desc *desc) {
    CLD_REQUIRE(recorder);
    CLD_REQUIRE(desc);
    CLD_REQUIRE(desc->entry);
    CLADE_TRY(cld_check_object(desc->module, recorder->device->object.context, __func__, "module"));
    const uint32_t *size = desc->workgroup_size, *counts = desc->workgroups;
    if (desc->elements > 0 && (counts[0] || counts[1] || counts[2]))
        return CLD_INVALID("%s: give either workgroups or elements", __func__);
    clade_pipeline_desc wanted = {.module = desc->module,
                                  .entry = desc->entry,
                                  .workgroup_size = {size[0], size[1], size[2]},
                                  .constants = desc->constants,
                                  .constant_count = desc->constant_count,
                                  .ignores_preset = desc->ignores_preset};
    cld_range ranges[CLADE_MAX_BINDINGS];
    cld_launch_desc launch = {.ranges = ranges,
                              .inline_data = desc->inline_data,
                              .inline_size = desc->inline_size,
                              .counts = {counts[0], counts[1] ? counts[1] : 1, counts[2] ? counts[2] : 1}};
    CLADE_TRY(cld_module_pipeline(recorder->device, &wanted, &launch.pipeline));
    CLADE_TRY(bind_list(launch.pipeline, desc, ranges));
    launch.counts[0] += clade_pipeline_workgroup_count(launch.pipeline, desc->elements);
    return record(recorder, &launch);
}
