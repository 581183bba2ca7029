/* Counts calls into OpenCL, by standing between clade and the loader. */
#ifndef CLADE_SUPPORT_DRIVER_CALLS_H
#define CLADE_SUPPORT_DRIVER_CALLS_H

#include <stddef.h>

typedef struct driver_calls {
    size_t allocations, compilations, sources, reads, writes;
} driver_calls;

/* Those since the last time. */
driver_calls take_driver_calls();

/* Each platform then lists its first device twice, as a discrete and as an integrated GPU. */
extern bool pretends_two_gpus;

#endif
