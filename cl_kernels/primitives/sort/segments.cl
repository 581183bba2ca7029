/* The start of a sort of many segments. Those that fit a tile are merge-sorted at once, as many together as
 * fill it; the others go onto the radix sort's lists. Takes the defines of the files that it includes. */
typedef uint sum_t;

#include "lib/group_scan.cl"
#include "lib/search.cl"
#include "primitives/sort/merge_tiles.cl"
#include "primitives/sort/radix_tables.cl"

/* Overlapping segments would race with each other, and could overflow the lists. */
WORKGROUP_KERNEL(WORKGROUP_SIZE)
void check_segments(RADIX_PARAMETERS) {
    global const uint *offsets = segments + params.segments.first;
    ulong count = live_count(params.segments, segments_live);
    bool is_bad = false;
    for (ulong i = (ulong)get_global_id(0) * CHECKED_ITEMS, end = min(i + CHECKED_ITEMS + 1, count);
         i + 1 < end; i++)
        is_bad |= offsets[i] > offsets[i + 1];
    if (is_bad) {
        atomic_or(tables + CLD_HAS_BAD_SEGMENTS, 1);
        atomic_or(faults, CLD_FAULT_SEGMENTS);
    }
    report_overflow(params.keys, live, faults);
    report_overflow(params.segments, segments_live, faults);
}

/* The segments of one work-group. */
typedef struct segment_list {
    global const uint *offsets;
    uint count, key_count;
} segment_list;

INLINE uint segment_start(segment_list list, uint index) {
    return min(list.offsets[min(index, list.count)], list.key_count);
}

#if !IS_SERIAL
typedef struct batch_memory {
    group_scan_memory scan;
    uint starts[WORKGROUP_SIZE + 1];
    uint first_runs[WORKGROUP_SIZE + 1];
    uint longest;
} batch_memory;

/* The last segment of the batch whose runs begin at or before `run`. */
INLINE uint segment_at(local const batch_memory *memory, uint run) {
    uint segment;
    COUNT_BEFORE(segment, i, WORKGROUP_SIZE, memory->first_runs[i + 1] <= run);
    return segment;
}

/* Gives each segment from `first` on a work-item for each of its runs, as far as those last, and sorts them.
 * Returns how many segments are done with. */
INLINE uint sort_batch(local batch_memory *memory, tile_memory tile, item_sink all, segment_list list,
                       uint first) {
    uint id = get_local_id(0), start = segment_start(list, first + id),
         end = segment_start(list, first + id + 1);
    uint runs = (min(end - start, (uint)TILE + 1) + RUN_LENGTH - 1) / RUN_LENGTH, total;
    if (id == 0)
        memory->longest = 0;
    uint first_run = group_scan(&memory->scan, runs, &total);
    memory->starts[id] = start;
    memory->first_runs[id] = first_run;
    if (id == WORKGROUP_SIZE - 1) {
        memory->starts[WORKGROUP_SIZE] = end;
        memory->first_runs[WORKGROUP_SIZE] = total;
    }
    if (runs > 1 && first_run + runs <= WORKGROUP_SIZE)
        atomic_max(&memory->longest, end - start);
    local_barrier();

    uint taken = segment_at(memory, WORKGROUP_SIZE), own = segment_at(memory, id);
    uint origin = memory->starts[0], count = memory->starts[taken] - origin, longest = memory->longest;
    uint3 range = 0;
    if (own < taken)
        range = (uint3)(memory->starts[own] - origin, memory->starts[own + 1] - origin,
                        id - memory->first_runs[own]);
    item_sink data = sink_at(all, origin);
    load_tile(tile, as_source(data), count, as_source(data), count);
    sort_in_tile(tile, range.x, range.y, range.z, longest, false);
    store_tile(tile, data, count);
    local_barrier();
    return max(taken, 1U);
}
#endif

WORKGROUP_KERNEL(WORKGROUP_SIZE)
void sort_short_segments(RADIX_PARAMETERS) {
    DECLARE_TILE(tile);
    const radix_state sort = RADIX_STATE;
    ulong first = (ulong)get_group_id(0) * params.segments_per_group;
    uint all = tables[CLD_HAS_BAD_SEGMENTS] ? 0 : sub_sat(live_count(params.segments, segments_live), 1U);
    segment_list list = {segments + params.segments.first + first,
                         count_within(all, first, params.segments_per_group), live_count(params.keys, live)};
    for (uint i = get_local_id(0); i < list.count; i += WORKGROUP_SIZE) {
        uint start = segment_start(list, i), count = segment_start(list, i + 1) - start;
        if (count > TILE)
            add_range(&sort, 0, start, count, false, 0, TOP_RANK, false);
#if IS_SERIAL
        else
            sort_tile(tile, sink_at(sort.data, start), sink_at(sort.spare, start), false, count);
#endif
    }
#if !IS_SERIAL
    local batch_memory memory;
    for (uint done = 0; done < list.count;)
        done += sort_batch(&memory, tile, sort.data, list, done);
#endif
}
