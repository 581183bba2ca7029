/* Counts the elements in each bin. The keys hold the edges, if HAS_EDGES. With LOCAL_BINS above 0, each
 * work-group counts in local memory first. Takes the order of the input. */
#include "lib/key_order.cl"
#include "lib/search.cl"
#include "primitives/elementwise.cl"

#pragma OPENCL FP_CONTRACT OFF

#if KEY_IS_FLOAT && !HAS_EDGES && KEY_BITS == 64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define AS_REAL as_double
#else
#define AS_REAL(bits) as_float((uint)(bits))
#endif

/* Where the edges are few, a work-group encodes them once. */
#define KEPT_EDGES (HAS_EDGES && LOCAL_BINS <= 1024 ? LOCAL_BINS : 0)

typedef struct bin_range {
    key_bits first, width; /* codes */
    bool is_empty;
    local const key_bits *inner_edges;
} bin_range;

INLINE bin_range find_range(const call_arrays *arrays, cld_histogram_params params) {
    key_bits lower = HAS_EDGES ? arrays->keys[0] : (key_bits)params.lower;
    key_bits upper = HAS_EDGES ? arrays->keys[params.bins] : (key_bits)params.upper;
    key_bits first = first_equal_code(lower), end = first_equal_code(upper);
    key_bits last = params.includes_upper ? last_equal_code(upper) : end - 1;
    return (bin_range){first, last - first, params.includes_upper ? first > last : first >= end};
}

/* The bin of a key within the range. */
INLINE uint bin_within(const call_arrays *arrays, cld_histogram_params params, bin_range range, key_bits key,
                       key_bits offset) {
#if HAS_EDGES
    uint bin;
    COUNT_BEFORE(bin, edge, params.bins - 1,
                 (KEPT_EDGES > 0 ? range.inner_edges[edge] : first_equal_code(arrays->keys[edge + 1])) <=
                     key_encode(key));
    return bin;
#elif KEY_IS_FLOAT
    /* Shrunk, so that the difference cannot overflow. */
    return min(convert_uint_sat((AS_REAL(key) * AS_REAL(params.scale[1]) -
                                 AS_REAL(params.lower) * AS_REAL(params.scale[1])) *
                                AS_REAL(params.scale[0])),
               params.bins - 1);
#elif KEY_BITS == 32
    ulong fraction = (ulong)offset * (uint)(params.scale[1] >> 32) + mul_hi(offset, (uint)params.scale[1]);
    return offset * (uint)params.scale[0] + (uint)(fraction >> 32);
#else
    ulong fraction = offset * params.scale[1];
    bool carries = fraction + mul_hi(offset, params.scale[2]) < fraction;
    return (uint)(offset * params.scale[0] + mul_hi(offset, params.scale[1])) + carries;
#endif
}

/* `params.bins` for a key outside the range. */
INLINE uint bin_of(const call_arrays *arrays, cld_histogram_params params, bin_range range, key_bits key) {
    key_bits offset = key_encode(key) - range.first;
    uint bin = pinned(bin_within(arrays, params, range, key, offset));
    return pinned(offset <= range.width ? bin : params.bins);
}

/* Equal bins in a row share one atomic addition. */
typedef struct bin_run {
    uint bin, length;
} bin_run;

INLINE void extend_run(bin_run *run, uint bin, global uint *counts, uint bins) {
    if (bin != run->bin && run->bin < bins)
        atomic_add(counts + run->bin, run->length);
    *run = (bin_run){bin, bin == run->bin ? run->length + 1 : 1};
}

WORKGROUP_KERNEL(WORKGROUP_SIZE)
void count_bins(ARRAY_PARAMETERS, cld_histogram_params params) {
    OPEN_ARRAYS(arrays, params.arrays);
    bin_range range = find_range(&arrays, params);
    uint length = range.is_empty ? 0 : arrays.length;
#if KEPT_EDGES > 0
    local key_bits inner_edges[KEPT_EDGES];
    for (uint edge = get_local_id(0); edge + 1 < params.bins; edge += WORKGROUP_SIZE)
        inner_edges[edge] = first_equal_code(arrays.keys[edge + 1]);
    range.inner_edges = inner_edges;
#endif
#if LOCAL_BINS > 0
    local uint counts[LOCAL_BINS + 1];
    for (uint bin = get_local_id(0); bin <= params.bins; bin += WORKGROUP_SIZE)
        counts[bin] = 0;
    local_barrier();
#define COUNT(bin) local_increment(counts + (bin))
#else
    bin_run run = {params.bins, 0};
#define COUNT(bin) extend_run(&run, bin, arrays.output, params.bins)
#endif
    for (ulong start = (ulong)get_group_id(0) * TILE; start < length;
         start += (ulong)get_num_groups(0) * TILE)
        FOR_EACH_LOADED(key_bits, key, index, start, length - start, arrays.input[index],
                        COUNT(bin_of(&arrays, params, range, key)));
#if LOCAL_BINS > 0
    local_barrier();
    for (uint bin = get_local_id(0); bin < params.bins; bin += WORKGROUP_SIZE) {
        if (get_num_groups(0) == 1)
            arrays.output[bin] = counts[bin];
        else if (counts[bin] > 0)
            atomic_add(arrays.output + bin, counts[bin]);
    }
#else
    COUNT(params.bins);
#endif
}
