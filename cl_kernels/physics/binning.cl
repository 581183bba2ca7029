/* Puts the contacts in the solver's order, by bin and then by pair: count by blocks, scan, write. */
#include "physics/common.cl"

static uint block_count(cld_step_params params) {
    return params.pair_room / CLD_BIN_BLOCK;
}

static uint bin_of(uint colour) {
    return colour & CLD_SLEEPS ? CLD_BIN_ASLEEP : colour & ~CLD_HAS_CLAIMED;
}

kernel void count_bins(global const cld_summary *summary, global const uchar *colours, global uchar *ranks,
                       global uint *counts, cld_step_params params) {
    FOR_EACH_ITEM (block, block_count(params)) {
        uchar seen[CLD_BINS + 1] = {0};
        for (uint i = block * CLD_BIN_BLOCK; i < min((block + 1) * CLD_BIN_BLOCK, summary->pair_count); i++)
            ranks[i] = seen[bin_of(colours[i])]++;
        for (uint bin = 0; bin < CLD_BINS; bin++)
            counts[bin * block_count(params) + block] = seen[bin];
    }
}

/* `ends` holds the inclusive sums of the counts. */
static uint block_start(global const uint *ends, uint bin, uint block, cld_step_params params) {
    uint index = bin * block_count(params) + block;
    return params.shelved_contacts + (index > 0 ? ends[index - 1] : 0);
}

kernel void summarize_bins(global const uint *ends, global cld_summary *summary, cld_step_params params) {
    FOR_EACH_ITEM (bin, CLD_BINS + 1)
        summary->bin_starts[bin] = block_start(ends, bin, 0, params);
}

kernel void list_pairs_by_bin(global const cld_summary *summary, global const uchar *bins,
                              global const uchar *ranks, global const uint *ends, global uint *order,
                              cld_step_params params) {
    FOR_EACH_ITEM (i, summary->pair_count)
        order[block_start(ends, bins[i], i / CLD_BIN_BLOCK, params) - params.shelved_contacts + ranks[i]] = i;
}

kernel void place_contacts(global const cld_contact *manifolds, global const uchar *colours,
                           global const uchar *ranks, global const uint *ends, global const cld_body *bodies,
                           global cld_contact *contacts, global cld_marks *marks, cld_step_params params) {
    FOR_EACH_ITEM (i, params.count) {
        uint bin = bin_of(colours[i]);
        if (bin == CLD_NO_CONTACT)
            continue;
        contact_words words = load_contact(&manifolds[i]);
        cld_contact *contact = &words.contact;
        contact->colour = colours[i] & ~(CLD_SLEEPS | CLD_HAS_CLAIMED);
        if (bin < CLD_BIN_ASLEEP) {
            float scale = params.substep_seconds / contact->substep_seconds;
            UNROLL
            for (uint k = 0; k < CLD_MAX_POINTS; k++)
                contact->impulses[k] *= scale;
            contact->friction_impulse *= scale;
            contact->substep_seconds = params.substep_seconds;
        }
        store_contact(&contacts[block_start(ends, bin, i / CLD_BIN_BLOCK, params) + ranks[i]], words);
        if (bin != CLD_BIN_CROWDED && bin != CLD_BIN_UNCOLOURED)
            continue;
        if (bodies[contact->a].type == CLD_DYNAMIC)
            atomic_inc(&marks[contact->a].either.split_count);
        if (bodies[contact->b].type == CLD_DYNAMIC)
            atomic_inc(&marks[contact->b].either.split_count);
    }
}
