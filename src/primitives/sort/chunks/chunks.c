#include "primitives/sort/chunks/chunks.h"

#include "primitives/array.h"
#include "primitives/faults.h"
#include "primitives/sort/chunks/paged_sort.h"
#include "primitives/sort/chunks/segment_batches.h"
#include "primitives/sort/sort.h"
#include "runtime/error.h"

#include <stdlib.h>

enum {
    /* Nothing overlaps the first upload and the last download of a pass, so fewer chunks would be slower. */
    LEAST_CHUNKS = 8,
    LEAST_WANTED_CAPACITY = 1 << 16,
};

bool cld_sort_is_of_host_arrays(const clade_sort_desc *desc) {
    clade_array cargo = cld_sort_cargo(desc), segments = desc->segments;
    return desc->keys.host && (cargo.host || !cld_array_is_given(cargo)) &&
           (segments.host || segments.buffer || segments.count == 0);
}

static bool fits_at_once(clade_device *device, cld_footprint whole) {
    if (cld_job_has_room(device, whole.growth, whole.largest))
        return true;
    clade_device_trim(device);
    return cld_job_has_room(device, whole.total, whole.largest);
}

static clade_status read_words(clade_buffer *buffer, size_t first, uint32_t *words, size_t count) {
    CLADE_TRY(cld_check_unmapped(buffer));
    return cld_read_range((cld_range){buffer, first * sizeof *words, count * sizeof *words}, words);
}

/* The host cuts the chunks, so it reads what the kernels of a whole sort would, and reports their faults. */
static clade_status read_live_count(clade_device *device, clade_array array, size_t *count) {
    uint32_t live = (uint32_t)array.count;
    if (array.live_buffer)
        CLADE_TRY(read_words(array.live_buffer, array.live_index, &live, 1));
    *count = cld_min(live, (uint32_t)array.count);
    return live > array.count ? cld_report_fault(device, CLD_FAULT_LIVE_COUNT) : CLADE_OK;
}

static clade_status sort_by_offsets(cld_conveyor *conveyor, cld_host_items items, bool makes_indices,
                                    const uint32_t *offsets, size_t count) {
    for (size_t i = 1; i < count; i++) {
        if (offsets[i] < offsets[i - 1]) {
            CLADE_TRY(cld_report_fault(conveyor->device, CLD_FAULT_SEGMENTS));
            count = 0;
        }
    }
    return cld_sort_segment_batches(conveyor, items, makes_indices, offsets, count);
}

static clade_status sort_segments(cld_conveyor *conveyor, cld_host_items items, bool makes_indices,
                                  clade_array segments) {
    size_t count;
    CLADE_TRY(read_live_count(conveyor->device, segments, &count));
    if (segments.host || count == 0)
        return sort_by_offsets(conveyor, items, makes_indices, segments.host, count);
    uint32_t *offsets = calloc(count, sizeof *offsets);
    if (!offsets)
        return CLD_NO_HOST_MEMORY("segments");
    clade_status status = read_words(segments.buffer, segments.first, offsets, count);
    if (status == CLADE_OK)
        status = sort_by_offsets(conveyor, items, makes_indices, offsets, count);
    free(offsets);
    return status;
}

static clade_status sort_items(cld_conveyor *conveyor, const clade_sort_desc *desc) {
    clade_array cargo = cld_sort_cargo(desc);
    cld_host_items items = {.columns = {desc->keys.host, cargo.host},
                            .sizes = {clade_element_size(desc->keys), clade_element_size(cargo)}};
    CLADE_TRY(read_live_count(conveyor->device, desc->keys, &items.count));
    bool makes_indices = cld_array_is_given(desc->indices);
    return cld_array_is_given(desc->segments) ? sort_segments(conveyor, items, makes_indices, desc->segments)
                                              : cld_paged_sort(conveyor, items, makes_indices);
}

static clade_status sort_in_chunks(clade_device *device, const clade_sort_desc *desc, size_t capacity) {
    cld_conveyor conveyor;
    clade_status status = cld_conveyor_open(device, desc, capacity, &conveyor);
    if (status == CLADE_OK)
        status = sort_items(&conveyor, desc);
    cld_conveyor_close(&conveyor);
    return status;
}

clade_status cld_sort_host_arrays(clade_device *device, const char *name, const clade_sort_desc *desc) {
    cld_footprint whole;
    CLADE_TRY(cld_job_measure(device, name, cld_plan_sort, desc, &whole));
    size_t wanted = cld_max((uint32_t)(desc->keys.count / LEAST_CHUNKS), LEAST_WANTED_CAPACITY);
    size_t capacity = fits_at_once(device, whole) ? 0 : cld_conveyor_capacity(device, desc, wanted);
    /* Where not even a chunk fits, this says what is lacking. */
    if (capacity == 0)
        return cld_job_run(clade_immediate(device), name, cld_plan_sort, desc);
    clade_status status = sort_in_chunks(device, desc, capacity);
    return status == CLADE_OK ? CLADE_OK : CLADE_FAIL(status, "%s: %s", name, clade_last_error());
}
