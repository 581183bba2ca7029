/* A sample sort across the ranks of MPI_COMM_WORLD, each with a device of its own. */
#ifndef EXAMPLES_SAMPLE_SORT_H
#define EXAMPLES_SAMPLE_SORT_H

#include <clade/clade.h>

typedef struct key_list {
    uint64_t *keys; /* from malloc */
    int count;      /* as MPI counts */
} key_list;

/* Ends all ranks with clade's message unless the status is CLADE_OK, since the others would wait for ever. */
void must(clade_status status);

/* Zeroed memory, or the end of all ranks. */
void *allocate(int count, size_t size);

/* Every rank calls it, and gets other keys for its own. They are in order within each rank and from one rank
 * to the next. Ranks that start with equal shares end with nearly equal ones, whatever the keys are. */
void sample_sort(clade_device *device, key_list *own);

#endif
