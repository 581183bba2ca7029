/* What the manual's fragments of C use without declaring it. A fragment may declare the same names again. */
#include <clade/opencl.h>
#include <clade/physics.h>
#include <stdio.h>
#include <stdlib.h>

extern clade_device *device;
extern clade_recorder *recorder;
extern clade_world *world;
extern clade_buffer *counts;
extern clade_array depths, near, order, maps, columns, entries, row_starts;
extern size_t count;
extern struct hit {
    float t;
    uint32_t ray, face;
} *hits;
