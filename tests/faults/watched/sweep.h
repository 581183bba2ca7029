/* Runs one piece of work again and again, with each of its calls failing in turn. */
#ifndef CLADE_FAULTS_SWEEP_H
#define CLADE_FAULTS_SWEEP_H

#include "faults/watched/watch.h"
#include "support/harness.h"

typedef struct outcome {
    bool has_succeeded;
    bool is_lost; /* the sweep has revived the device, but the contents of its buffers count for nothing */
} outcome;

typedef struct ordeal {
    void *subject;
    clade_status (*attempt)(void *subject);
    /* Checks what the attempt left, with no fault armed, and prepares the next one. */
    void (*verify)(void *subject, outcome result);
} ordeal;

/* One call finds no memory; or the driver and the allocator refuse everything from some call on. */
extern const fault passing_fault, lasting_fault;

/* For work that compiles, where every call would take minutes. */
fault at_each_place(fault kind);

/* Ends with an attempt that meets no fault. */
void sweep(ordeal work, fault kind);

/* A new device takes the place of `device`. When the test ends, no host memory, OpenCL object or counted byte
 * may be left of all that happened since. */
void switch_to_watched_device(clade_device_desc desc);

#endif
