/* Checks clade's results on a device, and prints what a bug report needs. */
#ifndef CLADE_BENCH_SELF_CHECK_H
#define CLADE_BENCH_SELF_CHECK_H

#include "options.h"

/* Goes on after a check that fails, and fails at the end. */
clade_status bench_self_check(clade_device *device, const bench_options *options);

#endif
