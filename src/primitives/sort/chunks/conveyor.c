#include "primitives/sort/chunks/conveyor.h"

#include "primitives/array.h"
#include "primitives/sort/sort.h"

enum {
    LEAST_CAPACITY = 512,
    ITEMS_PER_OFFSET = 4,
};

static const char chunk_name[] = "sorting a chunk";

static clade_array shape_of(clade_array array, size_t count) {
    return (clade_array){.type = array.type,
                         .value_type = array.value_type,
                         .struct_size = array.struct_size,
                         .count = cld_array_is_given(array) ? count : 0};
}

/* Indices count from the start of the whole array, so they come from the host as values. */
static clade_sort_desc describe_tray(const clade_sort_desc *whole, size_t capacity) {
    clade_sort_desc desc = *whole;
    desc.keys = shape_of(whole->keys, capacity);
    desc.values = shape_of(cld_sort_cargo(whole), capacity);
    desc.indices = (clade_array){};
    desc.segments = shape_of(whole->segments, capacity / ITEMS_PER_OFFSET);
    return desc;
}

static size_t size_of(clade_array array) {
    return array.count * clade_element_size(array);
}

static bool has_room(clade_device *device, const clade_sort_desc *whole, size_t capacity) {
    clade_sort_desc desc = describe_tray(whole, capacity);
    cld_footprint sort;
    if (cld_job_measure(device, chunk_name, cld_plan_sort, &desc, &sort) != CLADE_OK)
        return false;
    size_t items = size_of(desc.keys) + size_of(desc.values), tray = items + size_of(desc.segments);
    /* A shorter chunk can be laid out with larger tables, so they count twice. */
    size_t tables = sort.total - items;
    return cld_job_has_room(device, 2 * tray + sort.total + tables, sort.largest);
}

size_t cld_conveyor_capacity(clade_device *device, const clade_sort_desc *desc, size_t wanted) {
    size_t capacity = wanted;
    while (capacity >= LEAST_CAPACITY && !has_room(device, desc, capacity))
        capacity -= capacity / 16;
    return capacity >= LEAST_CAPACITY ? capacity : 0;
}

static clade_status create_for(clade_device *device, clade_array array, clade_buffer **buffer) {
    clade_buffer_desc desc = {.label = "chunk", .size = size_of(array)};
    return desc.size > 0 ? cld_buffer_create(device, &desc, buffer) : CLADE_OK;
}

clade_status cld_conveyor_open(clade_device *device, const clade_sort_desc *desc, size_t capacity,
                               cld_conveyor *conveyor) {
    *conveyor = (cld_conveyor){.device = device, .desc = describe_tray(desc, capacity)};
    CLADE_TRY(cld_side_queue_open(device->object.context, &conveyor->transfers));
    for (cld_tray *tray = conveyor->trays; tray < conveyor->trays + 2; tray++) {
        CLADE_TRY(create_for(device, conveyor->desc.keys, &tray->columns[CLD_KEYS]));
        CLADE_TRY(create_for(device, conveyor->desc.values, &tray->columns[CLD_VALUES]));
        CLADE_TRY(create_for(device, conveyor->desc.segments, &tray->offsets));
    }
    /* The device's queue is still filling the new buffers. */
    return clade_device_wait(device);
}

void cld_conveyor_close(cld_conveyor *conveyor) {
    cld_side_queue_close(conveyor->transfers);
    for (cld_tray *tray = conveyor->trays; tray < conveyor->trays + 2; tray++) {
        clade_buffer_release(tray->columns[CLD_KEYS]);
        clade_buffer_release(tray->columns[CLD_VALUES]);
        clade_buffer_release(tray->offsets);
    }
}

static clade_status deliver(const cld_conveyor *conveyor, cld_tray *tray) {
    cld_host_items output = tray->chunk.output;
    tray->chunk.output = (cld_host_items){};
    for (int column = 0; column < CLD_COLUMNS && output.sizes[column] > 0; column++) {
        size_t size = output.sizes[column];
        cld_range range = {tray->columns[column], tray->chunk.skipped * size, output.count * size};
        CLADE_TRY(cld_side_read(conveyor->transfers, range, output.columns[column],
                                cld_host_items_paging(output, column)));
    }
    return CLADE_OK;
}

static clade_status load(const cld_conveyor *conveyor, cld_tray *tray, cld_chunk chunk) {
    tray->chunk = chunk;
    for (int column = 0; column < CLD_COLUMNS && chunk.input.sizes[column] > 0; column++) {
        cld_range range = {tray->columns[column], 0, chunk.input.count * chunk.input.sizes[column]};
        CLADE_TRY(cld_side_write(conveyor->transfers, range, chunk.input.columns[column],
                                 cld_host_items_paging(chunk.input, column)));
    }
    if (!chunk.offsets)
        return CLADE_OK;
    cld_range range = {tray->offsets, 0, chunk.offset_count * sizeof *chunk.offsets};
    return cld_side_write(conveyor->transfers, range, chunk.offsets, (cld_paging){});
}

static clade_status start_sort(const cld_conveyor *conveyor, const cld_tray *tray) {
    clade_sort_desc desc = conveyor->desc;
    desc.keys.buffer = tray->columns[CLD_KEYS];
    desc.values.buffer = tray->columns[CLD_VALUES];
    desc.keys.count = desc.values.count = tray->chunk.input.count;
    desc.segments = tray->chunk.offsets
                        ? clade_device_array(CLADE_U32, tray->offsets, 0, tray->chunk.offset_count)
                        : (clade_array){};
    return cld_job_run(clade_immediate(conveyor->device), chunk_name, cld_plan_sort, &desc);
}

/* Empties the tray that the device is not sorting. */
static clade_status take_turn(cld_conveyor *conveyor, cld_tray **tray) {
    *tray = &conveyor->trays[conveyor->turn++ % 2];
    return deliver(conveyor, *tray);
}

clade_status cld_conveyor_feed(cld_conveyor *conveyor, cld_chunk chunk) {
    cld_tray *tray;
    CLADE_TRY(take_turn(conveyor, &tray));
    CLADE_TRY(load(conveyor, tray, chunk));
    CLADE_TRY(clade_device_wait(conveyor->device));
    return start_sort(conveyor, tray);
}

clade_status cld_conveyor_drain(cld_conveyor *conveyor) {
    cld_tray *tray;
    CLADE_TRY(take_turn(conveyor, &tray));
    CLADE_TRY(clade_device_wait(conveyor->device));
    return take_turn(conveyor, &tray);
}
