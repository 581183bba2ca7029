/* A scan with one work-group for each tile. With LOOKS_BACK it is one launch. Without, sum_level first fills
 * the tree a level at a time, and no work-group waits for another. REVERSES_TILES is for tests. */
#ifndef CLADE_KERNELS_SCAN_TILED_SCAN_CL
#define CLADE_KERNELS_SCAN_TILED_SCAN_CL

#include "primitives/scan/sum_tree.cl"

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
/* Gives the sum up to the end of the tile. */
INLINE sum_t scan_tile(local tile_memory *memory, local uint *missing, const call_arrays *arrays, ends_t ends,
                       sum_tree tree, uint tile) {
    size_t start = (size_t)tile * TILE, end = start + count_within(arrays->length, start, TILE);
    sum_t before = sum_nodes(&memory->group, missing, tree, ALL_BEFORE, tile, 0), total;
    if (tree.tiles > 1)
        read_node(tree, node_at(0, tile), 0, &total);
    else
        total = sum_tile(memory, arrays, ends, start);
    sum_t tile_end = sum_of(before, total), blocks = no_sum();
    for (; start < end; start += BLOCK) {
        sum_t base = sum_of(before, blocks), block = no_sum(), running = base;
        for (size_t i = start, block_end = min(start + BLOCK, end); i < block_end; i++) {
            item_t item = load_item(arrays, i);
            block = sum_of(block, item_sum(arrays, ends, item, (uint)i));
            sum_t after = sum_of(base, block);
            emit(arrays, ends, i, item, running, after, tile_end);
            running = after;
        }
        blocks = sum_of(blocks, block);
    }
    return tile_end;
}
#else
INLINE sum_t scan_tile(local tile_memory *memory, local uint *missing, const call_arrays *arrays, ends_t ends,
                       sum_tree tree, uint tile) {
    size_t start = (size_t)tile * TILE;
    item_t items[ITEMS] = {0};
    load_items(items, arrays, start);
    sum_t total, sum = stage_sums(memory, arrays, ends, items, start, &total);
    uint id = fresh_local_id();
    if (id == WORKGROUP_SIZE - 1) {
        if (LOOKS_BACK && tree.tiles > 1)
            write_node(tree, node_at(0, tile), total);
        if (LOOKS_BACK && IS_IN_PLACE)
            fence_for_all_groups();
        memory->sums[TILE] = total;
        *missing = NO_NODE;
    }
    local sum_t *row = memory->sums + id * ITEMS;
    UNROLL
    for (uint item = 0; item < ITEMS; item++) {
        sum_t next = sum_of(sum, row[item]);
        row[item] = sum;
        sum = next;
    }
    local_barrier();
#if LOOKS_BACK
    sum_t before = look_back(&memory->group, missing, arrays, ends, tree, tile);
#else
    sum_t before = sum_nodes(&memory->group, missing, tree, ALL_BEFORE, tile, 0);
#endif
    sum_t tile_end = sum_of(before, total);
    size_t first = start + fresh_local_id();
    FOR_EACH_ITEM (item, i, count_within(arrays->length, start, TILE)) {
        sum_t from = sum_of(before, memory->sums[i]), to = sum_of(before, memory->sums[i + 1]);
        if (IS_PRESENT(i))
            emit(arrays, ends, first + item * WORKGROUP_SIZE, items[item], from, to, tile_end);
    }
    return tile_end;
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
