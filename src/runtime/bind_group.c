#include "runtime/bind_group.h"

#include "runtime/buffer.h"
#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/pipeline.h"

#include <inttypes.h>

static void finalize_bind_group(void *self) {
    clade_bind_group *group = self;
    for (size_t i = 0; i < group->count; i++) {
        const cld_bound_range *range = &group->ranges[i];
        if (range->memory != range->buffer->memory)
            clReleaseMemObject(range->memory);
        cld_release(range->buffer);
    }
}

const cld_bound_range *cld_bind_group_find(const clade_bind_group *group, uint32_t binding) {
    for (size_t i = 0; i < group->count; i++)
        if (group->ranges[i].binding == binding)
            return &group->ranges[i];
    return NULL;
}

/* Puts the place in front of the current message. */
static clade_status locate(clade_status status, const clade_pipeline *pipeline, uint32_t index,
                           uint32_t binding) {
    return CLADE_FAIL(status, "pipeline '%s', group %u, binding %u: %s", pipeline->object.label, index,
                      binding, clade_last_error());
}

static clade_status check_entry(const clade_bind_group *group, const clade_binding_layout *entry) {
    if (!group)
        return CLD_INVALID("no bind group is set");
    const char *label = group->object.label;
    const cld_bound_range *range = cld_bind_group_find(group, entry->binding);
    if (!range)
        return CLD_INVALID("missing from bind group '%s'", label);
    if (range->kind != entry->kind)
        return CLD_INVALID("must be %s, but bind group '%s' has it %s", cld_binding_kind_name(entry->kind),
                           label, cld_binding_kind_name(range->kind));
    if (range->size < entry->min_size)
        return CLD_INVALID("needs %zu bytes, but bind group '%s' binds %zu", entry->min_size, label,
                           range->size);
    return CLADE_OK;
}

clade_status cld_bind_group_check(const clade_bind_group *group, const clade_pipeline *pipeline,
                                  uint32_t index) {
    if (group)
        CLADE_TRY(cld_check_object(group, pipeline->object.context, pipeline->object.label, "bind group"));
    size_t expected = 0;
    for (size_t i = 0; i < pipeline->binding_count; i++) {
        const clade_binding_layout *entry = &pipeline->bindings[i];
        if (entry->group != index)
            continue;
        expected++;
        clade_status status = check_entry(group, entry);
        if (status != CLADE_OK)
            return locate(status, pipeline, index, entry->binding);
    }
    if (group && group->count != expected)
        return CLD_INVALID("pipeline '%s', group %u: takes %zu bindings, but bind group '%s' has %zu",
                           pipeline->object.label, index, expected, group->object.label, group->count);
    return CLADE_OK;
}

static const clade_binding_layout *find_layout(const clade_pipeline *pipeline, uint32_t index,
                                               uint32_t binding) {
    for (size_t i = 0; i < pipeline->binding_count; i++)
        if (pipeline->bindings[i].group == index && pipeline->bindings[i].binding == binding)
            return &pipeline->bindings[i];
    return NULL;
}

static clade_status add_range(clade_bind_group *group, const clade_binding *binding,
                              const clade_binding_layout *entry) {
    const clade_device_info *info = &group->object.context->adapter.info;
    clade_buffer *buffer = binding->buffer;
    if (!entry)
        return CLD_INVALID("the layout has no such binding");
    if (cld_bind_group_find(group, binding->binding))
        return CLD_INVALID("bound twice");
    CLADE_TRY(cld_check_range(buffer, group->object.context, binding->offset, binding->size,
                              group->object.label, "buffer"));
    cl_buffer_region region = {binding->offset,
                               binding->size ? binding->size : buffer->size - binding->offset};
    if (region.origin % info->binding_alignment != 0)
        return CLD_INVALID("offset %zu is not a multiple of the device's binding alignment, %u",
                           region.origin, info->binding_alignment);
    if (region.size == 0 && region.origin > 0)
        return CLD_INVALID("offset %zu leaves nothing of buffer '%s'", region.origin, buffer->object.label);
    if (entry->kind == CLADE_BINDING_UNIFORM && region.size > info->max_uniform_size)
        return CLADE_FAIL(CLADE_ERROR_LIMIT,
                          "%zu bytes, but a uniform holds up to %" PRIu64 "; make it read-only", region.size,
                          info->max_uniform_size);

    cl_mem memory = buffer->memory;
    if (region.size < buffer->size) {
        cl_int code;
        memory = clCreateSubBuffer(memory, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region, &code);
        CLADE_TRY(cld_check(code, "binding a range of", buffer->object.label));
    }
    cld_retain(buffer);
    group->ranges[group->count++] =
        (cld_bound_range){binding->binding, entry->kind, buffer, memory, region.size};
    return CLADE_OK;
}

static clade_status add_ranges(clade_bind_group *group, const clade_bind_group_desc *desc) {
    for (size_t i = 0; i < desc->binding_count; i++) {
        const clade_binding *binding = &desc->bindings[i];
        clade_status status =
            add_range(group, binding, find_layout(desc->pipeline, desc->group, binding->binding));
        if (status != CLADE_OK)
            return locate(status, desc->pipeline, desc->group, binding->binding);
    }
    return cld_bind_group_check(group, desc->pipeline, desc->group);
}

clade_status clade_bind_group_create(clade_device *device, const clade_bind_group_desc *desc,
                                     clade_bind_group **group) {
    CLD_REQUIRE(group);
    *group = NULL;
    CLD_REQUIRE(device);
    CLD_REQUIRE(desc);
    if (desc->binding_count > 0)
        CLD_REQUIRE(desc->bindings);
    CLADE_TRY(cld_check_object(desc->pipeline, device->object.context, __func__, "pipeline"));

    size_t size = sizeof(clade_bind_group) + desc->pipeline->binding_count * sizeof(cld_bound_range);
    clade_bind_group *created =
        cld_object_create(device->object.context, size, desc->label, finalize_bind_group);
    if (!created)
        return CLADE_ERROR_OUT_OF_MEMORY;
    clade_status status = add_ranges(created, desc);
    if (status == CLADE_OK)
        *group = created;
    else
        cld_release(created);
    return status;
}

void clade_bind_group_release(clade_bind_group *group) {
    cld_release(group);
}
