/* Picks the first digit of a long sort from a sample of its keys. A wrong guess costs one count, for which
 * such a sort has a level to spare. */
#ifndef CLADE_KERNELS_SORT_RADIX_SAMPLE_CL
#define CLADE_KERNELS_SORT_RADIX_SAMPLE_CL

#include "lib/lanes.cl"
#include "primitives/sort/radix_chunks.cl"

#define SAMPLES_EACH 4
#define SAMPLES (WORKGROUP_SIZE * SAMPLES_EACH)

typedef struct sample_memory {
    uint varying[2];
    uint counts[BINS];
    uint is_uneven;
} sample_memory;

/* One from each stretch, at a scrambled place, so that keys which repeat in a pattern are seen whole. */
INLINE uint sample_place(uint number, uint count) {
    uint scramble = number * number * 0x9e3779b9U;
    return (uint)((ulong)number * count / SAMPLES) + mul_hi(scramble, count / SAMPLES);
}

/* The digit starts at the highest bit that varies, and is narrow only if it spreads the keys evenly. */
INLINE uint guess_first_shift(local sample_memory *memory, const radix_state *sort, uint count) {
    uint id = get_local_id(0), narrow_bits = sort->params.first_digit_bits;
    key_bits ranks[SAMPLES_EACH], first = element_rank(sort->data.keys[0]);
    ulong own = 0;
    UNROLL
    for (uint i = 0; i < SAMPLES_EACH; i++) {
        ranks[i] = element_rank(sort->data.keys[sample_place(id * SAMPLES_EACH + i, count)]);
        own |= ranks[i] ^ first;
    }
    for (uint bin = id; bin < BINS; bin += WORKGROUP_SIZE)
        memory->counts[bin] = 0;
    if (id == 0)
        memory->varying[0] = memory->varying[1] = memory->is_uneven = 0;
    local_barrier();
    for (uint i = 0; i < KEY_BITS / 32; i++)
        atomic_or(&memory->varying[i], (uint)(own >> 32 * i));
    local_barrier();
    key_bits varying = (key_bits)upsample(memory->varying[1], memory->varying[0]);
    uint shift = shift_for(varying, narrow_bits), crowd = 2 * (SAMPLES >> narrow_bits) + 16;
    UNROLL
    for (uint i = 0; i < SAMPLES_EACH; i++)
        if (atomic_inc(&memory->counts[(uint)(ranks[i] >> shift) % BINS]) == crowd)
            atomic_or(&memory->is_uneven, 1);
    local_barrier();
    return shift_for(varying, memory->is_uneven ? DIGIT_BITS : narrow_bits);
}

#endif
