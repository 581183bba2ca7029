/* The device's fault word, from the host. */
#ifndef CLADE_PRIMITIVES_FAULTS_H
#define CLADE_PRIMITIVES_FAULTS_H

#include <clade/runtime.h>

/* Leaves a CLD_FAULT_ for clade_check_faults, as a kernel would. The caller holds the device's lock. */
clade_status cld_report_fault(clade_device *device, uint32_t fault);

#endif
