/* A scan with one work-group for each tile. With LOOKS_BACK it is one launch. Without, sum_level first fills
 * the tree a level at a time, and no work-group waits for another. With CLEANS_UP the last tile empties the
 * tree again, for the next scan. REVERSES_TILES is for tests. */
#ifndef CLADE_KERNELS_SCAN_TILED_SCAN_CL
#define CLADE_KERNELS_SCAN_TILED_SCAN_CL

#include "lib/steps.cl"
#include "primitives/scan/sum_tree.cl"

#define EMIT_BATCH 8
#define PREFETCH_DISTANCE (3 << 20)

#if !COMPACTS
#define marks_in(sum) 0U
#endif
#if KEEPS_REST
#define first_of_rest(ends) (ends).kept
#else
#define first_of_rest(ends) 0U
#endif

#if !LOOKS_BACK
WORKGROUP_KERNEL(WORKGROUP_SIZE)
void sum_level(ARRAY_PARAMETERS, cld_scan_params params) {
    OPEN_ARRAYS(arrays, params.arrays);
    local tile_memory memory;
    local uint unused;
    sum_tree tree = {sums, params.tiles};
    uint node = node_at(params.level, get_group_id(0));
    sum_t sum;
    if (params.level == 0)
        sum = sum_tile(&memory, &arrays, open_ends(&arrays, params), get_group_id(0) * TILE);
    else
        sum = sum_nodes(&memory.group, &unused, tree, node, 0, 0);
    if (get_local_id(0) == 0)
        write_node(tree, node, sum);
}
#endif

#if WORKGROUP_SIZE == 1
INLINE void emit_row(const call_arrays *arrays, ends_t ends, size_t start, sum_t before, sum_t total,
                     bool is_inner) {
    size_t end = start + count_within(arrays->length, start, TILE);
    uint kept = marks_in(before), all_kept = kept + marks_in(total);
    sum_t blocks = no_sum();
    for (; start < end; start += BLOCK) {
        sum_t block = no_sum(), running = blocks;
        for (size_t i = start, block_end = min(start + BLOCK, end); i < block_end; i++) {
            item_t item = load_item(arrays, i, is_inner);
            bool has_mark = is_marked(arrays, ends, item, (uint)i, is_inner);
            block = sum_of(block, item_sum(ends, item.payload, has_mark, (uint)i));
            sum_t after = ITEMS > BLOCK ? sum_of(blocks, block) : block;
            uint rest = first_of_rest(ends) + (uint)i - kept, choice = 0U - (KEEPS_REST && !has_mark);
            /* Writing whenever a marked item is still to come avoids a branch that nothing predicts. */
            if (!COMPACTS || KEEPS_REST || kept < all_kept)
                emit(arrays, ends, COMPACTS ? bitselect(kept, rest, choice) : i,
                     to_result(item.payload, (uint)i, running, after), before);
            kept += has_mark;
            running = after;
        }
        blocks = running;
    }
}

/* The sum of some items that have no mark. As a bare term it stays in a register of its own type. */
#ifdef RESTARTS_AT_MARKS
#define stretch_t term_t
#define no_stretch no_term
#define extend_stretch(stretch, ends, payload, index) combine(stretch, term_of(payload, index))
#define stretch_as_sum(stretch) ((sum_t){stretch, 0})
#else
#define stretch_t sum_t
#define no_stretch no_sum
#define extend_stretch(stretch, ends, payload, index) sum_of(stretch, item_sum(ends, payload, false, index))
#define stretch_as_sum(stretch) (stretch)
#endif

/* Where nearly all items have a mark or nearly none, a branch leaves each only its own side's work, and the
 * next place does not wait for its load. */
INLINE void emit_predictable_row(const call_arrays *arrays, ends_t ends, size_t start, sum_t before) {
    uint kept = marks_in(before);
    sum_t blocks = no_sum();
    for (size_t end = start + TILE; start < end; start += BLOCK) {
        stretch_t block = no_stretch();
        for (size_t i = start, block_end = min(start + BLOCK, end); i < block_end; i++) {
            item_t item = load_item(arrays, i, true);
            sum_t running = sum_of(blocks, stretch_as_sum(block));
            if (is_marked(arrays, ends, item, (uint)i, true)) {
                blocks = sum_of(running, item_sum(ends, item.payload, true, (uint)i));
                block = no_stretch();
                emit(arrays, ends, COMPACTS ? kept : i, to_result(item.payload, (uint)i, running, blocks),
                     before);
                kept = opaque(kept + 1);
                continue;
            }
            block = extend_stretch(block, ends, item.payload, (uint)i);
            if (!COMPACTS)
                emit(arrays, ends, i,
                     to_result(item.payload, (uint)i, running, sum_of(blocks, stretch_as_sum(block))),
                     before);
        }
        blocks = sum_of(blocks, stretch_as_sum(block));
    }
}

/* Gives the sum up to the end of the tile. */
INLINE sum_t scan_tile(local tile_memory *memory, local uint *missing, const call_arrays *arrays, ends_t ends,
                       sum_tree tree, uint tile) {
    size_t start = (size_t)tile * TILE;
    sum_t before = sum_nodes(&memory->group, missing, tree, ALL_BEFORE, tile, 0), total;
    if (tree.tiles > 1)
        read_node(tree, node_at(0, tile), 0, &total);
    else
        total = sum_tile(memory, arrays, ends, start);
#ifdef RESTARTS_AT_MARKS
    uint marks = total.runs;
#else
    uint marks = COMPACTS && !KEEPS_REST ? marks_in(total) : TILE / 2;
#endif
    if (!is_inner_tile(arrays, start))
        emit_row(arrays, ends, start, before, total, false);
    else if (min(marks, TILE - marks) < TILE / 32)
        emit_predictable_row(arrays, ends, start, before);
    else
        emit_row(arrays, ends, start, before, total, true);
    return sum_of(before, total);
}
#else
/* Puts the results in the order of the output. `before` is the sum of the tile before the row. */
INLINE void stage_results(local tile_memory *memory, const item_row *row, ends_t ends, sum_t before,
                          sum_t total) {
    sum_t sum = before;
    uint first = fresh_local_id() * ITEMS;
    local result_t *next = memory->shared.results + (COMPACTS ? marks_in(sum) : first);
    local result_t *rest = memory->shared.results + (marks_in(total) + first - marks_in(sum));
    UNROLL
    for (uint item = 0; item < ITEMS; item++) {
        sum_t after = sum_of(sum, sum_in_row(row, ends, item));
        result_t result = to_result(row->payloads[item], row->start + item, sum, after);
        if (!COMPACTS || has_mark(row, item))
            *next++ = result;
        else if (KEEPS_REST)
            *rest++ = result;
        sum = after;
    }
}

INLINE void emit_results(local const result_t *results, const call_arrays *arrays, ends_t ends, size_t place,
                         uint count, sum_t before) {
    int skew = misalignment((size_t)(arrays->output + place), sizeof(output_t)),
        first = (int)fresh_local_id() - skew;
    /* All work-items take the same turns, since PoCL 3 miscompiles a loop here in which they do not. */
    for (int done = 0; done < (int)count + skew; done += EMIT_BATCH * WORKGROUP_SIZE) {
        UNROLL
        for (int item = 0; item < EMIT_BATCH; item++) {
            int i = first + done + item * WORKGROUP_SIZE;
            if ((uint)i < count)
                emit(arrays, ends, place + (long)(first + done) + item * WORKGROUP_SIZE, results[i], before);
        }
    }
}

INLINE sum_t scan_tile(local tile_memory *memory, local uint *missing, const call_arrays *arrays, ends_t ends,
                       sum_tree tree, uint tile) {
    size_t start = (size_t)tile * TILE;
    /* A later tile then has its sum early, and those after it wait less. With more arrays there is no gain.
     */
    ulong ahead = (ulong)start * sizeof(input_t) + PREFETCH_DISTANCE;
    if (!arrays->keys || (global const void *)arrays->keys == arrays->input)
        prefetch_bytes(arrays->input, ahead,
                       min(ahead + TILE * sizeof(input_t), (ulong)arrays->length * sizeof(input_t)));
    item_row row;
    sum_t total, sum = load_row(&row, memory, arrays, ends, start, &total);
    if (fresh_local_id() == WORKGROUP_SIZE - 1) {
        if (LOOKS_BACK && tree.tiles > 1)
            write_node(tree, node_at(0, tile), total);
        if (LOOKS_BACK && IS_IN_PLACE)
            fence_for_all_groups();
        *missing = NO_NODE;
    }
    stage_results(memory, &row, ends, sum, total);
    global_barrier();
#if LOOKS_BACK
    sum_t before = look_back(&memory->group, missing, arrays, ends, tree, tile);
#else
    sum_t before = sum_nodes(&memory->group, missing, tree, ALL_BEFORE, tile, 0);
#endif
    if (CLEANS_UP)
        local_barrier();
    uint arrival = CLEANS_UP ? arrive(arrays->sums) : 0;
    uint count = count_within(arrays->length, start, TILE), kept = COMPACTS ? marks_in(total) : count;
    emit_results(memory->shared.results, arrays, ends, COMPACTS ? marks_in(before) : start, kept, before);
    if (KEEPS_REST)
        emit_results(memory->shared.results + kept, arrays, ends,
                     first_of_rest(ends) + start - marks_in(before), count - kept, before);
    if (CLEANS_UP)
        if (is_last_to_arrive(missing, arrays->sums, arrival, sub_sat(arrays->length, 1U) / TILE + 1))
            empty_tree(tree);
    return sum_of(before, total);
}
#endif

WORKGROUP_KERNEL(WORKGROUP_SIZE)
void scan_tiles(ARRAY_PARAMETERS, cld_scan_params params) {
    OPEN_ARRAYS(arrays, params.arrays);
    local tile_memory memory;
    local uint missing;
    uint tile = REVERSES_TILES ? params.tiles - 1 - (uint)get_group_id(0) : (uint)get_group_id(0);
    uint last_tile = sub_sat(arrays.length, 1U) / TILE;
    if (tile > last_tile)
        return;
    sum_t total = scan_tile(&memory, &missing, &arrays, open_ends(&arrays, params),
                            (sum_tree){sums, params.tiles}, tile);
    if (tile == last_tile && get_local_id(0) == 0)
        finish(&arrays, total);
}

#endif
