/* The total time of each stage. */
#ifndef CRUMBLE_TIMELINE_H
#define CRUMBLE_TIMELINE_H

#include <clade/physics.h>

enum {
    MAX_STAGES = 32
};

typedef struct timeline {
    struct {
        char name[CLADE_LABEL_SIZE];
        double seconds;
    } stages[MAX_STAGES];
    size_t count;
} timeline;

double wall_seconds();
void add_time(timeline *times, const char *name, double seconds);

/* Each timestamp but the first names the stage that it ends. */
clade_status add_device_times(timeline *times, clade_recorder *recorder);
clade_status add_physics_times(timeline *times, clade_world *world);

void print_timeline(const timeline *times, double total_seconds);

#endif
