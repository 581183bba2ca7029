/* Pictures of the boxes, drawn on the device from the world's own poses. */
#ifndef CRUMBLE_RENDERER_H
#define CRUMBLE_RENDERER_H

#include "timeline.h"

typedef struct renderer {
    clade_recorder *recorder;
    clade_buffer *pixels;
    unsigned char *image;
    int width, height;
} renderer;

typedef struct shot {
    int width;
    clade_vec3 extent; /* of the model, which stands around the y axis */
    float half_extent;
    uint32_t box_count;
} shot;

/* Records the drawing once, for every frame to replay. Release the renderer after a failure too. */
clade_status create_renderer(clade_device *device, clade_world *world, const shot *framing, renderer *self);
clade_status write_frame(renderer *self, const char *path, timeline *times);
void release_renderer(renderer *self);

#endif
