#include "runtime/limits.h"

enum {
    KIB = 1 << 10,
    MIB = 1 << 20,
    WEBGPU_ALIGNMENT = 256,
};

#define LOWER(limit, most) ((limit) = (limit) < (most) ? (limit) : (most))

static clade_device_info within_preset(clade_device_info info, clade_limits preset) {
    info.limits = preset;
    if (preset == CLADE_LIMITS_HIGHEST)
        return info;
    bool is_downlevel = preset == CLADE_LIMITS_DOWNLEVEL;
    LOWER(info.max_workgroup_size, 256);
    for (int axis = 0; axis < 3; axis++)
        LOWER(info.max_workgroup_side[axis], axis < 2 ? 256U : 64U);
    LOWER(info.max_workgroups_per_side, 65535);
    LOWER(info.local_memory_size, is_downlevel ? 16352U : 16384U);
    LOWER(info.max_uniform_bindings, 12);
    LOWER(info.max_storage_bindings, is_downlevel ? 4U : 8U);
    LOWER(info.max_dynamic_uniform_bindings, 8);
    LOWER(info.max_dynamic_storage_bindings, 4);
    LOWER(info.max_binding_number, 999);
    LOWER(info.max_uniform_size, (is_downlevel ? 16ULL : 64ULL) * KIB);
    LOWER(info.max_storage_size, 128ULL * MIB);
    LOWER(info.max_buffer_size, 256ULL * MIB);
    if (info.binding_alignment < WEBGPU_ALIGNMENT)
        info.binding_alignment = WEBGPU_ALIGNMENT;
    return info;
}

cld_limits cld_limits_for(const clade_device_info *hardware, clade_limits preset) {
    /* These kernels take uniforms as global memory, and add the offsets themselves. */
    clade_device_info annotated = *hardware;
    annotated.max_uniform_bindings = CLADE_MAX_BINDINGS;
    annotated.max_uniform_size = hardware->max_storage_size;
    LOWER(annotated.binding_alignment, WEBGPU_ALIGNMENT);
    return (cld_limits){within_preset(*hardware, preset), within_preset(annotated, preset)};
}
