/* Carries chunks of host memory through the device's sort. It has two trays: while the device's queue sorts
 * one, a second queue empties and refills the other. */
#ifndef CLADE_PRIMITIVES_SORT_CHUNKS_CONVEYOR_H
#define CLADE_PRIMITIVES_SORT_CHUNKS_CONVEYOR_H

#include "primitives/sort/chunks/host_items.h"
#include "runtime/transfer.h"

#include <clade/primitives.h>

typedef struct cld_chunk {
    cld_host_items input, output;
    size_t skipped;          /* sorted items before those that the output takes */
    const uint32_t *offsets; /* optional: of segments */
    size_t offset_count;
} cld_chunk;

typedef struct cld_tray {
    clade_buffer *columns[CLD_COLUMNS], *offsets;
    cld_chunk chunk; /* its output is empty once it is delivered */
} cld_tray;

typedef struct cld_conveyor {
    clade_device *device;
    clade_sort_desc desc; /* of a full tray, whose arrays have no memory */
    cl_command_queue transfers;
    cld_tray trays[2];
    size_t turn;
} cld_conveyor;

/* The most items, up to `wanted`, that a chunk of this sort can have in the memory that is free. It is 0 if
 * that is too few to work with. */
size_t cld_conveyor_capacity(clade_device *device, const clade_sort_desc *desc, size_t wanted);

/* The caller holds the device's lock, and closes the conveyor after a failure too. */
clade_status cld_conveyor_open(clade_device *device, const clade_sort_desc *desc, size_t capacity,
                               cld_conveyor *conveyor);
void cld_conveyor_close(cld_conveyor *conveyor);

/* Is done with the chunk's input and offsets on return. The output is written two chunks later, or by the
 * drain. */
clade_status cld_conveyor_feed(cld_conveyor *conveyor, cld_chunk chunk);
clade_status cld_conveyor_drain(cld_conveyor *conveyor);

#endif
