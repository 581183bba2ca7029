/* crumble: a model becomes boxes, the boxes collapse, and the device draws it. */
#include "../common/frames.h"
#include "../common/options.h"
#include "renderer.h"
#include "shared.h"
#include "voxels.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char usage[] = "usage: crumble [options] [MODEL]\n"
                            "Turns a model, or a knot if none is given, into boxes and lets them fall.\n"
                            "  --cells N     boxes along the model's longest side (48)\n";

static const float cell_size = 0.25f, half_extent = 0.112f, drop_height = 0.5f; /* metres */

typedef struct crumble {
    options chosen;
    clade_device *device;
    model shape;
    voxels cells;
    clade_world *world;
    renderer pictures;
    timeline times;
} crumble;

static clade_vec3 corner_of(uint32_t key) {
    uint32_t x = key % MAX_CELLS, z = key / MAX_CELLS % MAX_CELLS, y = key / MAX_CELLS / MAX_CELLS;
    return (clade_vec3){(float)x * cell_size, (float)y * cell_size, (float)z * cell_size};
}

/* From -1 to 1, and the same in every run. */
static float jitter(uint32_t *state) {
    *state = *state * 1664525 + 1013904223;
    return (float)(*state >> 8) * 0x1p-23f - 1;
}

static clade_status build_world(crumble *self, clade_vec3 *extent) {
    clade_world_desc settings = clade_world_defaults();
    settings.timestamps = true;
    CLADE_TRY(clade_world_create(self->device, &settings, &self->world));
    clade_vec3 far = {};
    for (uint32_t i = 0; i < self->cells.count; i++) {
        clade_vec3 at = corner_of(self->cells.keys[i]);
        far = (clade_vec3){fmaxf(far.x, at.x), fmaxf(far.y, at.y), fmaxf(far.z, at.z)};
    }
    *extent = (clade_vec3){far.x + cell_size, far.y + cell_size + drop_height, far.z + cell_size};

    clade_body_desc body = clade_body_defaults();
    body.shape = clade_box(half_extent, half_extent, half_extent);
    for (uint32_t i = 0, state = 1; i < self->cells.count; i++) {
        clade_vec3 at = corner_of(self->cells.keys[i]);
        body.position = (clade_vec3){at.x - far.x / 2, at.y + drop_height, at.z - far.z / 2};
        /* Without a nudge, the boxes would land in perfect columns and stand. */
        body.linear_velocity.x = 0.2f * jitter(&state);
        body.linear_velocity.z = 0.2f * jitter(&state);
        CLADE_TRY(clade_world_add_bodies(self->world, &body, 1, nullptr));
    }
    clade_body_desc ground = clade_body_defaults();
    ground.type = CLADE_BODY_STATIC;
    ground.shape = clade_plane();
    return clade_world_add_bodies(self->world, &ground, 1, nullptr);
}

static clade_status film(crumble *self) {
    const options *chosen = &self->chosen;
    for (int frame = 0; frame < chosen->frames; frame++) {
        for (int step = 0; frame > 0 && step < chosen->steps; step++) {
            CLADE_TRY(clade_world_step(self->world, 1.0f / 60));
            CLADE_TRY(add_physics_times(&self->times, self->world));
        }
        frame_path path = path_of_frame(chosen->output, frame);
        CLADE_TRY(write_frame(&self->pictures, path.text, &self->times));
        bool is_overwritten = isatty(STDOUT_FILENO) && frame + 1 < chosen->frames;
        printf("frame %d of %d, %.2f s, %8zu contacts: %s%c", frame + 1, chosen->frames,
               frame * chosen->steps / 60.0, clade_world_get_stats(self->world).contacts, path.text,
               is_overwritten ? '\r' : '\n');
        fflush(stdout);
    }
    return CLADE_OK;
}

static clade_status run(crumble *self) {
    const options *chosen = &self->chosen;
    double start = wall_seconds();
    /* A little short of the last cell's far side, so that no point falls into one more. */
    CLADE_TRY(load_model(chosen->model, (float)chosen->cells - 0.01f, &self->shape));
    add_time(&self->times, "reading the model", wall_seconds() - start);
    CLADE_TRY(clade_device_create(nullptr, &self->device));
    CLADE_TRY(make_folder(chosen->output));
    printf("Device: %s\n", clade_device_get_info(self->device)->name);
    fflush(stdout);

    CLADE_TRY(voxelize(self->device, &self->shape, &self->times, &self->cells));
    printf("%s: %zu triangles, %u boxes\n", chosen->model ? chosen->model : "knot",
           self->shape.triangle_count, self->cells.count);
    shot framing = {.width = chosen->width, .half_extent = half_extent, .box_count = self->cells.count};
    CLADE_TRY(build_world(self, &framing.extent));
    CLADE_TRY(create_renderer(self->device, self->world, &framing, &self->pictures));
    CLADE_TRY(film(self));
    print_timeline(&self->times, wall_seconds() - start);
    return CLADE_OK;
}

int main(int argc, char **argv) {
    crumble self = {};
    clade_status status = parse_options(argc, argv, 48, MAX_CELLS, &self.chosen);
    if (status == CLADE_OK && self.chosen.wants_help)
        printf("%s%s", usage, frame_usage);
    else if (status == CLADE_OK)
        status = run(&self);
    if (status != CLADE_OK)
        fprintf(stderr, "crumble: %s\n", clade_last_error());
    release_renderer(&self.pictures);
    clade_world_release(self.world);
    clade_device_release(self.device);
    free(self.cells.keys);
    free(self.shape.corners);
    return status != CLADE_OK;
}
