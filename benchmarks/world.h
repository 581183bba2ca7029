/* A scene loaded into a clade world, with a tally of what its runs cost the device. */
#ifndef CLADE_BENCH_WORLD_H
#define CLADE_BENCH_WORLD_H

#include "contender.h"

typedef struct bench_world {
    const bench_task *task;
    clade_device *device;
    clade_world *world;
    clade_body_desc *bodies; /* copies of the scene's, to take this world's shapes and ids */
    clade_joint_desc *joints;
    clade_body_id *ids;
    uint64_t bytes_before, launches, waits;
    size_t runs;
    clade_device_usage at_start; /* of this run */
} bench_world;

/* Opening does the benchmark's own share of the work, so that loading can be timed. Buffers made before it do
 * not count as the world's. */
clade_status bench_open_world(bench_world *self, const bench_task *task, clade_device *device);
clade_status bench_load_world(bench_world *self);
void bench_close_world(bench_world *self);

void bench_begin_run(bench_world *self);

/* Waits for the device, which does not count as a wait of the run. */
clade_status bench_end_run(bench_world *self);

bench_costs bench_get_costs(const bench_world *self);

#endif
