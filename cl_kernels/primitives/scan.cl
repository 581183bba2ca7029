/* Prefix sums. Takes SUM, the elements' type, and the defines of tiled_scan.cl. */
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

typedef SUM sum_t;

typedef struct scan_end {
    global sum_t *output;
    bool is_inclusive;
} scan_end;

static sum_t to_term(sum_t element) {
    return element;
}

static void emit(scan_end end, uint index, sum_t before, sum_t term) {
    end.output[index] = end.is_inclusive ? before + term : before;
}

#include "primitives/tiled_scan.cl"

WORKGROUP_KERNEL(WORKGROUP_SIZE)
void write_sums(global const sum_t *input, global const uint *live, global const sum_t *chunk_sums,
                global sum_t *output, cld_scan_params params) {
    local scan_memory memory;
    scan_end end = {output + params.output_first, params.is_inclusive};
    scan_chunk(&memory, input, live, chunk_sums, params, end);
}
