#include "primitives/tiled_scan.h"

#include "primitives/array.h"

clade_buffer *cld_sum_chunks(cld_job *job, const cld_kernel *kernel, clade_type sum_type, clade_buffer *terms,
                             clade_buffer *live, cld_scan_params *params) {
    const cld_tuning *tuning = &job->tuning;
    cld_type_info sum = cld_describe_type(sum_type);
    size_t tile = cld_job_define_tile(job, (cld_tile_shape){tuning->workgroup_size, tuning->scan_items});
    cld_job_define_number(job, "SUM_IS_FLOAT", sum.is_float);

    uint32_t count = params->terms.capacity;
    params->chunks = 1;
    if (count > tuning->scan_single_chunk_count)
        params->chunks = cld_min((uint32_t)cld_divide_up(count, tile),
                                 tuning->scan_chunks_per_unit * cld_job_compute_units(job));
    clade_buffer *sums = cld_job_scratch(job, params->chunks * sum.size);
    /* Nothing comes after the last chunk, so its sum is not needed. */
    cld_job_dispatch(job, kernel, (clade_buffer *[]){terms, live, sums}, params, params->chunks - 1);
    return sums;
}
