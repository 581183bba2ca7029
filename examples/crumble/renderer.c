#include "renderer.h"

#include "../common/frames.h"
#include "pass.h"
#include "shared.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

extern const char source_draw[];

enum {
    DEPTHS,
    OWNERS,
    SUN_DEPTHS,
    LAYERS
};

/* Looks down by `pitch` at a point on the y axis, and sees `span` metres from top to bottom. */
static view view_of(float yaw, float pitch, float target_height, float span, int width, int height) {
    view eye = {
        .right = {cosf(yaw), 0, -sinf(yaw)},
        .down = {sinf(yaw) * sinf(pitch), -cosf(pitch), cosf(yaw) * sinf(pitch)},
        .forward = {-sinf(yaw) * cosf(pitch), -sinf(pitch), -cosf(yaw) * cosf(pitch)},
        .sample_size = span / (float)height,
        .width = width,
        .height = height,
    };
    for (int i = 0; i < 3; i++)
        eye.corner[i] = (i == 1 ? target_height : 0) - 4 * span * eye.forward[i] -
                        (eye.right[i] * (float)width + eye.down[i] * (float)height) * eye.sample_size / 2;
    return eye;
}

static scenery scenery_of(const renderer *self, const shot *framing) {
    float tall = framing->extent.y, wide = hypotf(framing->extent.x, framing->extent.z);
    float span = fmaxf(1.1f * tall + 0.45f * wide, 0.85f * wide);
    return (scenery){
        .camera = view_of(0.5f, 0.45f, 0.36f * tall, span, SUPERSAMPLING * self->width,
                          SUPERSAMPLING * self->height),
        .sun = view_of(-0.7f, 0.9f, 0.2f * tall, 2.2f * span, 2 * self->width, 2 * self->width),
        .half_extent = framing->half_extent,
        .box_count = framing->box_count,
    };
}

static clade_status record_drawing(renderer *self, clade_device *device, clade_module *module,
                                   clade_buffer *poses, scenery scene, clade_buffer **layers) {
    clade_recorder *list = self->recorder;
    CLADE_TRY(clade_timestamp(list, "start"));
    for (int i = 0; i < LAYERS; i++) {
        view eye = i == SUN_DEPTHS ? scene.sun : scene.camera;
        size_t size = (size_t)eye.width * (size_t)eye.height * sizeof(uint32_t);
        CLADE_TRY(
            clade_buffer_create(device, &(clade_buffer_desc){.label = "layer", .size = size}, &layers[i]));
        CLADE_TRY(clade_fill(list, layers[i], 0, size, UINT32_MAX));
        scene.is_from_sun = i == SUN_DEPTHS;
        CLADE_TRY(record_pass(device, list,
                              &(pass){module,
                                      i == OWNERS ? "find_owners" : "find_depths",
                                      {poses, i == OWNERS ? layers[DEPTHS] : nullptr},
                                      layers[i],
                                      &scene,
                                      sizeof scene,
                                      scene.box_count}));
    }
    CLADE_TRY(record_pass(device, list,
                          &(pass){module,
                                  "shade",
                                  {poses, layers[DEPTHS], layers[OWNERS], layers[SUN_DEPTHS]},
                                  self->pixels,
                                  &scene,
                                  sizeof scene,
                                  (size_t)self->width * (size_t)self->height}));
    return clade_timestamp(list, "drawing");
}

clade_status create_renderer(clade_device *device, clade_world *world, const shot *framing, renderer *self) {
    self->width = framing->width;
    self->height = framing->width * 9 / 16;
    size_t size = 3 * (size_t)self->width * (size_t)self->height;
    self->image = malloc(size);
    if (!self->image)
        return CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "the picture does not fit in memory");
    clade_buffer *poses, *layers[LAYERS] = {};
    clade_module *module;
    clade_body_arrays bodies;
    CLADE_TRY(clade_world_get_body_arrays(world, &bodies));
    poses = bodies.poses;
    CLADE_TRY(clade_recorder_create(device, &self->recorder));
    CLADE_TRY(
        clade_buffer_create(device, &(clade_buffer_desc){.label = "pixels", .size = size}, &self->pixels));
    CLADE_TRY(
        clade_module_create(device, &(clade_module_desc){.label = "draw", .source = source_draw}, &module));
    clade_status status = record_drawing(self, device, module, poses, scenery_of(self, framing), layers);
    clade_module_release(module);
    for (int i = 0; i < LAYERS; i++)
        clade_buffer_release(layers[i]);
    return status;
}

clade_status write_frame(renderer *self, const char *path, timeline *times) {
    CLADE_TRY(clade_submit(self->recorder));
    CLADE_TRY(clade_buffer_read(self->pixels, 0, self->image, clade_buffer_size(self->pixels)));
    CLADE_TRY(add_device_times(times, self->recorder));
    double start = wall_seconds();
    CLADE_TRY(write_png(path, self->image, self->width, self->height));
    add_time(times, "writing PNG", wall_seconds() - start);
    return CLADE_OK;
}

void release_renderer(renderer *self) {
    clade_recorder_release(self->recorder);
    clade_buffer_release(self->pixels);
    free(self->image);
}
