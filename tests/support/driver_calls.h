/* Counts calls into OpenCL, by standing between clade and the loader. */
#ifndef CLADE_SUPPORT_DRIVER_CALLS_H
#define CLADE_SUPPORT_DRIVER_CALLS_H

#include <stddef.h>

typedef struct driver_calls {
    size_t allocations, compilations, reads;
} driver_calls;

/* Those since the last time. */
driver_calls take_driver_calls(void);

#endif
