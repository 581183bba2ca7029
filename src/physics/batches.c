#include "physics/batches.h"

#include <stdlib.h>

/* In items. Parts keep the buffers of a long list small. */
enum {
    PACKED_PART_SIZE = 1 << 15,
    READ_PART_SIZE = 1 << 17,
};

static void link_repeats(cld_pool *pool, cld_entry *entries, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *latest = &pool->slots[entries[i].slot].listed_at;
        if (*latest > 0) {
            entries[*latest - 1].next = i;
            entries[i].is_repeat = true;
        }
        *latest = i + 1;
    }
    for (uint32_t i = 0; i < count; i++)
        pool->slots[entries[i].slot].listed_at = 0;
}

static clade_status run_part(clade_world *world, const cld_batch *batch, size_t first, size_t count,
                             cld_entry *entries, char *items) {
    clade_buffer *const *buffers = world->storage.buffers;
    for (size_t i = 0; i < count; i++) {
        entries[i] = (cld_entry){.slot = cld_index_in(batch->ids, first + i)};
        if (batch->pack)
            batch->pack(batch->source, first + i, items + i * batch->item_size);
    }
    if (batch->pool)
        link_repeats(batch->pool, entries, (uint32_t)count);
    CLADE_TRY(clade_buffer_write(buffers[CLD_ENTRIES], 0, entries, count * sizeof *entries));
    if (batch->pack)
        CLADE_TRY(clade_buffer_write(buffers[CLD_TRANSFERS], 0, items, count * batch->item_size));
    world->params.phase = batch->phase;
    CLADE_TRY(cld_run_alone(world, batch->kernel, count));
    return batch->results ? clade_buffer_read(buffers[CLD_TRANSFERS], 0,
                                              (char *)batch->results + first * batch->item_size,
                                              count * batch->item_size)
                          : CLADE_OK;
}

clade_status cld_run_batch(clade_world *world, cld_batch batch) {
    if (batch.count == 0)
        return CLADE_OK;
    size_t most = batch.results ? READ_PART_SIZE : batch.can_run_again ? PACKED_PART_SIZE : SIZE_MAX;
    size_t room = batch.count < most ? batch.count : most;
    CLADE_TRY(cld_reserve(world, CLD_PER_TRANSFER, room));
    cld_entry *entries = malloc(room * sizeof *entries);
    char *items = malloc(batch.pack ? room * batch.item_size : 1);
    clade_status status = entries && items ? CLADE_OK : CLD_OUT_OF_MEMORY();
    for (size_t first = 0; first < batch.count && status == CLADE_OK; first += room)
        status = run_part(world, &batch, first, batch.count - first < room ? batch.count - first : room,
                          entries, items);
    free(entries);
    free(items);
    return status;
}
