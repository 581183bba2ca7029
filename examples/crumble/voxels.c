#include "voxels.h"

#include "pass.h"

#include <inttypes.h>
#include <stdlib.h>

extern const char source_voxelize[];

enum {
    CORNERS,
    ENDS,
    KEYS,
    STEPS,
    MASK,
    COUNT,
    BUFFERS
};

typedef struct voxelizer {
    clade_device *device;
    clade_module *module;
    clade_recorder *recorder;
    clade_buffer *buffers[BUFFERS];
    uint32_t triangle_count, sample_count;
} voxelizer;

static clade_status make_buffer(voxelizer *self, int which, size_t size, const void *data) {
    return clade_buffer_create(self->device, &(clade_buffer_desc){"voxelizer", size, .data = data},
                               &self->buffers[which]);
}

static clade_status count_samples(voxelizer *self, const model *shape) {
    clade_recorder *now = clade_immediate(self->device);
    size_t count = shape->triangle_count;
    uint64_t total;
    CLADE_TRY(make_buffer(self, CORNERS, 3 * count * sizeof *shape->corners, shape->corners));
    CLADE_TRY(make_buffer(self, ENDS, count * sizeof total, nullptr));
    self->triangle_count = (uint32_t)count;
    CLADE_TRY(record_pass(self->device, now,
                          &(pass){self->module,
                                  "count_samples",
                                  {self->buffers[CORNERS]},
                                  self->buffers[ENDS],
                                  &self->triangle_count,
                                  sizeof(uint32_t),
                                  count}));
    clade_array ends = clade_device_array(CLADE_U64, self->buffers[ENDS], 0, count);
    CLADE_TRY(clade_scan(now, &(clade_scan_desc){.input = ends, .output = ends, .inclusive = true}));
    CLADE_TRY(clade_buffer_read(self->buffers[ENDS], (count - 1) * sizeof total, &total, sizeof total));
    if (total > CLADE_MAX_COUNT ||
        total * sizeof(uint32_t) > clade_device_get_info(self->device)->max_buffer_size)
        return CLADE_FAIL(CLADE_ERROR_LIMIT,
                          "the surface takes %" PRIu64 " samples, too many for the device; lower --cells",
                          total);
    self->sample_count = (uint32_t)total;
    return CLADE_OK;
}

static clade_array samples_in(const voxelizer *self, int which) {
    return clade_device_array(CLADE_U32, self->buffers[which], 0, self->sample_count);
}

/* Leaves the distinct keys in STEPS, which the mask has done with. */
static clade_status record_distinct_keys(const voxelizer *self) {
    clade_recorder *list = self->recorder;
    clade_buffer *const *buffers = self->buffers;
    CLADE_TRY(clade_timestamp(list, "start"));
    CLADE_TRY(record_pass(self->device, list,
                          &(pass){self->module,
                                  "write_keys",
                                  {buffers[CORNERS], buffers[ENDS]},
                                  buffers[KEYS],
                                  &self->triangle_count,
                                  sizeof(uint32_t),
                                  self->sample_count}));
    CLADE_TRY(clade_timestamp(list, "voxel keys"));
    CLADE_TRY(clade_sort(list, &(clade_sort_desc){.keys = samples_in(self, KEYS)}));
    CLADE_TRY(clade_timestamp(list, "sort"));
    CLADE_TRY(record_pass(self->device, list,
                          &(pass){self->module,
                                  "subtract_neighbours",
                                  {buffers[KEYS]},
                                  buffers[STEPS],
                                  &self->sample_count,
                                  sizeof(uint32_t),
                                  self->sample_count}));
    CLADE_TRY(
        clade_mask(list, &(clade_mask_desc){.input = samples_in(self, STEPS),
                                            .mask = samples_in(self, MASK),
                                            .where = {.comparison = CLADE_NOT_EQUAL, .operand.u32 = 0}}));
    CLADE_TRY(clade_timestamp(list, "mask"));
    CLADE_TRY(clade_compact(
        list, &(clade_select_desc){.input = samples_in(self, KEYS),
                                   .mask = samples_in(self, MASK),
                                   .output = samples_in(self, STEPS),
                                   .count = clade_device_array(CLADE_U32, buffers[COUNT], 0, 1)}));
    return clade_timestamp(list, "compaction");
}

static clade_status run(voxelizer *self, const model *shape, timeline *times, voxels *cells) {
    CLADE_TRY(clade_module_create(
        self->device, &(clade_module_desc){.label = "voxelize", .source = source_voxelize}, &self->module));
    CLADE_TRY(clade_recorder_create(self->device, &self->recorder));
    CLADE_TRY(count_samples(self, shape));
    for (int which = KEYS; which < BUFFERS; which++)
        CLADE_TRY(
            make_buffer(self, which, (which == COUNT ? 1 : self->sample_count) * sizeof(uint32_t), nullptr));
    CLADE_TRY(record_distinct_keys(self));
    CLADE_TRY(clade_submit(self->recorder));
    CLADE_TRY(add_device_times(times, self->recorder));
    CLADE_TRY(clade_buffer_read(self->buffers[COUNT], 0, &cells->count, sizeof cells->count));
    cells->keys = malloc(cells->count * sizeof *cells->keys);
    if (!cells->keys)
        return CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "the cells do not fit in memory");
    return clade_buffer_read(self->buffers[STEPS], 0, cells->keys, cells->count * sizeof *cells->keys);
}

clade_status voxelize(clade_device *device, const model *shape, timeline *times, voxels *cells) {
    voxelizer self = {.device = device};
    clade_status status = run(&self, shape, times, cells);
    for (int which = 0; which < BUFFERS; which++)
        clade_buffer_release(self.buffers[which]);
    clade_recorder_release(self.recorder);
    clade_module_release(self.module);
    return status;
}
