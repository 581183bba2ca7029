/* Puts the contacts in the solver's order, by bin and then by pair: count by blocks, scan, write. */
#include "physics/sleep.cl"

static uint block_count(cld_step_params params) {
    return params.pair_capacity / CLD_BIN_BLOCK;
}

kernel void choose_bins(global const cld_summary *summary, global const cld_pair *pairs,
                        global const uchar *colours, global const cld_marks *marks, global uchar *bins,
                        cld_step_params params) {
    FOR_EACH_ITEM (i, params.pair_capacity) {
        uchar bin = i < summary->pair_count ? colours[i] : CLD_NO_CONTACT;
        if (bin < CLD_BIN_SENSED && (is_asleep(marks, pairs[i].a) || is_asleep(marks, pairs[i].b)))
            bin = CLD_BIN_ASLEEP;
        bins[i] = bin;
    }
}

kernel void count_bins(global const uchar *bins, global uchar *ranks, global uint *counts,
                       cld_step_params params) {
    FOR_EACH_ITEM (block, block_count(params)) {
        uchar seen[CLD_BINS + 1] = {0};
        for (uint i = block * CLD_BIN_BLOCK; i < (block + 1) * CLD_BIN_BLOCK; i++)
            ranks[i] = seen[bins[i]]++;
        for (uint bin = 0; bin < CLD_BINS; bin++)
            counts[bin * block_count(params) + block] = seen[bin];
    }
}

/* `ends` holds the inclusive sums of the counts. */
static uint block_start(global const uint *ends, uint bin, uint block, cld_step_params params) {
    uint index = bin * block_count(params) + block;
    return index > 0 ? ends[index - 1] : 0;
}

kernel void summarize_bins(global const uint *ends, global cld_summary *summary, cld_step_params params) {
    FOR_EACH_ITEM (bin, CLD_BINS + 1)
        summary->bin_starts[bin] = block_start(ends, bin, 0, params);
}

/* NVIDIA's compiler copies a large struct several times more slowly than this. */
static void copy_contact(global const cld_contact *source, uint colour, global cld_contact *destination) {
    uint4 parts[sizeof(cld_contact) / sizeof(uint4)];
    UNROLL
    for (uint i = 0; i < sizeof parts / sizeof *parts; i++)
        parts[i] = ((global const uint4 *)source)[i];
    parts[sizeof parts / sizeof *parts - 1].w = colour;
    UNROLL
    for (uint i = 0; i < sizeof parts / sizeof *parts; i++)
        ((global uint4 *)destination)[i] = parts[i];
}

/* The first kernel of a step to change what the next step starts from. */
kernel void place_contacts(global const cld_contact *manifolds, global const uchar *colours,
                           global const uchar *bins, global const uchar *ranks, global const uint *ends,
                           global const cld_body *bodies, global cld_contact *contacts,
                           global cld_marks *marks, cld_step_params params) {
    FOR_EACH_ITEM (i, params.count) {
        uint bin = bins[i];
        if (bin == CLD_NO_CONTACT)
            continue;
        global cld_contact *placed = &contacts[block_start(ends, bin, i / CLD_BIN_BLOCK, params) + ranks[i]];
        copy_contact(&manifolds[i], colours[i], placed);

        if (bin != CLD_BIN_CROWDED && bin != CLD_BIN_UNCOLOURED)
            continue;
        if (bodies[manifolds[i].a].type == CLD_DYNAMIC)
            atomic_inc(&marks[manifolds[i].a].split_count);
        if (bodies[manifolds[i].b].type == CLD_DYNAMIC)
            atomic_inc(&marks[manifolds[i].b].split_count);
    }
}
