/* The built-in kernels of a device and the modules that it keeps, each variant compiled on first use. */
#ifndef CLADE_RUNTIME_KERNEL_CACHE_H
#define CLADE_RUNTIME_KERNEL_CACHE_H

#include <clade/runtime.h>

typedef struct cld_kernel {
    const char *source; /* embedded, so its address identifies it */
    const char *entry;  /* has a reqd_work_group_size */
    size_t inline_size;
} cld_kernel;

/* The pipeline for `kernel` behind the lines of `preamble`. The device owns it. The caller
 * holds the device's lock. */
clade_status cld_kernel_cache_get(clade_device *device, const cld_kernel *kernel, const char *preamble,
                                  clade_pipeline **pipeline);

/* The same for a whole module. */
clade_status cld_kernel_cache_module(clade_device *device, const char *label, const char *preamble,
                                     const char *source, bool is_embedded, clade_module **module);

void cld_kernel_cache_clear(clade_device *device);

#endif
