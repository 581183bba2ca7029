/* Stable compaction: a scan of the mask gives each kept element its place.
 * Takes ELEMENT, a type of the elements' size, and the defines of tiled_scan.cl. */
typedef uint sum_t;
typedef ELEMENT element_t;

typedef struct scan_end {
    global const element_t *input;
    global element_t *output;
} scan_end;

static uint to_term(uint mask) {
    return mask != 0;
}

static void emit(scan_end end, uint index, uint place, uint is_kept) {
    if (is_kept)
        end.output[place] = end.input[index];
}

#include "primitives/tiled_scan.cl"

WORKGROUP_KERNEL(WORKGROUP_SIZE)
void write_kept(global const uint *mask, global const uint *live, global const uint *chunk_sums,
                global const element_t *restrict input, global element_t *restrict output, global uint *count,
                cld_scan_params params) {
    local scan_memory memory;
    scan_end end = {input + params.input_first, output + params.output_first};
    uint kept = scan_chunk(&memory, mask, live, chunk_sums, params, end);
    if (get_group_id(0) == params.chunks - 1 && get_local_id(0) == 0)
        count[params.count_first] = kept;
}
