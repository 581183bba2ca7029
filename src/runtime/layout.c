#include "runtime/layout.h"

#include "runtime/error.h"

size_t cld_find_binding(const clade_pipeline *pipeline, uint32_t group, uint32_t binding) {
    size_t i = 0;
    while (i < pipeline->info.binding_count &&
           (pipeline->bindings[i].group != group || pipeline->bindings[i].binding != binding))
        i++;
    return i;
}

clade_status cld_locate(clade_status status, const clade_pipeline *pipeline, uint32_t group,
                        uint32_t binding) {
    return status == CLADE_OK ? CLADE_OK
                              : CLADE_FAIL(status, "pipeline '%s', group %u, binding %u: %s",
                                           pipeline->object.label, group, binding, clade_last_error());
}

static clade_status add_entry(clade_pipeline *pipeline, clade_binding_layout entry) {
    size_t count = pipeline->info.binding_count;
    if (entry.group >= CLADE_MAX_BIND_GROUPS)
        return CLD_INVALID("there is no group %u; groups are 0 to %d", entry.group,
                           CLADE_MAX_BIND_GROUPS - 1);
    if ((unsigned)entry.kind > CLADE_BINDING_UNIFORM)
        return CLD_INVALID("group %u, binding %u has no valid kind", entry.group, entry.binding);
    if (cld_find_binding(pipeline, entry.group, entry.binding) < count)
        return CLD_INVALID("group %u, binding %u is listed twice", entry.group, entry.binding);
    if (entry.binding > pipeline->limits->max_binding_number)
        return CLADE_FAIL(CLADE_ERROR_LIMIT, "group %u, binding %u: the device allows numbers up to %u",
                          entry.group, entry.binding, pipeline->limits->max_binding_number);
    if (count == CLADE_MAX_BINDINGS)
        return CLADE_FAIL(CLADE_ERROR_LIMIT, "more than %d bindings", CLADE_MAX_BINDINGS);
    pipeline->bindings[pipeline->info.binding_count++] = entry;
    return CLADE_OK;
}

static clade_status check_counts(const clade_pipeline *pipeline) {
    const clade_device_info *limits = pipeline->limits;
    const char *const names[] = {"storage", "uniform", "dynamic storage", "dynamic uniform"};
    const uint32_t most[] = {limits->max_storage_bindings, limits->max_uniform_bindings,
                             limits->max_dynamic_storage_bindings, limits->max_dynamic_uniform_bindings};
    uint32_t counts[4] = {};
    for (size_t i = 0; i < pipeline->info.binding_count; i++) {
        const clade_binding_layout *entry = &pipeline->bindings[i];
        for (int sort = entry->kind == CLADE_BINDING_UNIFORM; sort < (entry->has_dynamic_offset ? 4 : 2);
             sort += 2)
            if (++counts[sort] > most[sort])
                return CLADE_FAIL(
                    CLADE_ERROR_LIMIT,
                    "group %u, binding %u is one more than the %u %s bindings that the device allows",
                    entry->group, entry->binding, most[sort], names[sort]);
    }
    return CLADE_OK;
}

static clade_status place_binding(clade_pipeline *pipeline, size_t index, size_t next) {
    cld_parameter *parameter = &pipeline->signature.parameters[index];
    bool is_annotated = pipeline->signature.is_annotated;
    parameter->place = is_annotated ? cld_find_binding(pipeline, parameter->group, parameter->binding) : next;
    if (parameter->place == pipeline->info.binding_count)
        return CLD_INVALID("the kernel declares group %u, binding %u, but the layout lacks it",
                           parameter->group, parameter->binding);
    for (const cld_parameter *other = pipeline->signature.parameters; other < parameter; other++)
        if (other->kind != CLD_BY_VALUE && other->place == parameter->place)
            return CLD_INVALID("group %u, binding %u is listed twice", parameter->group, parameter->binding);
    clade_binding_layout *entry = &pipeline->bindings[parameter->place];
    if ((int)entry->kind != parameter->kind)
        return CLD_INVALID("group %u, binding %u is %s, but kernel parameter %zu is %s", entry->group,
                           entry->binding, cld_parameter_kind_name((int)entry->kind), index,
                           cld_parameter_kind_name(parameter->kind));
    if (entry->min_size > 0 && entry->min_size < parameter->size)
        return CLD_INVALID("group %u, binding %u has a min_size of %zu, but the kernel needs %zu bytes",
                           entry->group, entry->binding, entry->min_size, parameter->size);
    entry->min_size = entry->min_size ? entry->min_size : parameter->size;
    return CLADE_OK;
}

static clade_status place_bindings(clade_pipeline *pipeline, const clade_pipeline_desc *desc) {
    const cld_signature *signature = &pipeline->signature;
    size_t declared = 0;
    for (size_t i = 0; i < desc->binding_count; i++)
        CLADE_TRY(add_entry(pipeline, desc->bindings[i]));
    for (const cld_parameter *own = signature->parameters; own < signature->parameters + signature->count;
         own++) {
        declared += own->kind != CLD_BY_VALUE;
        if (own->kind != CLD_BY_VALUE && !desc->bindings)
            CLADE_TRY(add_entry(pipeline, (clade_binding_layout){own->group, own->binding,
                                                                 .kind = (clade_binding_kind)own->kind}));
    }
    if (!signature->is_annotated && declared != pipeline->info.binding_count)
        return CLD_INVALID("the kernel has %zu pointer parameters, but the layout has %zu bindings", declared,
                           pipeline->info.binding_count);
    for (size_t i = 0, next = 0; i < signature->count; i++)
        if (signature->parameters[i].kind != CLD_BY_VALUE)
            CLADE_TRY(place_binding(pipeline, i, next++));
    return check_counts(pipeline);
}

static size_t round_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}

/* As a C struct of the same members. A value whose size the driver does not tell takes the rest. */
static clade_status place_values(clade_pipeline *pipeline, size_t stated) {
    size_t end = 0, widest = 1;
    bool is_open = false;
    for (size_t i = 0; i < pipeline->signature.count; i++) {
        cld_parameter *value = &pipeline->signature.parameters[i];
        if (value->kind != CLD_BY_VALUE)
            continue;
        if (is_open || (value->size == 0 && end > 0))
            return CLD_INVALID("this driver does not tell the size of a struct, so it must be the only "
                               "parameter that is passed by value");
        is_open = value->size == 0;
        value->place = round_up(end, value->alignment);
        end = value->place + value->size;
        widest = value->alignment > widest ? value->alignment : widest;
    }
    if (end > CLADE_MAX_INLINE_SIZE || stated > CLADE_MAX_INLINE_SIZE)
        return CLADE_FAIL(CLADE_ERROR_LIMIT, "more than %d bytes of inline data", CLADE_MAX_INLINE_SIZE);
    size_t least = is_open ? 1 : end, most = is_open ? CLADE_MAX_INLINE_SIZE : round_up(end, widest);
    if (stated > 0 && (stated < least || stated > most))
        return CLD_INVALID("inline_size %zu is not the %zu bytes that the kernel takes by value", stated,
                           most);
    pipeline->least_inline_size = stated ? stated : least;
    pipeline->most_inline_size = stated ? stated : most;
    return CLADE_OK;
}

clade_status cld_lay_out(clade_pipeline *pipeline, const clade_pipeline_desc *desc) {
    pipeline->info.bindings = pipeline->bindings;
    CLADE_TRY(place_bindings(pipeline, desc));
    return place_values(pipeline, desc->inline_size);
}
