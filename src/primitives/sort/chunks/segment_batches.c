#include "primitives/sort/chunks/segment_batches.h"

#include "primitives/job.h"
#include "primitives/sort/chunks/paged_sort.h"
#include "runtime/error.h"

#include <stdlib.h>

/* `batch` has room for a tray's offsets. */
static clade_status sort_batches(cld_conveyor *conveyor, cld_host_items items, const uint32_t *offsets,
                                 size_t offset_count, uint32_t *batch) {
    uint32_t count = (uint32_t)items.count;
    for (size_t first = 0, taken; first + 1 < offset_count; first += taken - 1) {
        uint32_t start = cld_min(offsets[first], count);
        /* One segment, and as many more as fit. */
        for (taken = 0; first + taken < offset_count && taken < conveyor->desc.segments.count; taken++) {
            batch[taken] = cld_min(offsets[first + taken], count) - start;
            if (taken > 1 && batch[taken] > conveyor->desc.keys.count)
                break;
        }
        cld_host_items part = cld_host_items_slice(items, start, batch[taken - 1]);
        if (part.count > conveyor->desc.keys.count)
            CLADE_TRY(cld_paged_sort(conveyor, part, false));
        else if (part.count > 1)
            CLADE_TRY(cld_conveyor_feed(conveyor, (cld_chunk){part, part, 0, batch, taken}));
    }
    return cld_conveyor_drain(conveyor);
}

clade_status cld_sort_segment_batches(cld_conveyor *conveyor, cld_host_items items, bool makes_indices,
                                      const uint32_t *offsets, size_t offset_count) {
    uint32_t *batch = calloc(conveyor->desc.segments.count, sizeof *batch);
    if (!batch)
        return CLD_NO_HOST_MEMORY("listing the segments of a chunk");
    cld_host_items copy, given = items;
    clade_status status = cld_host_items_allocate(items, items.count, &copy);
    if (status == CLADE_OK && makes_indices) {
        cld_host_items_number(copy);
        given.sizes[CLD_VALUES] = 0;
    }
    if (status == CLADE_OK) {
        cld_host_items_copy(copy, given);
        status = sort_batches(conveyor, copy, offsets, offset_count, batch);
    }
    if (status == CLADE_OK)
        cld_host_items_copy(items, copy);
    cld_host_items_free(copy);
    free(batch);
    return status;
}
