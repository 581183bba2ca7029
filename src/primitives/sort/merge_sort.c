#include "primitives/sort/merge_sort.h"

extern const char cld_source_merge_sort[];

static const cld_kernel block_kernel = {cld_source_merge_sort, "block_sort", sizeof(cld_block_sort_params)};
static const cld_kernel offsets_kernel = {cld_source_merge_sort, "find_merge_offsets",
                                          sizeof(cld_merge_params)};
static const cld_kernel merge_kernel = {cld_source_merge_sort, "merge_tiles", sizeof(cld_merge_params)};
static const cld_kernel four_offsets_kernel = {cld_source_merge_sort, "find_four_offsets",
                                               sizeof(cld_merge_params)};
static const cld_kernel four_kernel = {cld_source_merge_sort, "merge_four_tiles", sizeof(cld_merge_params)};
static const cld_kernel all_runs_kernel = {cld_source_merge_sort, "merge_all_runs",
                                           sizeof(cld_block_sort_params)};

typedef struct merger {
    size_t tile, tiles, offsets_workgroups;
    clade_buffer *offsets;
    cld_tile_shape shape;
    bool is_short, merges_four;
} merger;

static merger prepare_merger(cld_job *job, cld_items output, bool is_sort) {
    const cld_tuning *tuning = &job->tuning;
    size_t count = output.keys->span.capacity;
    bool is_short = !tuning->serial && count <= tuning->short_merge_count;

    cld_tile_shape shape =
        cld_job_fit_tile(job, is_short ? tuning->short_merge : tuning->merge, cld_item_size(output), 0);
    bool is_group = shape.workgroup_size >= CLD_LEAST_WORKGROUP_SIZE,
         merges_four = is_sort && is_group && !is_short && count >= tuning->four_runs_count;
    is_short &= is_group;
    /* Merging four takes a spare work-item. A few more keep the tiles aligned. */
    size_t idle = merges_four ? cld_divide_up(shape.workgroup_size, CLD_LANES) : 0;
    size_t tile = cld_job_define_tile(job, shape) - idle * shape.items, tiles = cld_divide_up(count, tile);
    cld_job_define_number(job, "MERGED", tile);
    cld_job_define_number(job, "MERGES_FOUR", merges_four);
    cld_job_define_number(job, "IS_SHORT", is_short);
    /* Small groups spread the searches, which wait on memory, over all compute units. */
    uint32_t searches = cld_job_define_workgroup(job, "OFFSETS_WORKGROUP_SIZE", 64);
    return (merger){tile,
                    tiles,
                    is_short ? 0 : cld_divide_up(tiles, searches),
                    is_short ? nullptr
                             : cld_job_scratch(job, tiles * (merges_four ? 4 : 1) * sizeof(uint32_t)),
                    shape,
                    is_short,
                    merges_four};
}

static size_t runs_per_merge(const merger *plan, size_t tiles_per_run) {
    return plan->merges_four && 2 * tiles_per_run < plan->tiles ? 4 : 2;
}

static void merge_round(cld_job *job, const merger *plan, cld_item_buffers a, cld_item_buffers b,
                        cld_item_buffers output, size_t tiles_per_run) {
    cld_merge_params params = {
        .a = a.span,
        .b = b.span,
        .a_values_first = a.values_first,
        .b_values_first = b.values_first,
        .output_first = output.span.first,
        .output_values_first = output.values_first,
        .tiles_per_run = (uint32_t)tiles_per_run,
    };
    if (runs_per_merge(plan, tiles_per_run) == 4) {
        clade_buffer *buffers[] = {a.keys, a.live, plan->offsets, a.values, output.keys, output.values};
        cld_job_dispatch(job, &four_offsets_kernel, buffers, &params, plan->offsets_workgroups);
        cld_job_dispatch(job, &four_kernel, buffers, &params, plan->tiles);
        return;
    }
    clade_buffer *buffers[] = {a.keys,        a.live,
                               b.keys,        b.live,
                               plan->offsets, a.values,
                               b.values,      output.keys,
                               output.values, tiles_per_run == 0 ? cld_job_faults(job, false) : nullptr};
    cld_job_dispatch(job, &offsets_kernel, buffers, &params, plan->offsets_workgroups);
    cld_job_dispatch(job, &merge_kernel, buffers, &params, plan->tiles);
}

void cld_merge(cld_job *job, cld_items a, cld_items b, cld_items output, cld_order order) {
    /* The inputs may hold their NaNs in any order. */
    cld_define_order(job, output, order, false);
    merger plan = prepare_merger(job, output, false);
    merge_round(job, &plan, cld_buffers_of(a), cld_buffers_of(b), cld_buffers_of(output), 0);
}

void cld_merge_sort(cld_job *job, cld_items items, cld_order order) {
    cld_item_buffers data = cld_buffers_of(items), spare = cld_spare_for(job, items);
    cld_define_order(job, items, order, true);
    merger plan = prepare_merger(job, items, true);

    uint32_t count = data.span.capacity;
    cld_block_sort_params params = {
        .keys = data.span, .values_first = data.values_first, .run_length = (uint32_t)plan.tile};
    clade_buffer *buffers[] = {data.keys,    data.values,
                               data.live,    spare.keys,
                               spare.values, items.is_cut_on_purpose ? nullptr : cld_job_faults(job, false)};
    if (plan.is_short && count > cld_min(params.run_length, job->tuning.single_run_count) &&
        count <= job->tuning.all_runs_count) {
        /* The shortest runs that leave each row of lanes about one to search. */
        for (uint32_t rows = cld_max(1, plan.shape.workgroup_size / CLD_LANES);
             params.run_length / 2 * rows >= count;)
            params.run_length /= 2;
        params.ends_in_spare = true;
        cld_job_dispatch(job, &block_kernel, buffers, &params, cld_divide_up(count, params.run_length));
        cld_job_dispatch(job, &all_runs_kernel, buffers, &params,
                         cld_divide_up(count, cld_min(CLD_LANES, plan.shape.workgroup_size)));
        return;
    }

    /* The block sort starts on the side that lets the last round end in the caller's array. */
    for (size_t run = 1; run < plan.tiles; run *= runs_per_merge(&plan, run))
        params.ends_in_spare = !params.ends_in_spare;
    cld_job_dispatch(job, &block_kernel, buffers, &params, plan.tiles);
    bool is_in_spare = params.ends_in_spare;
    for (size_t run = 1; run < plan.tiles; run *= runs_per_merge(&plan, run), is_in_spare = !is_in_spare) {
        cld_item_buffers source = is_in_spare ? spare : data;
        merge_round(job, &plan, source, source, is_in_spare ? data : spare, run);
    }
}
