/* The lines that a job puts before its kernels. */
#include "primitives/array.h"
#include "primitives/job.h"

void cld_job_define(cld_job *job, const char *name, const char *value) {
    cld_text_print(&job->preamble, "#define %s %s\n", name, value);
}

void cld_job_define_number(cld_job *job, const char *name, size_t value) {
    cld_text_print(&job->preamble, "#define %s %zu\n", name, value);
}

void cld_job_define_order(cld_job *job, const char *name, clade_type type) {
    cld_type_info info = cld_describe_type(type);
    cld_text_print(
        &job->preamble,
        "#define %s_TYPE %s\n#define %s_BITS %zu\n#define %s_IS_SIGNED %d\n#define %s_IS_FLOAT %d\n", name,
        cld_bits_type(info.size), name, info.size * 8, name, info.is_signed, name, info.is_float);
}

void cld_job_define_bits(cld_job *job, const char *name, size_t size) {
    size_t unit = 16;
    while (size % unit != 0)
        unit /= 2;
    if (unit == size)
        cld_job_define(job, name, cld_bits_type(size));
    else
        cld_text_print(&job->preamble, "#define %s struct { %s units[%zu]; }\n", name, cld_bits_type(unit),
                       size / unit);
}

uint32_t cld_job_define_workgroup(cld_job *job, const char *name, uint32_t wanted) {
    uint32_t size = cld_min(wanted, job->tuning.max_workgroup_size);
    cld_job_define_number(job, name, size);
    return size;
}

cld_tile_shape cld_job_fit_tile(const cld_job *job, cld_tile_shape shape, uint32_t item_size,
                                uint32_t workitem_size) {
    /* Tiles have margins of up to a run and a few items. */
    const uint32_t margin_bytes = 768;
    shape.workgroup_size = cld_min(shape.workgroup_size, job->tuning.max_workgroup_size);
    while (!job->tuning.serial && shape.workgroup_size > 1 &&
           (cld_tile_size(shape) + shape.items + 1) * item_size + shape.workgroup_size * workitem_size +
                   margin_bytes >
               job->tuning.max_local_memory) {
        if (shape.items > 2)
            shape.items -= 2;
        else
            shape.workgroup_size /= 2;
    }
    return shape;
}

uint32_t cld_job_define_tile(cld_job *job, cld_tile_shape shape) {
    shape.workgroup_size = cld_job_define_workgroup(job, "WORKGROUP_SIZE", shape.workgroup_size);
    cld_text_print(&job->preamble, "#define ITEMS %u\n#define HAS_PTX %d\n", shape.items,
                   job->tuning.has_ptx);
    return cld_tile_size(shape);
}
