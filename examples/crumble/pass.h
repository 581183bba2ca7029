/* Records one of the example's own kernels, with one work-item for each of `count` items. */
#ifndef CRUMBLE_PASS_H
#define CRUMBLE_PASS_H

#include <clade/clade.h>

enum {
    MAX_PASS_INPUTS = 4
};

/* The kernel's parameters are the inputs, the output and the constants. */
typedef struct pass {
    clade_module *module;
    const char *entry;
    clade_buffer *inputs[MAX_PASS_INPUTS];
    clade_buffer *output;
    const void *constants;
    size_t constants_size;
    size_t count;
} pass;

clade_status record_pass(clade_device *device, clade_recorder *recorder, const pass *work);

#endif
