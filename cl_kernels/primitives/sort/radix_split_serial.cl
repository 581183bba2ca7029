/* Counts and splits with one work-item. A chunk is one tile, of any length. */
#ifndef CLADE_KERNELS_SORT_RADIX_SPLIT_SERIAL_CL
#define CLADE_KERNELS_SORT_RADIX_SPLIT_SERIAL_CL

#include "primitives/sort/radix_plan.cl"

#define TILE 0

/* Neighbours count apart, so that equal digits do not wait for each other. */
#define COUNT_STREAMS 4

typedef struct count_memory {
    uint counts[COUNT_STREAMS][BINS];
} count_memory;

typedef struct split_memory {
    group_scan_memory scan;
    union {
        plan_memory plan;
    } shared;
} split_memory;

static void count_chunk(local count_memory *memory, const radix_state *sort, chunk own) {
    global const element_t *keys = side_of(sort, own.bucket.is_in_spare).keys + own.start;
    key_bits reference = first_rank(sort, own.bucket), varying = 0;
    for (uint stream = 0; stream < COUNT_STREAMS; stream++)
        for (uint digit = 0; digit < BINS; digit++)
            memory->counts[stream][digit] = 0;
    size_t i = 0;
    for (; i + COUNT_STREAMS <= own.count; i += COUNT_STREAMS) {
        UNROLL
        for (uint stream = 0; stream < COUNT_STREAMS; stream++) {
            element_t key = keys[i + stream];
            memory->counts[stream][digit_of(key, own.bucket.shift)]++;
            varying |= element_rank(key) ^ reference;
        }
    }
    for (; i < own.count; i++) {
        memory->counts[0][digit_of(keys[i], own.bucket.shift)]++;
        varying |= element_rank(keys[i]) ^ reference;
    }
    for (uint digit = 0; digit < BINS; digit++) {
        uint count = 0;
        for (uint stream = 0; stream < COUNT_STREAMS; stream++)
            count += memory->counts[stream][digit];
        report_count(sort, own, digit, count);
    }
    report_varying(sort, own.bucket, varying);
}

static void split_tile(local split_memory *unused, const radix_state *sort, chunk own, uint tile) {
    uint places[BINS];
    for (uint digit = 0, start = own.bucket.start; digit < BINS; digit++) {
        uint2 located = locate_digit(sort, own, digit);
        places[digit] = start + located.y;
        start += located.x;
    }
    item_source source = source_at(as_source(side_of(sort, own.bucket.is_in_spare)), own.start);
    item_sink output = side_of(sort, !own.bucket.is_in_spare);
    for (size_t i = 0; i < own.count; i++) {
        uint place = places[digit_of(source.keys[i], own.bucket.shift)]++;
        move_item(source, i, output, place);
        /* These are more streams than a processor follows by itself. */
        prefetch_next_line(output.keys + place);
        if (HAS_VALUES)
            prefetch_next_line(output.values + place);
    }
}

#endif
