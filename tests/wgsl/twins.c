/* clade's side of each comparison with WGSL. Each function gives NULL, or the message of its failure. */
#include <clade/physics.h>
#include <stdlib.h>
#include <string.h>

CLADE_API const char *twin_run(const char *source, const char *entry, void **arrays, const size_t *sizes,
                               size_t count, uint32_t groups);
CLADE_API const char *twin_mask(const uint32_t *words, size_t count, int field, int comparison,
                                uint32_t operand, uint32_t upper, uint32_t *mask);
CLADE_API const char *twin_merge_sort(uint64_t *keys, size_t count);
CLADE_API const char *twin_integrate(float (*bodies)[13], size_t count, int steps);

static clade_device *device;

static clade_status open_device() {
    return device ? CLADE_OK
                  : clade_device_create(&(clade_device_desc){.limits = CLADE_LIMITS_DEFAULT}, &device);
}

static const char *message_of(clade_status status) {
    return status == CLADE_OK ? nullptr : clade_last_error();
}

const char *twin_run(const char *source, const char *entry, void **arrays, const size_t *sizes, size_t count,
                     uint32_t groups) {
    clade_module *module = nullptr;
    clade_buffer *buffers[CLADE_MAX_BINDINGS] = {};
    clade_status status = open_device();
    if (status == CLADE_OK)
        status = clade_module_create(device, &(clade_module_desc){.source = source}, &module);
    for (size_t i = 0; i < count && status == CLADE_OK; i++)
        status = clade_buffer_create(device, &(clade_buffer_desc){.size = sizes[i], .data = arrays[i]},
                                     &buffers[i]);
    if (status == CLADE_OK)
        status = clade_run(
            clade_immediate(device),
            &(clade_run_desc){module, entry, buffers, .binding_count = count, .workgroups = {groups}});
    for (size_t i = 0; i < count; i++) {
        status = status == CLADE_OK ? clade_buffer_read(buffers[i], 0, arrays[i], sizes[i]) : status;
        clade_buffer_release(buffers[i]);
    }
    clade_module_release(module);
    return message_of(status);
}

/* `field` is 0 for words, and 1 or 2 for the keys or values of records. */
const char *twin_mask(const uint32_t *words, size_t count, int field, int comparison, uint32_t operand,
                      uint32_t upper, uint32_t *mask) {
    clade_mask_desc desc = {
        clade_with_value_field(clade_host_array(CLADE_U32, words, count), field ? CLADE_U32 : CLADE_NONE),
        clade_host_array(CLADE_U32, mask, count),
        .where = {field == 2 ? CLADE_FIELD_VALUE : CLADE_FIELD_KEY, (clade_comparison)comparison,
                  .operand.u32 = operand, .upper.u32 = upper}};
    clade_status status = open_device();
    return message_of(status ? status : clade_mask(clade_immediate(device), &desc));
}

const char *twin_merge_sort(uint64_t *keys, size_t count) {
    clade_sort_desc desc = {clade_host_array(CLADE_U64, keys, count), .algorithm = CLADE_SORT_MERGE};
    clade_status status = open_device();
    return message_of(status ? status : clade_sort(clade_immediate(device), &desc));
}

static clade_status integrate(clade_world *world, float (*bodies)[13], clade_body_id *ids, size_t count,
                              int steps) {
    for (size_t i = 0; i < count; i++) {
        const float *f = bodies[i];
        clade_body_desc body = clade_body_defaults();
        body.shape = clade_sphere(0.1f);
        body.position = (clade_vec3){f[0], f[1], f[2]};
        body.rotation = (clade_quat){f[3], f[4], f[5], f[6]};
        body.linear_velocity = (clade_vec3){f[7], f[8], f[9]};
        body.angular_velocity = (clade_vec3){f[10], f[11], f[12]};
        CLADE_TRY(clade_world_add_bodies(world, &body, 1, &ids[i]));
    }
    for (int step = 0; step < steps; step++)
        CLADE_TRY(clade_world_step(world, 1.0f / 60));
    for (size_t i = 0; i < count; i++) {
        clade_body_state state;
        CLADE_TRY(clade_world_get_bodies(world, &ids[i], 1, &state));
        memcpy(bodies[i], &state, sizeof bodies[i]);
    }
    return CLADE_OK;
}

/* Each body is a position, a rotation and two velocities. */
const char *twin_integrate(float (*bodies)[13], size_t count, int steps) {
    clade_world *world = nullptr;
    clade_body_id *ids = malloc(count * sizeof *ids);
    clade_status status = open_device();
    if (!ids)
        status = CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "out of host memory");
    if (status == CLADE_OK)
        status = clade_world_create(device, nullptr, &world);
    if (status == CLADE_OK)
        status = integrate(world, bodies, ids, count, steps);
    clade_world_release(world);
    free(ids);
    return message_of(status);
}
