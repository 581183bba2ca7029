/* Sorts and merges tiles with one work-item, straight in global memory, for devices with large caches. */
#ifndef CLADE_KERNELS_SORT_MERGE_SERIAL_CL
#define CLADE_KERNELS_SORT_MERGE_SERIAL_CL

#include "primitives/sort/runs.cl"

typedef int tile_memory; /* this schedule needs none */
#define DECLARE_TILE(name) tile_memory name = 0

static void copy_items(item_source source, long first, long end, item_sink output, long place) {
    for (long i = first; i < end; i++, place++)
        move_item(source, i, output, place);
}

static void move_either(bool takes_b, item_source a, long a_index, item_source b, long b_index,
                        item_sink output, long place) {
    element_t a_key = a.keys[a_index], b_key = b.keys[b_index];
    output.keys[place] = takes_b ? b_key : a_key;
    if (HAS_VALUES) {
        value_t a_value = a.values[a_index], b_value = b.values[b_index];
        output.values[place] = takes_b ? b_value : a_value;
    }
}

/* Works from both ends at once: two independent chains of comparisons, and no bounds check inside a batch. */
static void merge_tile(tile_memory unused, item_source a, uint a_count, item_source b, uint b_count,
                       item_sink output) {
    long a_front = 0, b_front = 0, a_back = (long)a_count - 1, b_back = (long)b_count - 1;
    while (a_front <= a_back && b_front <= b_back) {
        for (long steps = min(a_back - a_front, b_back - b_front) + 1; steps > 0; steps--) {
            uint b_is_first = opaque(goes_before(b.keys[b_front], a.keys[a_front]));
            uint b_is_last = opaque(!goes_before(b.keys[b_back], a.keys[a_back]));
            move_either(b_is_first, a, a_front, b, b_front, output, a_front + b_front);
            move_either(b_is_last, a, a_back, b, b_back, output, a_back + b_back + 1);
            a_front += 1 - b_is_first;
            b_front += b_is_first;
            a_back -= 1 - b_is_last;
            b_back -= b_is_last;
        }
    }
    /* Under an order that contradicts itself the ends may have crossed, but no place lies past the output. */
    copy_items(a, a_front, a_back + 1, output, a_front + b_front);
    copy_items(b, b_front, b_back + 1, output, a_front + b_front);
}

static void sort_short_runs(item_source source, item_sink output, uint count) {
    for (uint start = 0; start < count; start += RUN_LENGTH) {
        item_run run = {0};
        UNROLL
        for (uint item = 0; item < RUN_LENGTH; item++) {
            run.keys[item] = source.keys[min(start + item, count - 1)];
            if (HAS_VALUES)
                run.values[item] = source.values[min(start + item, count - 1)];
        }
        sort_run(&run, count - start);
        UNROLL
        for (uint item = 0; item < RUN_LENGTH; item++) {
            if (start + item < count) {
                output.keys[start + item] = run.keys[item];
                if (HAS_VALUES)
                    output.values[start + item] = run.values[item];
            }
        }
    }
}

static void sort_tile(tile_memory tile, item_sink data, item_sink spare, bool ends_in_spare, uint count) {
    bool is_in_spare = ends_in_spare;
    for (uint length = RUN_LENGTH; length < count; length *= 2)
        is_in_spare = !is_in_spare;
    sort_short_runs(as_source(data), either_sink(is_in_spare, data, spare), count);
    for (uint length = RUN_LENGTH; length < count; length *= 2, is_in_spare = !is_in_spare) {
        item_source source = as_source(either_sink(is_in_spare, data, spare));
        item_sink output = either_sink(is_in_spare, spare, data);
        for (uint start = 0; start < count; start += 2 * length) {
            uint middle = min(start + length, count), end = min(middle + length, count);
            merge_tile(tile, source_at(source, start), middle - start, source_at(source, middle),
                       end - middle, sink_at(output, start));
        }
    }
}

#endif
