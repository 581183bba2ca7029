/* Stands between clade and both OpenCL and the allocator, to count what it holds and to make calls fail. */
#ifndef CLADE_FAULTS_WATCH_H
#define CLADE_FAULTS_WATCH_H

#include <stddef.h>
#include <stdint.h>

/* Of the libraries and the tests together, without what the driver allocates for itself. */
typedef struct holdings {
    int64_t host_bytes;
    int64_t driver_references; /* to OpenCL objects; a mapping counts as one */
} holdings;

holdings current_holdings();

typedef struct fault {
    int32_t code;     /* that an OpenCL call gives */
    bool is_lasting;  /* all later calls fail too */
    size_t index;     /* of the call that fails, or */
    bool by_place;    /* the first call from a chain of callers that has not failed since forget_places */
    const char *only; /* optional: calls count only if their name starts thus */
} fault;

void arm(fault planned);

/* Gives the name of the call that failed first, or NULL if the fault was never reached. */
const char *disarm();

void forget_places();

#endif
