#include "primitives/merge_sort.h"

#include "primitives/array.h"

extern const char cld_source_merge_sort[];

static const cld_kernel block_kernel = {cld_source_merge_sort, "block_sort", "wwrww",
                                        sizeof(cld_block_sort_params)};
static const cld_kernel offsets_kernel = {cld_source_merge_sort, "find_merge_offsets", "rrrrw",
                                          sizeof(cld_merge_params)};
static const cld_kernel merge_kernel = {cld_source_merge_sort, "merge_tiles", "rrrrrrrww",
                                        sizeof(cld_merge_params)};

typedef struct tiling {
    size_t block, merge; /* items in a tile */
    size_t offsets_workgroup_size;
} tiling;

/* Items as the kernels take them. Without values, any buffer stands in for theirs. */
typedef struct item_buffers {
    clade_buffer *keys, *values, *live;
    cld_span span;
    uint64_t values_first;
} item_buffers;

static item_buffers buffers_of(cld_items items) {
    const cld_operand *keys = items.keys, *values = items.values;
    return (item_buffers){keys->buffer, values ? values->buffer : keys->buffer, keys->live, keys->span,
                          values ? values->span.first : 0};
}

static size_t value_size(cld_items items) {
    return items.values ? items.values->element_size : 0;
}

/* A record is a vector whose first component is its key. */
static const char *element_type(const cld_operand *keys) {
    if (keys->given.value_type == CLADE_NONE)
        return cld_bits_type(keys->element_size);
    return cld_describe_type(keys->given.type).size == 8 ? "ulong2"
           : keys->element_size == 8                     ? "uint2"
                                                         : "uint4";
}

static tiling define_tiling(cld_job *job, uint32_t item_size) {
    const cld_tuning *tuning = &job->tuning;
    uint32_t items = cld_min(tuning->merge_max_items, tuning->merge_max_bytes / item_size);
    uint32_t block = tuning->block_sort_workgroup_size;
    if (!tuning->serial) {
        items = (items - 1) | 1;
        while (((block + 1) * items + 2) * item_size > tuning->max_local_memory)
            block /= 2;
    }
    block = cld_job_define_workgroup(job, "BLOCK_WORKGROUP_SIZE", block);
    uint32_t merge =
        cld_job_define_workgroup(job, "MERGE_WORKGROUP_SIZE", cld_min(tuning->merge_workgroup_size, block));
    /* Small groups spread the searches, which wait on memory, over all compute units. */
    uint32_t offsets = cld_job_define_workgroup(job, "OFFSETS_WORKGROUP_SIZE", 64);
    cld_job_define_number(job, "ITEMS", items);
    cld_job_define_number(job, "IS_SERIAL", tuning->serial);
    return (tiling){(size_t)block * items, (size_t)merge * items, offsets};
}

static tiling specialize(cld_job *job, cld_items items, bool descending) {
    cld_job_define_key(job, items.keys->given.type);
    cld_job_define(job, "ELEMENT", element_type(items.keys));
    cld_job_define_number(job, "IS_RECORD", items.keys->given.value_type != CLADE_NONE);
    cld_job_define(job, "VALUE", cld_bits_type(value_size(items)));
    cld_job_define_number(job, "HAS_VALUES", items.values != NULL);
    cld_job_define_number(job, "IS_DESCENDING", descending);
    return define_tiling(job, (uint32_t)(items.keys->element_size + value_size(items)));
}

typedef struct merger {
    size_t tiles, offsets_workgroups;
    clade_buffer *offsets;
} merger;

static merger prepare_merger(cld_job *job, tiling tiles, size_t count) {
    size_t tile_count = cld_divide_up(count, tiles.merge);
    return (merger){tile_count, cld_divide_up(tile_count, tiles.offsets_workgroup_size),
                    cld_job_scratch(job, tile_count * sizeof(uint32_t))};
}

static void merge_round(cld_job *job, const merger *plan, item_buffers a, item_buffers b, item_buffers output,
                        size_t tiles_per_run) {
    cld_merge_params params = {
        .a = a.span,
        .b = b.span,
        .a_values_first = a.values_first,
        .b_values_first = b.values_first,
        .output_first = output.span.first,
        .output_values_first = output.values_first,
        .tiles_per_run = (uint32_t)tiles_per_run,
    };
    clade_buffer *buffers[] = {a.keys,   a.live,   b.keys,      b.live,       plan->offsets,
                               a.values, b.values, output.keys, output.values};
    cld_job_dispatch(job, &offsets_kernel, buffers, &params, plan->offsets_workgroups);
    cld_job_dispatch(job, &merge_kernel, buffers, &params, plan->tiles);
}

void cld_merge(cld_job *job, cld_items a, cld_items b, cld_items output, bool descending) {
    merger plan = prepare_merger(job, specialize(job, output, descending), output.keys->span.capacity);
    merge_round(job, &plan, buffers_of(a), buffers_of(b), buffers_of(output), 0);
}

void cld_merge_sort(cld_job *job, cld_items items, bool descending) {
    size_t count = items.keys->span.capacity;
    tiling tiles = specialize(job, items, descending);
    item_buffers data = buffers_of(items), spare = data;
    spare.keys = cld_job_scratch(job, count * items.keys->element_size);
    spare.values = items.values ? cld_job_scratch(job, count * value_size(items)) : spare.keys;
    spare.span.first = spare.values_first = 0;
    merger plan = prepare_merger(job, tiles, count);

    /* The block sort starts on the side that lets the last round end in the caller's array. */
    bool is_in_spare = false;
    for (size_t run = tiles.block; run < count; run *= 2)
        is_in_spare = !is_in_spare;
    cld_block_sort_params params = {
        .keys = data.span, .values_first = data.values_first, .ends_in_spare = is_in_spare};
    clade_buffer *buffers[] = {data.keys, data.values, data.live, spare.keys, spare.values};
    cld_job_dispatch(job, &block_kernel, buffers, &params, cld_divide_up(count, tiles.block));
    for (size_t run = tiles.block; run < count; run *= 2, is_in_spare = !is_in_spare) {
        item_buffers source = is_in_spare ? spare : data;
        merge_round(job, &plan, source, source, is_in_spare ? data : spare, run / tiles.merge);
    }
}
