#include "physics/stages.h"

#include <stdlib.h>

extern const char cld_physics_source_events[];

static const cld_program program = {"events", cld_physics_source_events, false};
static const cld_stage_kernel list_kernel = {
    &program, "list_touches", {CLD_NEXT_CONTACTS, CLD_NEXT_TOUCHING}};
static const cld_stage_kernel report_kernel = {
    &program,
    "report_touches",
    {CLD_NEXT_CONTACTS, CLD_BODIES, CLD_POSES, CLD_NEXT_TOUCHING, CLD_NEXT_TOUCHES}};
static const cld_stage_kernel compare_kernel = {
    &program, "compare_touches", {CLD_TOUCHING, CLD_NEXT_TOUCHING, CLD_EVENT_CANDIDATES, CLD_IS_EVENT}};

static clade_array event_array(const clade_world *world, cld_store store, size_t count) {
    static_assert(sizeof(cld_event) == 2 * sizeof(uint64_t), "an event moves as a record of two fields");
    return clade_with_value_field(cld_store_array(world, store, CLADE_U64, count), CLADE_U64);
}

static void record_touches(clade_world *world, uint32_t count) {
    world->params.count = count;
    cld_launch(world, &list_kernel, count);
    cld_recorded(world, clade_sort(world->launcher.recorder,
                                   &(clade_sort_desc){.keys = event_array(world, CLD_NEXT_TOUCHING, count)}));
    cld_launch(world, &report_kernel, count);
}

void cld_record_events(clade_world *world) {
    if (!world->settings.contact_events)
        return;
    record_touches(world, world->summary.bin_starts[CLD_BINS]);
    size_t candidates = (size_t)world->contact_count + world->params.count;
    cld_launch(world, &compare_kernel, candidates);
    clade_select_desc compact = {
        .input = event_array(world, CLD_EVENT_CANDIDATES, candidates),
        .mask = cld_store_array(world, CLD_IS_EVENT, CLADE_U32, candidates),
        .output = event_array(world, CLD_NEXT_EVENTS, candidates),
        .count = cld_store_array(world, CLD_NEXT_EVENT_COUNT, CLADE_U32, 1),
    };
    cld_recorded(world, clade_compact(world->launcher.recorder, &compact));
}

void cld_record_earlier_touches(clade_world *world) {
    if (!world->settings.contact_events)
        return;
    world->params = (cld_step_params){.speculative_distance = world->settings.speculative_distance};
    cld_copy_store(world, CLD_CONTACTS, CLD_NEXT_CONTACTS, world->contact_count * sizeof(cld_contact));
    record_touches(world, world->contact_count);
    cld_copy_store(world, CLD_NEXT_TOUCHING, CLD_TOUCHING, world->contact_count * sizeof(cld_event));
}

static clade_status read_events(const clade_world *world, clade_contact_event *events, size_t count) {
    cld_event *packed = malloc(count * sizeof *packed);
    if (!packed)
        return CLD_OUT_OF_MEMORY();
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

static clade_status check_request(const clade_world *world, const void *items, size_t capacity,
                                  const size_t *count) {
    CLD_REQUIRE(world);
    CLD_REQUIRE(count);
    CLADE_TRY(cld_check_list("the list", items, capacity));
    if (!world->settings.contact_events)
        return CLD_BAD_ARGUMENT("the world was created without contact_events");
    return CLADE_OK;
}

static clade_status get_events(const clade_world *world, clade_contact_event *events, size_t capacity,
                               size_t *count) {
    CLADE_TRY(check_request(world, events, capacity, count));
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

static clade_status get_contacts(const clade_world *world, clade_contact *contacts, size_t capacity,
                                 size_t *count) {
    CLADE_TRY(check_request(world, contacts, capacity, count));
    size_t total = world->touch_count;
    cld_touch *touches = malloc((total + 1) * sizeof *touches);
    if (!touches)
        return CLD_OUT_OF_MEMORY();
    clade_status status =
        clade_buffer_read(world->storage.buffers[CLD_TOUCHES], 0, touches, total * sizeof *touches);
    *count = 0;
    for (const cld_touch *own = touches; own < touches + total && status == CLADE_OK; own++)
        if (own->normal.w >= 0 && (*count)++ < capacity)
            contacts[*count - 1] = (clade_contact){{own->bodies.a, own->bodies.generation_a},
                                                   {own->bodies.b, own->bodies.generation_b},
                                                   cld_narrowed(own->point),
                                                   cld_narrowed(own->normal),
                                                   own->normal.w};
    free(touches);
    return status;
}

clade_status clade_world_get_contacts(clade_world *world, clade_contact *contacts, size_t capacity,
                                      size_t *count) {
    return cld_name_failure(__func__, get_contacts(world, contacts, capacity, count));
}
