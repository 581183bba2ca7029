/* shower: shapes and chains fall on a model, and ray queries draw them. */
#include "../common/frames.h"
#include "../common/options.h"
#include "camera.h"
#include "scene.h"

#include <stdio.h>
#include <stdlib.h>

static const char usage[] = "usage: shower [options] [MODEL]\n"
                            "Drops shapes and chains on a model, or on a knot if none is given.\n"
                            "  --cells N     shapes along each side of the block that falls (6)\n";

typedef struct shower {
    options chosen;
    model shape;
    clade_device *device;
    clade_world *world;
} shower;

static clade_status run(shower *self) {
    const options *chosen = &self->chosen;
    CLADE_TRY(load_model(chosen->model, MODEL_METRES, &self->shape));
    CLADE_TRY(make_folder(chosen->output));
    CLADE_TRY(clade_device_create(nullptr, &self->device));
    CLADE_TRY(clade_world_create(self->device, nullptr, &self->world));
    CLADE_TRY(build_scene(self->world, &self->shape, chosen->cells));
    for (int frame = 0; frame < chosen->frames; frame++) {
        for (int step = 0; frame > 0 && step < chosen->steps; step++)
            CLADE_TRY(clade_world_step(self->world, 1.0f / 60));
        frame_path path = path_of_frame(chosen->output, frame);
        CLADE_TRY(photograph(self->world, chosen->width, path.text));
        printf("%s: %zu contacts\n", path.text, clade_world_get_stats(self->world).contacts);
    }
    return CLADE_OK;
}

int main(int argc, char **argv) {
    shower self = {};
    clade_status status = parse_options(argc, argv, 6, 100, &self.chosen);
    if (status == CLADE_OK && self.chosen.wants_help)
        printf("%s%s", usage, frame_usage);
    else if (status == CLADE_OK)
        status = run(&self);
    if (status != CLADE_OK)
        fprintf(stderr, "shower: %s\n", clade_last_error());
    clade_world_release(self.world);
    clade_device_release(self.device);
    free(self.shape.corners);
    return status != CLADE_OK;
}
