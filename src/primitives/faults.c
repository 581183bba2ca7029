#include "primitives/faults.h"

#include "primitives/params.h"
#include "runtime/device.h"
#include "runtime/error.h"

#include <clade/primitives.h>

clade_status cld_report_fault(clade_device *device, uint32_t fault) {
    clade_buffer *buffer;
    uint32_t faults;
    CLADE_TRY(cld_device_faults(device, &buffer));
    CLADE_TRY(clade_buffer_read(buffer, 0, &faults, sizeof faults));
    return clade_fill(clade_immediate(device), buffer, 0, sizeof faults, faults | fault);
}

static clade_status take_faults(clade_device *device, uint32_t *faults) {
    if (!device->faults)
        return clade_device_wait(device);
    CLADE_TRY(clade_buffer_read(device->faults, 0, faults, sizeof *faults));
    return *faults ? clade_fill(clade_immediate(device), device->faults, 0, sizeof *faults, 0) : CLADE_OK;
}

clade_status clade_check_faults(clade_device *device) {
    CLD_REQUIRE(device);
    uint32_t faults = 0;
    cld_device_lock(device);
    clade_status status = take_faults(device, &faults);
    cld_device_unlock(device);
    if (status != CLADE_OK || faults == 0)
        return status;
    return CLD_INVALID("%s:%s%s%s%s", __func__,
                       faults & CLD_FAULT_LIVE_COUNT
                           ? " A live count was above its array's count, so elements were left out."
                           : "",
                       faults & CLD_FAULT_INDEX ? " An index of a gather or scatter was out of range." : "",
                       faults & CLD_FAULT_SEGMENTS
                           ? " A segment offset was below the one before it, so nothing was sorted."
                           : "",
                       faults & CLD_FAULT_WORKGROUPS
                           ? " An indirect dispatch had more work-groups than the limits, so it ran none."
                           : "");
}
