/* Top-k of keys that fit one tile, by sorting them all. Takes WRITES_INDICES and the defines of order.cl. */
#include "primitives/arrays.cl"
#include "primitives/sort/merge_tiles.cl"

WORKGROUP_KERNEL(WORKGROUP_SIZE)
void top_of_tile(ARRAY_PARAMETERS, cld_scan_params params) {
    OPEN_ARRAYS(arrays, params.arrays);
    DECLARE_TILE(tile);
    FOR_EACH_ITEM (item, i, arrays.length) {
        if (IS_PRESENT(i)) {
            tile.keys[i] = ((global const element_t *)arrays.input)[i];
            if (HAS_VALUES)
                tile.values[i] = WRITES_INDICES ? (value_t)i : ((global const value_t *)arrays.values)[i];
        }
    }
    local_barrier();
    sort_in_tile(tile, 0, arrays.length, get_local_id(0), arrays.length, true);
    store_tile(tile, (item_sink){(global element_t *)arrays.output, (global value_t *)arrays.second_output},
               min(arrays.length, params.k));
}
