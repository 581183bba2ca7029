#include "physics/batches.h"

#include <stdlib.h>

static clade_status run_part(clade_world *world, const cld_batch *batch, size_t first, size_t count,
                             uint32_t *slots, char *items) {
    clade_buffer *const *buffers = world->storage.buffers;
    for (size_t i = 0; i < count; i++) {
        slots[i] = cld_index_in(batch->ids, first + i);
        if (batch->pack)
            batch->pack(batch->source, first + i, items + i * batch->item_size);
    }
    CLADE_TRY(clade_buffer_write(buffers[CLD_TRANSFER_SLOTS], 0, slots, count * sizeof *slots));
    if (batch->pack)
        CLADE_TRY(clade_buffer_write(buffers[CLD_TRANSFERS], 0, items, count * batch->item_size));
    world->params.phase = batch->phase;
    CLADE_TRY(cld_run_alone(world, batch->kernel, count));
    if (batch->unpack)
        CLADE_TRY(clade_buffer_read(buffers[CLD_TRANSFERS], 0, items, count * batch->item_size));
    for (size_t i = 0; i < count && batch->unpack; i++)
        batch->unpack(items + i * batch->item_size, first + i, batch->destination);
    return CLADE_OK;
}

clade_status cld_run_batch(clade_world *world, cld_batch batch) {
    if (batch.count == 0)
        return CLADE_OK;
    size_t room = clade_buffer_size(world->storage.buffers[CLD_TRANSFER_SLOTS]) / sizeof(uint32_t);
    room = room < batch.count ? room : batch.count;
    uint32_t *slots = malloc(room * sizeof *slots);
    char *items = malloc(room * batch.item_size + 1);
    clade_status status = CLADE_OK;
    if (!slots || !items)
        status = CLD_OUT_OF_MEMORY();
    for (size_t first = 0, count; first < batch.count && status == CLADE_OK; first += count) {
        count = batch.count - first < room ? batch.count - first : room;
        if (batch.pool)
            count = cld_count_distinct(batch.pool, (const clade_body_id *)batch.ids + first, count);
        status = run_part(world, &batch, first, count, slots, items);
    }
    free(slots);
    free(items);
    return status;
}
