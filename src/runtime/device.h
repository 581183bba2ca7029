/* A device: its context, and what it keeps between calls for the primitives. */
#ifndef CLADE_RUNTIME_DEVICE_H
#define CLADE_RUNTIME_DEVICE_H

#include "runtime/object.h"
#include "runtime/recorder.h"
#include "runtime/tuning.h"

enum {
    CLD_SCRATCH_SLOTS = 12,
    CLD_ZEROS_SIZE = 64 << 10,
};

struct clade_device {
    cld_object object;
    cld_tuning tuning;
    clade_recorder immediate;
    struct cld_cached_module *modules;
    clade_buffer *scratch[CLD_SCRATCH_SLOTS];
    clade_buffer *faults, *zeros; /* made on first use */
    clade_buffer
        *null_buffer; /* for unused parameters, since each real buffer adds to the cost of a launch */
};

void cld_device_lock(clade_device *device);
void cld_device_unlock(clade_device *device);

/* A buffer of at least `size` bytes with any contents; the caller releases it. All callers share a slot's
 * buffer, which is safe because submissions run whole and in order. */
clade_status cld_device_scratch(clade_device *device, size_t slot, size_t size, clade_buffer **buffer);

/* The bytes that a slot takes when it grows to hold `size`. */
size_t cld_scratch_allocation(size_t size);

/* The device owns these: its fault word, and CLD_ZEROS_SIZE bytes that every launch leaves as it found them.
 */
clade_status cld_device_faults(clade_device *device, clade_buffer **faults);
clade_status cld_device_zeros(clade_device *device, clade_buffer **zeros);

#endif
