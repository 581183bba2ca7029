/* Each frame, one replayed list culls a million particles, sorts the visible ones from far to near and adds
 * up their depths. The number of visible ones stays on the device; only the printing reads anything back. */
#include <clade/clade.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    PARTICLES = 1000000,
    FRAMES = 3
};
enum {
    DEPTHS,
    IDS,
    MASK,
    VISIBLE_DEPTHS,
    VISIBLE_IDS,
    VISIBLE_COUNT,
    DEPTH_SUM,
    BUFFERS
};

static clade_status record(clade_recorder *list, clade_buffer *const *buffers) {
    clade_array depths = clade_device_array(CLADE_F32, buffers[DEPTHS], 0, PARTICLES);
    clade_array mask = clade_device_array(CLADE_U32, buffers[MASK], 0, PARTICLES);
    clade_array kept = clade_device_array(CLADE_F32, buffers[VISIBLE_DEPTHS], 0, PARTICLES);
    clade_array kept_ids = clade_device_array(CLADE_U32, buffers[VISIBLE_IDS], 0, PARTICLES);
    clade_array visible = clade_with_live_count(kept, buffers[VISIBLE_COUNT], 0);

    clade_predicate is_in_view = {.comparison = CLADE_BETWEEN, .operand.f32 = 1, .upper.f32 = 100};
    CLADE_TRY(clade_mask(list, &(clade_mask_desc){.input = depths, .mask = mask, .where = is_in_view}));
    CLADE_TRY(clade_compact(
        list, &(clade_select_desc){.input = depths,
                                   .output = kept,
                                   .count = clade_device_array(CLADE_U32, buffers[VISIBLE_COUNT], 0, 1),
                                   .values = clade_device_array(CLADE_U32, buffers[IDS], 0, PARTICLES),
                                   .output_values = kept_ids,
                                   .mask = mask}));
    CLADE_TRY(clade_sort(list, &(clade_sort_desc){.keys = visible, .values = kept_ids, .descending = true}));
    return clade_reduce(
        list, &(clade_reduce_desc){.input = visible,
                                   .output = clade_device_array(CLADE_F32, buffers[DEPTH_SUM], 0, 1)});
}

/* The particles lie in a shuffled row of 1000 metres, and the camera backs away from it. */
static clade_status draw_frame(clade_recorder *list, clade_buffer *const *buffers, uint32_t frame) {
    static float depths[PARTICLES];
    for (uint32_t id = 0; id < PARTICLES; id++)
        depths[id] = (float)(id * 7 % 1000 + 25 * frame);
    CLADE_TRY(clade_buffer_write(buffers[DEPTHS], 0, depths, sizeof depths));
    CLADE_TRY(clade_submit(list));

    uint32_t count, farthest;
    float sum;
    CLADE_TRY(clade_buffer_read(buffers[VISIBLE_COUNT], 0, &count, sizeof count));
    CLADE_TRY(clade_buffer_read(buffers[VISIBLE_IDS], 0, &farthest, sizeof farthest));
    CLADE_TRY(clade_buffer_read(buffers[DEPTH_SUM], 0, &sum, sizeof sum));
    printf("frame %u: %u visible, mean depth %.1f, particle %u first\n", frame, count, sum / (float)count,
           farthest);
    return CLADE_OK;
}

static clade_status run(clade_device **device, clade_recorder **list, clade_buffer **buffers) {
    static uint32_t ids[PARTICLES];
    for (uint32_t id = 0; id < PARTICLES; id++)
        ids[id] = id;
    CLADE_TRY(clade_device_create(nullptr, device));
    for (int i = 0; i < BUFFERS; i++) {
        clade_buffer_desc desc = {.size = i < VISIBLE_COUNT ? sizeof ids : sizeof *ids,
                                  .data = i == IDS ? ids : nullptr};
        CLADE_TRY(clade_buffer_create(*device, &desc, &buffers[i]));
    }
    CLADE_TRY(clade_recorder_create(*device, list));
    CLADE_TRY(record(*list, buffers));
    for (uint32_t frame = 0; frame < FRAMES; frame++)
        CLADE_TRY(draw_frame(*list, buffers, frame));
    return CLADE_OK;
}

int main() {
    clade_device *device = nullptr;
    clade_recorder *list = nullptr;
    clade_buffer *buffers[BUFFERS] = {nullptr};
    clade_status status = run(&device, &list, buffers);
    if (status != CLADE_OK)
        fprintf(stderr, "cull: %s\n", clade_last_error());
    clade_recorder_release(list);
    for (int i = 0; i < BUFFERS; i++)
        clade_buffer_release(buffers[i]);
    clade_device_release(device);
    return status == CLADE_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
