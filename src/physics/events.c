#include "physics/stages.h"

#include <stdlib.h>

static const cld_stage_kernel changes_kernel = {
    "find_touch_changes",
    {CLD_READS(CLD_CONTACTS), CLD_WRITES(CLD_EVENT_CANDIDATES), CLD_WRITES(CLD_IS_EVENT)}};

static clade_array event_array(const clade_world *world, cld_store store, size_t count) {
    _Static_assert(sizeof(cld_event) == 2 * sizeof(uint64_t), "an event moves as a record of two fields");
    return clade_with_value_field(cld_store_array(world, store, CLADE_U64, count), CLADE_U64);
}

void cld_record_events(clade_world *world) {
    if (!world->settings.contact_events)
        return;
    world->params.count = world->summary.bin_starts[CLD_BINS];
    cld_launch(world, &changes_kernel, world->params.count);
    size_t candidates = (size_t)world->params.old_contact_count + world->params.count;
    clade_select_desc compact = {
        .input = event_array(world, CLD_EVENT_CANDIDATES, candidates),
        .mask = cld_store_array(world, CLD_IS_EVENT, CLADE_U32, candidates),
        .output = event_array(world, CLD_EVENTS, candidates),
        .count = cld_store_array(world, CLD_EVENT_COUNT, CLADE_U32, 1),
    };
    cld_recorded(world, clade_compact(world->launcher.recorder, &compact));
}

static clade_status read_events(const clade_world *world, clade_contact_event *events, size_t count) {
    cld_event *packed = malloc(count * sizeof *packed);
    if (!packed)
        return CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "out of host memory");
    clade_status status =
        clade_buffer_read(world->storage.buffers[CLD_EVENTS], 0, packed, count * sizeof *packed);
    for (size_t i = 0; i < count && status == CLADE_OK; i++) {
        cld_event event = packed[i];
        events[i] = (clade_contact_event){{event.a & ~CLD_EVENT_BEGAN, event.generation_a},
                                          {event.b, event.generation_b},
                                          event.a & CLD_EVENT_BEGAN};
    }
    free(packed);
    return status;
}

static clade_status get_events(const clade_world *world, clade_contact_event *events, size_t capacity,
                               size_t *count) {
    if (!world || !count || (capacity > 0 && !events))
        return CLD_BAD_ARGUMENT("%s is NULL", !world ? "world" : !count ? "count" : "events");
    if (!world->settings.contact_events)
        return CLD_BAD_ARGUMENT("the world was created without contact_events");
    uint32_t total;
    CLADE_TRY(clade_buffer_read(world->storage.buffers[CLD_EVENT_COUNT], 0, &total, sizeof total));
    *count = total;
    size_t given = total < capacity ? total : capacity;
    return given > 0 ? read_events(world, events, given) : CLADE_OK;
}

clade_status clade_world_get_contact_events(clade_world *world, clade_contact_event *events, size_t capacity,
                                            size_t *count) {
    return cld_name_failure(__func__, get_events(world, events, capacity, count));
}
