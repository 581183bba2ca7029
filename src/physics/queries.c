/* Rays, sweeps and overlaps. */
#include "physics/query_types.h"
#include "physics/shape.h"
#include "physics/stages.h"

extern const char cld_physics_source_rays[], cld_physics_source_probes[];

#define WORLD_STORES CLD_KEYS, CLD_NODES, CLD_BODIES, CLD_POSES, CLD_CELLS

static const cld_program ray_program = {"rays", cld_physics_source_rays, true},
                         probe_program = {"probes", cld_physics_source_probes, false};
static const cld_stage_kernel ray_kernel = {&ray_program, "cast_rays", {WORLD_STORES}};
static const cld_stage_kernel sweep_kernel = {
    &probe_program, "sweep_probes", {WORLD_STORES, CLD_SHAPE_CELLS}};
static const cld_stage_kernel overlap_kernel = {
    &probe_program, "overlap_probes", {WORLD_STORES, CLD_SHAPE_CELLS}};

static_assert(sizeof(cld_ray) == sizeof(clade_ray) && sizeof(cld_probe) == sizeof(clade_probe) &&
                  sizeof(cld_hit) == sizeof(clade_hit),
              "the kernels read the public structs");

/* The input, and then one or two outputs. */
typedef struct query {
    const cld_stage_kernel *kernel;
    size_t array_count;
    struct {
        const char *name;
        clade_array given;
        size_t element_size, needed;
    } arrays[CLD_MAX_OWN_BUFFERS];
    uint32_t bodies_each;
} query;

static clade_status check_array(const query *asked, size_t index) {
    clade_array array = asked->arrays[index].given;
    const char *name = asked->arrays[index].name;
    size_t size = asked->arrays[index].element_size, room = clade_buffer_size(array.buffer) / size;
    if (clade_element_size(array) != size)
        return CLD_BAD_ARGUMENT("%s has elements of %zu bytes, but must have %zu", name,
                                clade_element_size(array), size);
    if (array.count < asked->arrays[index].needed || array.count > INT32_MAX)
        return CLD_BAD_ARGUMENT("%s has %zu elements, but needs from %zu to %d", name, array.count,
                                asked->arrays[index].needed, INT32_MAX);
    if (array.live_buffer || (array.count > 0 && !array.host == !array.buffer))
        return CLD_BAD_ARGUMENT("%s needs either host memory or a buffer, and takes no live count", name);
    if (array.buffer && (array.first > room || array.count > room - array.first))
        return CLD_BAD_ARGUMENT("%s: %zu elements from element %zu lie outside a buffer of %zu", name,
                                array.count, array.first, room);
    return CLADE_OK;
}

static clade_status check_item(const clade_world *world, clade_array items, size_t index) {
    const clade_probe *probe =
        items.struct_size == sizeof *probe ? (const clade_probe *)items.host + index : nullptr;
    const clade_ray *ray = probe ? &probe->ray : (const clade_ray *)items.host + index;
    CLADE_TRY(cld_check_finite("origin", ray->origin));
    CLADE_TRY(cld_check_finite("motion", ray->motion));
    if (!probe)
        return CLADE_OK;
    CLADE_TRY(cld_check_convex(world, probe->shape));
    return cld_check_pose((clade_pose){ray->origin, probe->rotation});
}

static size_t size_of(const query *asked, size_t index) {
    return asked->arrays[index].needed * asked->arrays[index].element_size;
}

static clade_status stage(clade_world *world, const query *asked, size_t index, clade_buffer **buffer) {
    clade_buffer **kept = &world->query_buffers[index];
    size_t size = size_of(asked, index);
    if (!*kept || clade_buffer_size(*kept) < size) {
        clade_buffer_release(*kept);
        CLADE_TRY(clade_buffer_create(world->device,
                                      &(clade_buffer_desc){asked->arrays[index].name, .size = size}, kept));
    }
    *buffer = *kept;
    return index == 0 ? clade_buffer_write(*kept, 0, asked->arrays[0].given.host, size) : CLADE_OK;
}

static clade_status launch(clade_world *world, const query *asked) {
    CLADE_TRY(cld_apply_edits(world));
    world->params =
        (cld_step_params){.body_count = (uint32_t)world->roster.pool.count, .scene_bits = world->scene_bits};
    if (!world->is_tree_current || world->has_lent_arrays)
        CLADE_TRY(cld_run(world, cld_record_tree_alone));
    world->is_tree_current = true;
    cld_query_params params = {world->params, .shape_count = (uint32_t)world->shapes.count,
                               asked->bodies_each};
    params.step.count = (uint32_t)asked->arrays[0].needed;
    clade_buffer *buffers[CLD_MAX_OWN_BUFFERS] = {};
    for (size_t i = 0; i < asked->array_count; i++) {
        clade_array array = asked->arrays[i].given;
        params.firsts[i] = array.buffer ? array.first : 0;
        buffers[i] = array.buffer;
        if (!array.buffer)
            CLADE_TRY(stage(world, asked, i, &buffers[i]));
    }
    return cld_run_on_buffers(world, asked->kernel, buffers, &params, sizeof params, params.step.count);
}

static clade_status answer(clade_world *world, const query *asked) {
    CLADE_TRY(launch(world, asked));
    for (size_t i = 1; i < asked->array_count; i++)
        if (asked->arrays[i].given.host)
            CLADE_TRY(clade_buffer_read(world->query_buffers[i], 0, asked->arrays[i].given.host,
                                        size_of(asked, i)));
    return CLADE_OK;
}

/* A new buffer can take longer than the query, so the world keeps those that the device will not miss. */
static void trim_buffers(clade_world *world, bool keeps_any) {
    const uint64_t most = clade_device_get_info(world->device)->memory_size / 1024;
    for (clade_buffer **kept = world->query_buffers; kept < world->query_buffers + CLD_MAX_OWN_BUFFERS;
         kept++) {
        if (!keeps_any || clade_buffer_size(*kept) > most) {
            clade_buffer_release(*kept);
            *kept = nullptr;
        }
    }
}

static clade_status ask(clade_world *world, query asked) {
    CLADE_TRY(cld_check_free(world));
    for (size_t i = 0; i < asked.array_count; i++)
        CLADE_TRY(check_array(&asked, i));
    clade_array items = asked.arrays[0].given;
    for (size_t i = 0; i < items.count && items.host; i++)
        CLADE_TRY(cld_name_item(asked.arrays[0].name, i, check_item(world, items, i)));
    if (items.count == 0)
        return CLADE_OK;
    clade_status status = answer(world, &asked);
    trim_buffers(world, status == CLADE_OK);
    return status;
}

clade_status clade_world_cast_rays(clade_world *world, clade_array rays, clade_array hits) {
    return cld_name_failure(__func__,
                            ask(world, (query){&ray_kernel, 2,
                                               .arrays = {{"rays", rays, sizeof(clade_ray), rays.count},
                                                          {"hits", hits, sizeof(clade_hit), rays.count}}}));
}

clade_status clade_world_sweep(clade_world *world, clade_array probes, clade_array hits) {
    return cld_name_failure(
        __func__, ask(world, (query){&sweep_kernel, 2,
                                     .arrays = {{"probes", probes, sizeof(clade_probe), probes.count},
                                                {"hits", hits, sizeof(clade_hit), probes.count}}}));
}

clade_status clade_world_overlap(clade_world *world, clade_array probes, clade_array bodies,
                                 clade_array counts) {
    size_t each = probes.count > 0 ? bodies.count / probes.count : 0;
    query asked = {&overlap_kernel,
                   3,
                   {{"probes", probes, sizeof(clade_probe), probes.count},
                    {"bodies", bodies, sizeof(clade_body_id), each * probes.count},
                    {"counts", counts, sizeof(uint32_t), probes.count}},
                   (uint32_t)each};
    return cld_name_failure(__func__, ask(world, asked));
}
