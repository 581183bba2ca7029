/* Device memory. */
#ifndef CLADE_RUNTIME_BUFFER_H
#define CLADE_RUNTIME_BUFFER_H

#include "runtime/object.h"

struct clade_buffer {
    cld_object object;
    cl_mem memory;
    size_t size;
    size_t counted_size; /* towards the device's memory */
    uint32_t usage;
    bool is_read_only; /* for kernels */

    /* An adopted sub-buffer lies in another memory object; any other buffer is its own root. */
    cl_mem root;
    size_t origin;

    /* The context's mutex guards these. */
    atomic_bool is_mapped;
    void *mapped;
    cl_event mapping;
};

typedef struct cld_range {
    clade_buffer *buffer;
    size_t offset, size;
} cld_range;

/* As clade_buffer_create, for clade's own use: no preset limits the size. */
clade_status cld_buffer_create(clade_device *device, const clade_buffer_desc *desc, clade_buffer **buffer);

/* A buffer that is the host's memory itself, on a device that shares it. */
clade_status cld_buffer_share(cld_context *context, const char *label, void *host, size_t size,
                              bool is_read_only, clade_buffer **buffer);

/* A buffer that owns `memory`, or NULL with the message set and `memory` released. Kernels get a buffer
 * without memory as a null pointer. */
clade_buffer *cld_buffer_around(cld_context *context, const char *label, cl_mem memory, size_t size);

/* Fails unless `range`, which `user` takes as its `role`, lies in a buffer of `context` that has one of the
 * flags of `usage`. */
clade_status cld_check_range(cld_range range, const cld_context *context, uint32_t usage, const char *user,
                             const char *role);

/* Under a preset, fails unless the range is whole words. */
clade_status cld_check_words(cld_range range, const char *user, const char *role);

/* Both take NULL. */
clade_status cld_check_unmapped(const clade_buffer *buffer);
clade_status cld_check_writable(const clade_buffer *buffer);

bool cld_ranges_overlap(cld_range a, cld_range b);

#endif
