/* Turns a counted bucket into the work that follows it. Long bins become buckets of the next level, and
 * neighbouring short ones share a leaf. */
#ifndef CLADE_KERNELS_SORT_RADIX_PLAN_CL
#define CLADE_KERNELS_SORT_RADIX_PLAN_CL

#include "lib/group_scan.cl"
#include "lib/search.cl"
#include "primitives/sort/radix_chunks.cl"

#define BINS_PER_WORKITEM ((BINS + WORKGROUP_SIZE - 1) / WORKGROUP_SIZE)
#define FOR_EACH_OWN_BIN(bin)                                                                                \
    for (uint bin = fresh_local_id() * BINS_PER_WORKITEM;                                                    \
         bin < min((fresh_local_id() + 1) * BINS_PER_WORKITEM, (uint)BINS); bin++)

typedef struct plan_memory {
    uint starts[BINS + 1];
    uint ends[BINS]; /* of the piece that would begin at each bin */
    uint begins_piece[BINS];
} plan_memory;

/* The last bin that starts at or before `place`; BINS for the end. */
INLINE uint bin_at(local const plan_memory *memory, uint place) {
    uint bin;
    COUNT_BEFORE(bin, i, BINS, memory->starts[i + 1] <= place);
    return bin;
}

INLINE void cut_into_pieces(local plan_memory *memory, local group_scan_memory *scan, const radix_state *sort,
                            chunk own) {
    uint sum = 0;
    FOR_EACH_OWN_BIN (bin) {
        memory->starts[bin] = sum;
        sum += locate_digit(sort, own, bin).x;
    }
    sum_t total;
    sum = group_scan(scan, (sum_t)(sum, 0), &total).x;
    FOR_EACH_OWN_BIN (bin)
        memory->starts[bin] += sum;
    if (get_local_id(0) == 0)
        memory->starts[BINS] = own.bucket.count;
    local_barrier();
    FOR_EACH_OWN_BIN (bin) {
        memory->ends[bin] =
            max(bin + 1, bin_at(memory, add_sat(memory->starts[bin], sort->params.shared_leaf_capacity)));
        memory->begins_piece[bin] = false;
    }
    local_barrier();
    if (get_local_id(0) == 0)
        for (uint bin = 0; bin < BINS; bin = memory->ends[bin])
            memory->begins_piece[bin] = true;
    local_barrier();
}

/* Keys stay where they are if they agree on the digit, or if a sample missed that they differ above it. */
INLINE bool is_split(cld_bucket bucket, key_bits varying) {
    return (varying >> bucket.shift) - 1 < BINS - 1;
}

INLINE void plan_bucket(local plan_memory *memory, local group_scan_memory *scan, const radix_state *sort,
                        chunk own, key_bits varying) {
    cld_bucket bucket = own.bucket;
    key_bits undecided = varying & (((key_bits)1 << bucket.shift) - 1);
    key_bits shared = first_rank(sort, bucket) & ~(varying | (key_bits)(BINS - 1) << bucket.shift);
    bool is_in_spare = bucket.is_in_spare != is_split(bucket, varying),
         is_missed = varying >> bucket.shift >= BINS;
    cut_into_pieces(memory, scan, sort, own);
    if (is_missed && get_local_id(0) == 0)
        add_bucket(sort, sort->params.level + 1, bucket.start, bucket.count, is_in_spare, varying, false);
    else if (undecided == 0 && get_local_id(0) == 0)
        add_sorted(sort, bucket.start, bucket.count, is_in_spare);
    FOR_EACH_OWN_BIN (bin) {
        uint start = memory->starts[bin], end = memory->starts[memory->ends[bin]];
        /* A bin that is much like its neighbour is probably even inside as well. */
        bool is_even = (end - start) / 2 < memory->starts[(bin ^ 1) + 1] - memory->starts[bin ^ 1];
        if (!is_missed && undecided != 0 && memory->begins_piece[bin] && start < end)
            add_range(sort, sort->params.level + 1, bucket.start + start, end - start, is_in_spare,
                      shared | (key_bits)bin_at(memory, start) << bucket.shift,
                      shared | (key_bits)bin_at(memory, end - 1) << bucket.shift | undecided, is_even);
    }
}

#endif
