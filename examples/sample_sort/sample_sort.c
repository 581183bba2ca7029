#include "sample_sort.h"

#include <limits.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SAMPLES_PER_PAIR = 32 /* of ranks; a rank then ends with at most a sixteenth more than its share */
};

/* Equal keys are told apart by where they lie, so that a splitter can fall among the copies of a heavy key.
 */
typedef struct sample {
    uint64_t key;
    uint32_t rank, position;
} sample;

void must(clade_status status) {
    if (status == CLADE_OK)
        return;
    fprintf(stderr, "sample-sort: %s\n", clade_last_error());
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    exit(EXIT_FAILURE);
}

void *allocate(int count, size_t size) {
    void *memory = calloc((size_t)count + 1, size);
    must(memory ? CLADE_OK : CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "out of host memory"));
    return memory;
}

static void sort_keys(clade_device *device, key_list list) {
    must(clade_sort(clade_immediate(device),
                    &(clade_sort_desc){.keys = clade_host_array(CLADE_U64, list.keys, (size_t)list.count)}));
}

/* Fills `starts`, which has one more element than there are ranks, and gives the total. */
static int lay_end_to_end(const int *counts, int ranks, int *starts) {
    starts[0] = 0;
    for (int rank = 0; rank < ranks; rank++) {
        if (counts[rank] > INT_MAX - starts[rank])
            must(
                CLADE_FAIL(CLADE_ERROR_LIMIT, "a rank would get more than %d keys; use more ranks", INT_MAX));
        starts[rank + 1] = starts[rank] + counts[rank];
    }
    return starts[ranks];
}

/* The ranks' samples arrive in the order of their places, which a stable sort keeps among equal keys. */
static sample *sort_all_samples(clade_device *device, key_list sorted, int rank, int ranks) {
    int each = SAMPLES_PER_PAIR * ranks;
    sample *all = allocate(each * ranks, sizeof *all);
    for (int i = 0; i < each; i++) {
        uint32_t position = (uint32_t)((int64_t)i * sorted.count / each);
        all[rank * each + i] =
            (sample){sorted.count > 0 ? sorted.keys[position] : UINT64_MAX, (uint32_t)rank, position};
    }
    MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, all, each * (int)sizeof *all, MPI_BYTE, MPI_COMM_WORLD);
    clade_array records =
        clade_with_value_field(clade_host_array(CLADE_U64, all, (size_t)each * (size_t)ranks), CLADE_U64);
    must(clade_sort(clade_immediate(device), &(clade_sort_desc){.keys = records}));
    return all;
}

/* How many keys of this rank go before the splitter. */
static int count_before(key_list sorted, uint32_t rank, sample splitter) {
    if (rank == splitter.rank)
        return (int)splitter.position;
    int low = 0;
    for (int high = sorted.count; low < high;) {
        int middle = low + (high - low) / 2;
        if (sorted.keys[middle] < splitter.key ||
            (sorted.keys[middle] == splitter.key && rank < splitter.rank))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void count_for_each_rank(clade_device *device, key_list sorted, int rank, int ranks, int *counts) {
    sample *samples = sort_all_samples(device, sorted, rank, ranks);
    for (int next = 1, start = 0; next <= ranks; start += counts[next++ - 1]) {
        int end = next < ranks
                      ? count_before(sorted, (uint32_t)rank, samples[next * SAMPLES_PER_PAIR * ranks])
                      : sorted.count;
        counts[next - 1] = end - start;
    }
    free(samples);
}

void sample_sort(clade_device *device, key_list *own) {
    int rank, ranks;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    int *sent = allocate(4 * (ranks + 1), sizeof *sent), *sent_starts = sent + ranks + 1,
        *received = sent_starts + ranks + 1, *received_starts = received + ranks + 1;

    sort_keys(device, *own);
    count_for_each_rank(device, *own, rank, ranks, sent);
    lay_end_to_end(sent, ranks, sent_starts);
    MPI_Alltoall(sent, 1, MPI_INT, received, 1, MPI_INT, MPI_COMM_WORLD);
    key_list share = {.count = lay_end_to_end(received, ranks, received_starts)};
    share.keys = allocate(share.count, sizeof *share.keys);
    MPI_Alltoallv(own->keys, sent, sent_starts, MPI_UINT64_T, share.keys, received, received_starts,
                  MPI_UINT64_T, MPI_COMM_WORLD);
    free(own->keys);
    free(sent);
    *own = share;
    sort_keys(device, share);
}
