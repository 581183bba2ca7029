#include "primitives/scan/tiled_scan.h"

enum {
    SUMS_PER_WORKITEM = 16,
    SERIAL_SUMS = 128,
};

static uint32_t items_within(const cld_job *job, const cld_scan *scan, uint32_t items) {
    return cld_items_in_registers(job, items, cld_max(scan->result_size, scan->payload_size));
}

static cld_tile_shape scan_shape(const cld_job *job, const cld_scan *scan) {
    bool is_wide =
        job->tuning.wide_scan.items > 0 && cld_max(scan->result_size, scan->payload_size) > sizeof(uint32_t);
    cld_tile_shape shape = is_wide ? job->tuning.wide_scan : job->tuning.scan;
    if (!job->tuning.serial)
        shape.items = (items_within(job, scan, scan->items ? scan->items : shape.items) - 1) | 1;
    /* group_scan takes a sum for each warp, or else a little more than one for each work-item. */
    return cld_job_fit_tile(job, shape, cld_max(scan->payload_size + scan->stages_marks, scan->result_size),
                            scan->sum_size / 8 + 1 + (job->tuning.has_ptx ? 0 : scan->sum_size));
}

static bool is_in_place(const cld_call *call) {
    return call->input->buffer == call->output->buffer && call->input->span.first == call->output->span.first;
}

/* In place, standing in for another tile needs a fence across work-groups. */
static bool looks_back(const cld_job *job, const cld_scan *scan) {
    return job->tuning.looks_back && (job->tuning.has_fence || !is_in_place(&scan->call));
}

static void define_scan(cld_job *job, const cld_scan *scan) {
    cld_text_print(&job->preamble,
                   "#define IS_SCAN 1\n#define SUM_SIZE %u\n#define LOOKS_BACK %d\n#define IS_IN_PLACE "
                   "%d\n#define POLLS %u\n#define REVERSES_TILES %d\n",
                   scan->sum_size, looks_back(job, scan), is_in_place(&scan->call), job->tuning.polls,
                   job->tuning.reverses_tiles);
}

void cld_tiled_scan(cld_job *job, cld_scan scan) {
    size_t shared_defines = job->preamble.size;
    define_scan(job, &scan);
    uint32_t tile = cld_job_define_tile(job, scan_shape(job, &scan));
    uint32_t tiles = scan.params.tiles =
        cld_max(1, (uint32_t)cld_divide_up(scan.call.input->span.capacity, tile));
    size_t nodes = (size_t)tiles + tiles / ((1U << CLD_SCAN_FAN_BITS) - 1);
    size_t size =
        (CLD_SUMS_OFFSET + nodes * cld_divide_up(scan.sum_size, sizeof(uint16_t))) * sizeof(uint32_t);
    bool cleans_up = looks_back(job, &scan) && job->tuning.has_fence &&
                     tiles <= job->tuning.most_cleaning_tiles && size <= CLD_ZEROS_SIZE;
    cld_job_define_number(job, "CLEANS_UP", cleans_up);
    if (tiles > 1 && cleans_up) {
        scan.call.sums = cld_job_zeros(job);
    } else if (tiles > 1) {
        scan.call.sums = cld_job_scratch(job, size);
        if (looks_back(job, &scan))
            cld_job_zero(job, scan.call.sums, 0, size);
    }
    for (uint32_t level = 0; !looks_back(job, &scan) && (tiles - 1) >> level * CLD_SCAN_FAN_BITS > 0;
         level++) {
        scan.params.level = level;
        cld_call_launch(job, &scan.kernels->sum_level, &scan.call, &scan.params,
                        tiles >> level * CLD_SCAN_FAN_BITS);
    }
    cld_call_launch(job, &scan.kernels->scan_tiles, &scan.call, &scan.params, tiles);
    cld_text_cut(&job->preamble, shared_defines);
}

void cld_tiled_reduce(cld_job *job, cld_scan scan) {
    const cld_tuning *tuning = &job->tuning;
    size_t shared_defines = job->preamble.size, count = scan.call.input->span.capacity;
    cld_tile_shape shape = scan.is_commutative ? tuning->reduce : scan_shape(job, &scan);
    if (scan.is_commutative && !tuning->serial)
        shape.items = items_within(job, &scan, shape.items);
    uint32_t tile = cld_job_define_tile(job, shape),
             sums_each = tuning->serial ? SERIAL_SUMS : SUMS_PER_WORKITEM;
    cld_text_print(
        &job->preamble,
        "#define IS_SCAN 0\n#define SUM_SIZE %u\n#define SUMS_PER_WORKITEM %u\n#define HAS_FENCE %d\n",
        scan.sum_size, sums_each, tuning->has_fence);

    /* The tuning counts tiles of its own shape. */
    uint32_t tuned_tile = cld_tile_size(tuning->reduce);
    uint32_t share =
        (uint32_t)(count / tuned_tile / (tuning->reduce_chunks_per_unit * cld_job_compute_units(job)));
    uint32_t chunk =
        cld_max(tuning->least_chunk_tiles, cld_min(share, tuning->most_chunk_tiles)) * tuned_tile;
    scan.params.tiles = (uint32_t)cld_divide_up(chunk, tile);
    uint32_t sums = cld_max(1, (uint32_t)cld_divide_up(count, (size_t)scan.params.tiles * tile));
    if (sums > 1)
        scan.call.sums = cld_job_scratch(job, 2 * (size_t)sums * scan.sum_size);
    size_t sums_per_group = (size_t)tile / shape.items * sums_each;
    scan.params.counts_arrivals = tuning->has_fence && sums > 1 &&
                                  sums <= cld_min((uint32_t)sums_per_group, tuning->most_cleaning_tiles);
    if (scan.params.counts_arrivals)
        scan.call.scratch = cld_job_zeros(job);
    cld_call_launch(job, &scan.kernels->reduce_chunks, &scan.call, &scan.params, sums);
    for (; sums > 1 && !scan.params.counts_arrivals; scan.params.first_sum += scan.params.sum_count) {
        scan.params.sum_count = sums;
        sums = (uint32_t)cld_divide_up(sums, sums_per_group);
        cld_call_launch(job, &scan.kernels->reduce_sums, &scan.call, &scan.params, sums);
    }
    cld_text_cut(&job->preamble, shared_defines);
}
