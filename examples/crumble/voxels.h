/* The cells of a unit grid that a model's surface passes through. */
#ifndef CRUMBLE_VOXELS_H
#define CRUMBLE_VOXELS_H

#include "../common/model.h"
#include "timeline.h"

typedef struct voxels {
    uint32_t *keys; /* ascending; the caller frees them, after a failure too */
    uint32_t count;
} voxels;

clade_status voxelize(clade_device *device, const model *shape, timeline *times, voxels *cells);

#endif
