/* The limits that a device enforces. */
#ifndef CLADE_RUNTIME_LIMITS_H
#define CLADE_RUNTIME_LIMITS_H

#include <clade/runtime.h>

typedef struct cld_limits {
    clade_device_info ordinary, annotated; /* by the kind of kernel */
} cld_limits;

cld_limits cld_limits_for(const clade_device_info *hardware, clade_limits preset);

#endif
