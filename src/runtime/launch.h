/* A dispatch with all its arguments worked out. */
#ifndef CLADE_RUNTIME_LAUNCH_H
#define CLADE_RUNTIME_LAUNCH_H

#include "runtime/buffer.h"

typedef struct cld_launch_desc {
    clade_pipeline *pipeline;
    const cld_range *ranges; /* for each binding of the layout */
    const void *inline_data;
    size_t inline_size;
    uint32_t counts[3];
    cld_range indirect; /* holds the counts instead, if it has a buffer */
} cld_launch_desc;

typedef struct cld_launch cld_launch;

/* Checks all but the ranges. The launch is an object that keeps its pipeline and buffers alive. */
clade_status cld_launch_create(clade_device *device, const cld_launch_desc *desc, cld_launch **launch);

clade_status cld_launch_check_unmapped(const cld_launch *launch);

/* The caller holds the context's mutex. */
clade_status cld_launch_enqueue(const cld_launch *launch, const char *label);

#endif
