#include "runtime/bind_group.h"

#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/layout.h"

#include <inttypes.h>

typedef struct cld_bound_range bound_range;

static void finalize_bind_group(void *self) {
    clade_bind_group *group = self;
    for (size_t i = 0; i < group->count; i++)
        cld_release(group->ranges[i].range.buffer);
}

static const bound_range *find_range(const clade_bind_group *group, uint32_t binding) {
    for (size_t i = 0; i < group->count; i++)
        if (group->ranges[i].entry.binding == binding)
            return &group->ranges[i];
    return nullptr;
}

static clade_status check_fit(const clade_pipeline *pipeline, const clade_binding_layout *entry,
                              cld_range range) {
    const clade_device_info *limits = pipeline->limits;
    const char *label = range.buffer->object.label;
    bool is_uniform = entry->kind == CLADE_BINDING_UNIFORM;
    uint64_t most = is_uniform ? limits->max_uniform_size : limits->max_storage_size;
    if (range.offset % limits->binding_alignment != 0)
        return CLD_INVALID("offset %zu in buffer '%s' is not a multiple of the binding alignment, %u",
                           range.offset, label, limits->binding_alignment);
    if (range.size < entry->min_size)
        return CLD_INVALID("needs %zu bytes, but %zu of buffer '%s' are bound", entry->min_size, range.size,
                           label);
    if (range.size > most)
        return CLADE_FAIL(CLADE_ERROR_LIMIT, "%zu bytes of buffer '%s', but a %s holds up to %" PRIu64,
                          range.size, label, is_uniform ? "uniform" : "storage binding", most);
    if (limits->limits != CLADE_LIMITS_HIGHEST && (range.size == 0 || (!is_uniform && range.size % 4 != 0)))
        return CLD_INVALID("under a preset, the %zu bytes of buffer '%s' must be one or more whole words",
                           range.size, label);
    return CLADE_OK;
}

clade_status cld_resolve_binding(const clade_pipeline *pipeline, const clade_binding_layout *entry,
                                 const clade_binding *binding, cld_range *range) {
    *range = (cld_range){binding->buffer, binding->offset, binding->size};
    uint32_t usage = entry->kind == CLADE_BINDING_UNIFORM ? CLADE_USAGE_UNIFORM : CLADE_USAGE_STORAGE;
    CLADE_TRY(cld_check_range(*range, pipeline->object.context, usage, "binding", "buffer"));
    range->size = range->size ? range->size : range->buffer->size - range->offset;
    if (range->size == 0 && range->offset > 0)
        return CLD_INVALID("offset %zu leaves nothing of buffer '%s'", range->offset,
                           range->buffer->object.label);
    if (entry->kind == CLADE_BINDING_READ_WRITE)
        CLADE_TRY(cld_check_writable(range->buffer));
    return check_fit(pipeline, entry, *range);
}

static clade_status take_range(const clade_bind_group *group, const clade_binding_layout *entry,
                               cld_range *range) {
    if (!group)
        return CLD_INVALID("no bind group is set");
    const char *label = group->object.label;
    const bound_range *bound = find_range(group, entry->binding);
    if (!bound)
        return CLD_INVALID("missing from bind group '%s'", label);
    if (bound->entry.kind != entry->kind)
        return CLD_INVALID("must be %s, but bind group '%s' has it %s",
                           cld_parameter_kind_name((int)entry->kind), label,
                           cld_parameter_kind_name((int)bound->entry.kind));
    if (bound->entry.has_dynamic_offset != entry->has_dynamic_offset)
        return CLD_INVALID("has %s dynamic offset, unlike bind group '%s'",
                           entry->has_dynamic_offset ? "a" : "no", label);
    *range = bound->range;
    return CLADE_OK;
}

/* Fails unless `group`, which may be NULL, is just what `pipeline` takes as group `index`. */
static clade_status take_group(const clade_bind_group *group, const clade_pipeline *pipeline, uint32_t index,
                               cld_range *ranges) {
    if (group && group->object.context != pipeline->object.context)
        return CLD_INVALID("pipeline '%s', group %u: bind group '%s' belongs to another device",
                           pipeline->object.label, index, group->object.label);
    size_t expected = 0;
    for (size_t i = 0; i < pipeline->info.binding_count; i++) {
        const clade_binding_layout *entry = &pipeline->bindings[i];
        expected += entry->group == index;
        if (entry->group == index)
            CLADE_TRY(cld_locate(take_range(group, entry, &ranges[i]), pipeline, index, entry->binding));
    }
    if (group && group->count != expected)
        return CLD_INVALID("pipeline '%s', group %u: takes %zu bindings, but bind group '%s' has %zu",
                           pipeline->object.label, index, expected, group->object.label, group->count);
    return CLADE_OK;
}

/* How many bindings with a dynamic offset come before `entry`; all of them if that is NULL. */
static size_t dynamic_before(const clade_pipeline *pipeline, const clade_binding_layout *entry) {
    size_t count = 0;
    for (const clade_binding_layout *other = pipeline->bindings;
         other < pipeline->bindings + pipeline->info.binding_count; other++)
        count +=
            other->has_dynamic_offset && (!entry || other->group < entry->group ||
                                          (other->group == entry->group && other->binding < entry->binding));
    return count;
}

/* The group may have been made for a pipeline with other limits. */
static clade_status finish_range(const clade_dispatch_desc *desc, const clade_binding_layout *entry,
                                 cld_range *range) {
    uint32_t offset =
        entry->has_dynamic_offset ? desc->dynamic_offsets[dynamic_before(desc->pipeline, entry)] : 0;
    if (offset > range->buffer->size - range->offset - range->size)
        return CLD_INVALID("dynamic offset %u puts the %zu bytes outside buffer '%s'", offset, range->size,
                           range->buffer->object.label);
    range->offset += offset;
    return check_fit(desc->pipeline, entry, *range);
}

clade_status cld_resolve_groups(const clade_dispatch_desc *desc, cld_range *ranges) {
    const clade_pipeline *pipeline = desc->pipeline;
    for (uint32_t index = 0; index < CLADE_MAX_BIND_GROUPS; index++)
        CLADE_TRY(take_group(desc->groups[index], pipeline, index, ranges));
    size_t wanted = dynamic_before(pipeline, nullptr),
           given = desc->dynamic_offsets ? desc->dynamic_offset_count : 0;
    if (given != wanted)
        return CLD_INVALID("pipeline '%s' takes %zu dynamic offsets, but the dispatch gives %zu",
                           pipeline->object.label, wanted, given);
    for (size_t i = 0; i < pipeline->info.binding_count; i++) {
        const clade_binding_layout *entry = &pipeline->bindings[i];
        CLADE_TRY(cld_locate(finish_range(desc, entry, &ranges[i]), pipeline, entry->group, entry->binding));
    }
    return CLADE_OK;
}

static clade_status add_range(clade_bind_group *group, const clade_bind_group_desc *desc,
                              const clade_binding *binding) {
    const clade_pipeline *pipeline = desc->pipeline;
    size_t index = cld_find_binding(pipeline, desc->group, binding->binding);
    if (index == pipeline->info.binding_count)
        return CLD_INVALID("the layout has no such binding");
    if (find_range(group, binding->binding))
        return CLD_INVALID("bound twice");
    bound_range bound = {.entry = pipeline->bindings[index]};
    CLADE_TRY(cld_resolve_binding(pipeline, &bound.entry, binding, &bound.range));
    cld_retain(binding->buffer);
    group->ranges[group->count++] = bound;
    return CLADE_OK;
}

static clade_status add_ranges(clade_bind_group *group, const clade_bind_group_desc *desc) {
    for (size_t i = 0; i < desc->binding_count; i++)
        CLADE_TRY(cld_locate(add_range(group, desc, &desc->bindings[i]), desc->pipeline, desc->group,
                             desc->bindings[i].binding));
    cld_range unused[CLADE_MAX_BINDINGS];
    return take_group(group, desc->pipeline, desc->group, unused);
}

clade_status clade_bind_group_create(clade_device *device, const clade_bind_group_desc *desc,
                                     clade_bind_group **group) {
    CLD_REQUIRE(group);
    *group = nullptr;
    CLD_REQUIRE(device);
    CLD_REQUIRE(desc);
    if (desc->binding_count > 0)
        CLD_REQUIRE(desc->bindings);
    CLADE_TRY(cld_check_object(desc->pipeline, device->object.context, __func__, "pipeline"));

    size_t size = sizeof(clade_bind_group) + desc->pipeline->info.binding_count * sizeof(bound_range);
    clade_bind_group *created =
        cld_object_create(device->object.context, size, desc->label, finalize_bind_group);
    if (!created)
        return CLADE_ERROR_OUT_OF_MEMORY;
    clade_status status = add_ranges(created, desc);
    if (status == CLADE_OK) {
        *group = created;
        return CLADE_OK;
    }
    clade_set_error("bind group '%s' for %s", created->object.label, clade_last_error());
    cld_release(created);
    return status;
}

void clade_bind_group_release(clade_bind_group *group) {
    cld_release(group);
}
