#include "primitives/sort/radix_layout.h"

enum {
    MOST_BINS = 256,
    MOST_SKEW = 8,
    LEAST_SERIAL_CHUNK = 1 << 15,
    LEAST_SERIAL_LEAF = 1 << 13,
    /* Local memory beside the tile: per bin, and per work-item. */
    SPLIT_BYTES_PER_BIN = 4,
    SCAN_BYTES = 10,
    BATCH_BYTES = 8,
};

const cld_radix_tuning *cld_radix_tuning_for(const cld_job *job, cld_items items, cld_order order) {
    return &job->tuning.radix[!cld_is_bare(items, order)][cld_key_bits(items.keys->given) == 64];
}

static void choose_tiles(const cld_job *job, cld_items items, cld_order order, cld_radix_layout *layout) {
    const cld_radix_tuning *tuning = cld_radix_tuning_for(job, items, order);
    uint32_t widest = cld_max((uint32_t)items.keys->element_size, cld_value_size(items));
    uint32_t ranked =
        cld_key_bits(items.keys->given) / 8 + (cld_is_bare(items, order) ? 0 : (uint32_t)sizeof(uint16_t));
    uint32_t scan = job->tuning.has_ptx ? 1 : SCAN_BYTES;
    bool is_long = tuning->long_split.items > 0 && items.keys->span.capacity >= job->tuning.long_split_count;
    uint32_t counters = layout->is_ordered ? 0 : job->tuning.counter_copies;
    layout->split = cld_job_fit_tile(job, is_long ? tuning->long_split : tuning->split, widest,
                                     scan + SPLIT_BYTES_PER_BIN * (1 + counters));
    layout->leaf = cld_job_fit_tile(job, tuning->leaf, cld_max(widest, ranked), scan);
    layout->segments = cld_job_fit_tile(job, job->tuning.segments, cld_item_size(items), scan + BATCH_BYTES);
    uint32_t bins = job->tuning.serial ? MOST_BINS : cld_min(MOST_BINS, layout->split.workgroup_size);
    for (layout->digit_bits = 1; 1U << layout->digit_bits < bins;)
        layout->digit_bits++;
}

/* Enough chunks and leaves to keep every compute unit busy. */
static void choose_sizes(const cld_job *job, cld_radix_layout *layout) {
    cld_radix_params *params = &layout->params;
    uint32_t share = params->keys.capacity / (job->tuning.radix_chunks_per_unit * cld_job_compute_units(job));
    uint32_t tile = cld_tile_size(layout->split);
    params->leaf_capacity = params->shared_leaf_capacity = cld_tile_size(layout->leaf) - MOST_SKEW;
    if (job->tuning.serial) {
        params->leaf_capacity = cld_min(params->leaf_capacity, cld_max(share, LEAST_SERIAL_LEAF));
        /* Short leaves take fewer passes, and stay in the first cache. */
        params->shared_leaf_capacity = cld_min(params->leaf_capacity, LEAST_SERIAL_LEAF / 2);
        tile = cld_min(tile, cld_max(share + 1, LEAST_SERIAL_CHUNK));
    }
    /* The counts before a chunk's last tile must fit 16 bits. */
    params->tiles_per_chunk =
        job->tuning.serial ? 1 : cld_max(1, cld_min(share / tile, UINT16_MAX / tile + 1));
    params->chunk_size = params->tiles_per_chunk * tile;
}

static uint64_t take_words(cld_radix_layout *layout, size_t words) {
    size_t start = layout->table_words;
    layout->table_words += cld_divide_up(words, 32) * 32;
    return start;
}

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

static void place_tables(cld_radix_layout *layout, bool has_segments) {
    cld_radix_params *params = &layout->params;
    size_t count = params->keys.capacity, bins = (size_t)1 << layout->digit_bits;
    size_t buckets = count / params->leaf_capacity, full_chunks = count / params->chunk_size + 1;
    /* Two neighbouring leaves would not fit in one. A leaf without such a neighbour is a whole segment, or
     * lies beside a bucket, or ends one. */
    size_t leaves = larger(2 * (count / params->shared_leaf_capacity + 1),
                           has_segments ? count / cld_tile_size(layout->segments) + 2 : 0);
    for (size_t level = 0, most = has_segments ? buckets : 1; level < params->levels; level++) {
        leaves += 2 * most;
        most = most * bins < buckets ? most * bins : buckets;
    }
    layout->most_chunks = larger(buckets, 2 * full_chunks);
    take_words(layout, CLD_RADIX_COUNTERS);
    params->leaves = take_words(layout, leaves * sizeof(cld_leaf) / 4);
    params->chunk_rows = take_words(layout, (layout->most_chunks + 1) * bins);
    params->tile_rows = take_words(
        layout, params->tiles_per_chunk > 1 ? full_chunks * params->tiles_per_chunk * bins / 2 : 0);
    for (int turn = 0; turn < 2; turn++) {
        params->buckets[turn] = take_words(layout, layout->most_chunks * sizeof(cld_bucket) / 4);
        params->totals[turn] = take_words(layout, layout->is_ordered ? 0 : full_chunks * bins);
    }
}

/* Fewer bins make longer runs. So a long sort has a level to spare, and where two whole digits are more than
 * its leaves need, the first takes half of what they do. */
static void choose_levels(const cld_job *job, cld_radix_layout *layout, uint32_t rank_bits,
                          bool has_segments) {
    cld_radix_params *params = &layout->params;
    uint32_t count = params->keys.capacity, needed = 0, bits = layout->digit_bits;
    while ((count - 1) >> needed >= params->leaf_capacity)
        needed++;
    bool has_spare_level =
        job->tuning.spare_level_count > 0 && count >= job->tuning.spare_level_count && !has_segments;
    params->levels = needed == 0 ? 0 : (uint32_t)cld_divide_up(rank_bits, bits) + has_spare_level;
    params->first_digit_bits = has_spare_level && needed > bits ? cld_min(bits, (needed + 1) / 2) : bits;
    params->samples_keys = has_spare_level && count >= job->tuning.sampled_count;
    /* Most segments are short. */
    layout->usual_levels = has_segments ? 0 : (uint32_t)cld_divide_up(needed, bits);
}

cld_radix_layout cld_lay_out_radix_sort(const cld_job *job, cld_items items, cld_order order,
                                        bool has_segments) {
    cld_item_buffers data = cld_buffers_of(items);
    cld_radix_layout layout = {.is_ordered = job->tuning.serial || !cld_is_bare(items, order),
                               .params = {.keys = data.span, .values_first = data.values_first}};
    choose_tiles(job, items, order, &layout);
    choose_sizes(job, &layout);
    choose_levels(job, &layout, cld_rank_bits(items, order), has_segments);
    place_tables(&layout, has_segments);
    return layout;
}
