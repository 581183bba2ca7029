/* How the digit counts of chunks and tiles tell each tile where its keys go.
 *
 * Chunk c leaves its counts in row c + 1. With IS_ORDERED, sum_chunk_rows then adds each row to the next.
 * Without, a chunk takes the next free part of each bin as it finishes counting, and its row says where. */
#ifndef CLADE_KERNELS_SORT_RADIX_CHUNKS_CL
#define CLADE_KERNELS_SORT_RADIX_CHUNKS_CL

#include "primitives/sort/radix_tables.cl"

typedef struct chunk {
    cld_bucket bucket;
    uint index;
    uint start, count;
    bool is_whole_bucket;
} chunk;

INLINE uint chunk_count(const radix_state *sort) {
    return sort->tables[CLD_CHUNK_COUNTS + sort->params.level];
}

INLINE chunk load_chunk(const radix_state *sort, uint index) {
    global const cld_bucket *stored = buckets_of(sort, sort->params.level) + index;
    cld_bucket bucket = {
        stored->start, stored->count, stored->first_chunk, stored->shift, stored->is_in_spare, 0, {0}};
    uint size = sort->params.chunk_size, before = (index - bucket.first_chunk) * size;
    return (chunk){bucket, index, bucket.start + before, min(bucket.count - before, size),
                   bucket.count <= size};
}

INLINE uint digit_of(element_t element, uint shift) {
    return (uint)(element_rank(element) >> shift) % BINS;
}

/* The rank that the others of the bucket are compared with. */
INLINE key_bits first_rank(const radix_state *sort, cld_bucket bucket) {
    return element_rank(side_of(sort, bucket.is_in_spare).keys[bucket.start]);
}

INLINE void report_varying(const radix_state *sort, cld_bucket bucket, ulong varying) {
    global uint *words = buckets_of(sort, sort->params.level)[bucket.first_chunk].varying;
    for (uint i = 0; i < KEY_BITS / 32; i++)
        atomic_or(words + i, (uint)(varying >> 32 * i));
}

INLINE key_bits varying_bits(const radix_state *sort, cld_bucket bucket) {
    global const uint *words = buckets_of(sort, sort->params.level)[bucket.first_chunk].varying;
    return (key_bits)upsample(words[1], words[0]);
}

INLINE global uint *chunk_row(const radix_state *sort, uint row) {
    return sort->tables + sort->params.chunk_rows + (ulong)row * BINS;
}

INLINE void report_count(const radix_state *sort, chunk own, uint digit, uint count) {
    if (!IS_ORDERED && !own.is_whole_bucket)
        count = atomic_add(totals_of(sort, sort->params.level, own.bucket) + digit, count);
    chunk_row(sort, own.index + 1)[digit] = count;
}

/* How many keys of the bucket have this digit (x), and how many of those go before the chunk's own (y). */
INLINE uint2 locate_digit(const radix_state *sort, chunk own, uint digit) {
#if IS_ORDERED
    uint first = own.bucket.first_chunk;
    return (uint2)(chunk_row(sort, first + chunks_in(sort, own.bucket))[digit],
                   chunk_row(sort, own.index)[digit]) -
           chunk_row(sort, first)[digit];
#else
    global const uint *row = chunk_row(sort, own.index + 1),
                      *totals = totals_of(sort, sort->params.level, own.bucket);
    return (uint2)((own.is_whole_bucket ? row : totals)[digit], row[digit] * !own.is_whole_bucket);
#endif
}

#endif
