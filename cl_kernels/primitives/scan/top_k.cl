/* The k first elements of a sort order, in their own order. Counting a digit at a time finds the k-th rank;
 * then a scan places those before it and the first few that equal it. Takes COUNTS_DIGITS, WRITES_INDICES and
 * the defines of order.cl. The scratch holds a state for each digit and one more, and then the counts of each
 * digit. */
#include "primitives/elementwise.cl"
#include "primitives/sort/order.cl"

#define BINS (1 << CLD_TOP_DIGIT_BITS)
#define DIGITS ((KEY_BITS + CLD_TOP_DIGIT_BITS - 1) / CLD_TOP_DIGIT_BITS)

typedef uint2 sum_t; /* ranks up to the threshold, and those at it */

#define IS_EXACT 1
#define STAGES_MARKS 0
#define SUM_COUNTS_MARKS 0
#define COMPACTS 1
#define KEEPS_REST 0

typedef struct payload_t {
    element_t element;
#if HAS_VALUES
    value_t value;
#endif
} payload_t;

typedef struct item_t {
    payload_t payload;
} item_t;

typedef struct result_t {
    payload_t payload;
    ushort ties_before, ties_through; /* in the tile */
} result_t;

INLINE global cld_top_state *states_of(const call_arrays *arrays) {
    return (global cld_top_state *)arrays->scratch;
}

typedef cld_top_state ends_t;

INLINE ends_t open_ends(const call_arrays *arrays, cld_scan_params params) {
    return states_of(arrays)[DIGITS];
}

INLINE item_t load_item(const call_arrays *arrays, size_t index, bool is_inner) {
    item_t item = {{.element = ((global const element_t *)arrays->input)[index]}};
#if HAS_VALUES
    item.payload.value = WRITES_INDICES ? (value_t)index : ((global const value_t *)arrays->values)[index];
#endif
    return item;
}

INLINE bool is_marked(const call_arrays *arrays, ends_t ends, item_t item, uint index, bool is_inner) {
    return element_rank(item.payload.element) <= (key_bits)ends.threshold;
}

INLINE sum_t item_sum(ends_t ends, payload_t payload, bool has_mark, uint index) {
    return (sum_t)(has_mark, has_mark & (element_rank(payload.element) == (key_bits)ends.threshold));
}

INLINE uint marks_in(sum_t sum) {
    return sum.x;
}

INLINE result_t to_result(payload_t payload, uint index, sum_t before, sum_t after) {
    return (result_t){payload, before.y, after.y};
}

/* Ties past those that are wanted drop out. */
INLINE void emit(const call_arrays *arrays, ends_t ends, size_t place, result_t result, sum_t before) {
    uint dropped = sub_sat(before.y + result.ties_before, ends.wanted);
    if (sub_sat(before.y + result.ties_through, ends.wanted) == dropped &&
        element_rank(result.payload.element) <= (key_bits)ends.threshold) {
        ((global element_t *)arrays->output)[place - dropped] = result.payload.element;
#if HAS_VALUES
        ((global value_t *)arrays->second_output)[place - dropped] = result.payload.value;
#endif
    }
}

INLINE void finish(const call_arrays *arrays, sum_t total) {
}

#if !COUNTS_DIGITS
#include "primitives/scan/kernels.cl"
#else
#include "lib/group_scan.cl"

INLINE global uint *counts_of(const call_arrays *arrays, uint level) {
    return (global uint *)(states_of(arrays) + DIGITS + 1) + level * BINS;
}

/* The bits of a rank below its first `level` digits. */
INLINE uint bits_after(uint level) {
    return sub_sat((uint)KEY_BITS, level * CLD_TOP_DIGIT_BITS);
}

#define BINS_PER_WORKITEM (BINS / WORKGROUP_SIZE)

/* Adds the digit whose counts the launch before this one left. */
INLINE cld_top_state add_digit(local group_scan_memory *scan, local cld_top_state *chosen,
                               const call_arrays *arrays, uint level) {
    cld_top_state state = states_of(arrays)[level - 1];
    uint first = (uint)get_local_id(0) * BINS_PER_WORKITEM, shift = bits_after(level);
    global const uint *counts = counts_of(arrays, level - 1);
    sum_t own = 0, total;
    for (uint bin = first; bin < first + BINS_PER_WORKITEM; bin++)
        own.x += counts[bin];
    uint before = group_scan(scan, own, &total).x;
    ulong last_bin = (1UL << (bits_after(level - 1) - shift)) - 1;
    for (uint bin = first; bin < first + BINS_PER_WORKITEM; before += counts[bin++]) {
        bool takes_all = before + counts[bin] == state.wanted;
        if (before < state.wanted && state.wanted - before <= counts[bin])
            *chosen = (cld_top_state){state.threshold - ((last_bin - bin) << shift),
                                      takes_all ? UINT_MAX : state.wanted - before, takes_all};
    }
    local_barrier();
    return state.is_final ? state : *chosen;
}

/* Launch number DIGITS only adds the last digit. */
WORKGROUP_KERNEL(WORKGROUP_SIZE)
void count_digit(ARRAY_PARAMETERS, cld_scan_params params) {
    OPEN_ARRAYS(arrays, params.arrays);
    local group_scan_memory scan;
    local cld_top_state chosen;
    local uint counts[BINS + 1];
    uint level = params.level, k = params.k;
    cld_top_state state = {TOP_RANK, k < arrays.length ? k : UINT_MAX, k >= arrays.length};
    if (level > 0)
        state = add_digit(&scan, &chosen, &arrays, level);
    if (get_global_id(0) == 0)
        states_of(&arrays)[level] = state;
    for (uint bin = get_local_id(0); bin < BINS; bin += WORKGROUP_SIZE)
        counts[bin] = 0;
    local_barrier();

    uint length = state.is_final || level == DIGITS ? 0 : arrays.length, shift = bits_after(level + 1);
    key_bits open_bits = level == 0 ? TOP_RANK : ((key_bits)1 << bits_after(level)) - 1;
    for (ulong start = (ulong)get_group_id(0) * TILE; start < length;
         start += (ulong)get_num_groups(0) * TILE)
        FOR_EACH_LOADED(key_bits, key, index, start, length - start,
                        element_key(((global const element_t *)arrays.input)[index]), {
                            key_bits rank = rank_of_key(key);
                            if ((rank | open_bits) == (key_bits)state.threshold)
                                local_increment(counts + (uint)((rank & open_bits) >> shift));
                        });
    local_barrier();
    for (uint bin = get_local_id(0); bin < BINS; bin += WORKGROUP_SIZE)
        if (counts[bin] > 0)
            atomic_add(counts_of(&arrays, level) + bin, counts[bin]);
}
#endif
