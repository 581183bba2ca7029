#include "primitives/sort/radix_sort.h"

#include "primitives/sort/radix_layout.h"

extern const char cld_source_radix_levels[], cld_source_radix_leaves[], cld_source_segments[];

#define RADIX_KERNEL(source, entry) {source, entry, sizeof(cld_radix_params)}
static const cld_kernel begin_kernel = RADIX_KERNEL(cld_source_radix_levels, "begin_sort");
static const cld_kernel count_kernel = RADIX_KERNEL(cld_source_radix_levels, "count_digits");
static const cld_kernel sum_kernel = RADIX_KERNEL(cld_source_radix_levels, "sum_chunk_rows");
static const cld_kernel split_kernel = RADIX_KERNEL(cld_source_radix_levels, "split_buckets");
static const cld_kernel finish_kernel = RADIX_KERNEL(cld_source_radix_levels, "finish_levels");
static const cld_kernel leaves_kernel = RADIX_KERNEL(cld_source_radix_leaves, "sort_leaves");
static const cld_kernel check_kernel = RADIX_KERNEL(cld_source_segments, "check_segments");
static const cld_kernel segments_kernel = RADIX_KERNEL(cld_source_segments, "sort_short_segments");

enum {
    LEAST_SERIAL_BATCH = 4096 /* keys */
};

typedef struct radix_sort {
    cld_job *job;
    cld_radix_layout layout;
    size_t shared_defines;
    clade_buffer *tables, *buffers[9];
} radix_sort;

static void launch(const radix_sort *sort, const cld_kernel *kernel, size_t workgroups) {
    cld_job_dispatch(sort->job, kernel, sort->buffers, &sort->layout.params, workgroups);
}

static void begin_program(const radix_sort *sort, cld_tile_shape shape) {
    cld_text_cut(&sort->job->preamble, sort->shared_defines);
    cld_job_define_tile(sort->job, shape);
}

static void sort_short_segments(radix_sort *sort, size_t segment_count) {
    cld_job *job = sort->job;
    cld_radix_params *params = &sort->layout.params;
    cld_tile_shape shape = sort->layout.segments;
    begin_program(sort, shape);
    cld_job_define_number(job, "CHECKED_ITEMS", job->tuning.elementwise.items);
    cld_job_zero(job, sort->tables, 0, CLD_RADIX_COUNTERS * sizeof(uint32_t));
    launch(sort, &check_kernel,
           cld_divide_up(segment_count, (size_t)shape.workgroup_size * job->tuning.elementwise.items));

    /* As many segments of average length as fill a few tiles, while that leaves work for every unit. */
    size_t average = params->keys.capacity / segment_count + 1;
    size_t per_tile = job->tuning.serial ? cld_divide_up(LEAST_SERIAL_BATCH, average)
                                         : shape.workgroup_size / cld_divide_up(average, shape.items);
    size_t share =
        segment_count / (4 * job->tuning.radix_chunks_per_unit * (size_t)cld_job_compute_units(job));
    params->segments_per_group =
        cld_max(cld_max(1, (uint32_t)per_tile), cld_min(8 * (uint32_t)per_tile, (uint32_t)share));
    launch(sort, &segments_kernel, cld_divide_up(segment_count, params->segments_per_group));
}

static size_t common_divisor(size_t a, size_t b) {
    while (b > 0) {
        size_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static size_t deep_level_groups(const radix_sort *sort) {
    uint32_t groups = sort->job->tuning.deep_level_groups_per_unit * cld_job_compute_units(sort->job);
    return sort->layout.most_chunks < groups ? sort->layout.most_chunks : groups;
}

/* Work-groups stride through the tasks, so any number of them is right. */
static void split_level(const radix_sort *sort, uint32_t sum_columns, size_t usual_buckets) {
    const cld_radix_layout *layout = &sort->layout;
    const cld_radix_params *params = &layout->params;
    size_t tasks_per_chunk = params->tiles_per_chunk + 1;
    size_t chunks = cld_divide_up(params->keys.capacity, params->chunk_size) + usual_buckets / 2;
    size_t tasks = chunks * tasks_per_chunk;
    if (params->level >= layout->usual_levels)
        chunks = tasks = deep_level_groups(sort);
    /* Else some groups would always get the tasks that short buckets leave empty. */
    while (common_divisor(tasks, tasks_per_chunk) > 1)
        tasks--;
    launch(sort, &count_kernel, chunks);
    if (layout->is_ordered)
        launch(sort, &sum_kernel, (1U << layout->digit_bits) / sum_columns);
    launch(sort, &split_kernel, tasks);
}

static void split_levels(radix_sort *sort, size_t segment_count) {
    cld_radix_layout *layout = &sort->layout;
    uint32_t sum_columns = cld_min(8, layout->split.workgroup_size);
    begin_program(sort, layout->split);
    cld_job_define_number(sort->job, "SUM_COLUMNS", sum_columns);
    cld_job_define_number(sort->job, "COUNTER_COPIES", sort->job->tuning.counter_copies);
    const cld_tuning *tuning = &sort->job->tuning;
    bool joins = tuning->has_fence && layout->split.workgroup_size >= CLD_LEAST_WORKGROUP_SIZE;
    uint32_t separate_levels = !joins ? layout->params.levels
                               : layout->params.keys.capacity > tuning->joined_levels_count
                                   ? cld_min(layout->usual_levels, layout->params.levels)
                                   : 0;
    cld_job_define_number(sort->job, "JOINS_LEVELS", joins);
    cld_job_define_number(sort->job, "POLLS", tuning->polls);
    if (segment_count == 0)
        launch(sort, &begin_kernel, 1);
    size_t buckets = 1, most = layout->params.keys.capacity / layout->params.leaf_capacity;
    for (; layout->params.level < separate_levels;
         layout->params.level++, buckets <<= layout->params.first_digit_bits) {
        buckets = buckets < most ? buckets : most;
        split_level(sort, sum_columns, buckets);
    }
    if (separate_levels < layout->params.levels)
        launch(sort, &finish_kernel, deep_level_groups(sort));
}

bool cld_radix_sort_is_faster(const cld_job *job, cld_items items, cld_order order) {
    uint32_t least = cld_radix_tuning_for(job, items, order)->least_count;
    return least > 0 && items.keys->span.capacity >= least;
}

void cld_radix_sort(cld_job *job, cld_items items, cld_order order, const cld_operand *segments) {
    cld_item_buffers data = cld_buffers_of(items), spare = cld_spare_for(job, items);
    cld_radix_layout layout = cld_lay_out_radix_sort(job, items, order, segments != nullptr);
    clade_buffer *tables = cld_job_scratch(job, layout.table_words * sizeof(uint32_t));
    cld_define_order(job, items, order, true);
    cld_job_define_number(job, "DIGIT_BITS", layout.digit_bits);
    cld_job_define_number(job, "IS_ORDERED", layout.is_ordered);
    cld_job_define_number(job, "LEAF_BINS", job->tuning.serial ? 2 : cld_tile_size(layout.leaf));
    radix_sort sort = {job,
                       layout,
                       job->preamble.size,
                       tables,
                       {data.keys, data.values, spare.keys, spare.values, tables, data.live,
                        segments ? segments->buffer : nullptr, segments ? segments->live : nullptr,
                        items.is_cut_on_purpose ? nullptr : cld_job_faults(job, segments != nullptr)}};
    size_t count = data.span.capacity, segment_count = segments ? segments->span.capacity - 1 : 0;
    if (segments) {
        sort.layout.params.segments = segments->span;
        sort_short_segments(&sort, segment_count);
        if (count <= cld_tile_size(layout.segments))
            return;
    }
    split_levels(&sort, segment_count);
    begin_program(&sort, layout.leaf);
    cld_job_define_number(job, "SWAP_ROUNDS", cld_radix_tuning_for(job, items, order)->swap_rounds);
    cld_job_define_number(job, "REFINEMENTS", cld_radix_tuning_for(job, items, order)->refinements);
    launch(&sort, &leaves_kernel, cld_divide_up(count + count / 2, layout.params.leaf_capacity));
}
