#include "timeline.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

double wall_seconds() {
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

void add_time(timeline *times, const char *name, double seconds) {
    size_t i = 0;
    while (i < times->count && strcmp(times->stages[i].name, name) != 0)
        i++;
    if (i == times->count)
        snprintf(times->stages[times->count++].name, CLADE_LABEL_SIZE, "%s", name);
    times->stages[i].seconds += seconds;
}

clade_status add_device_times(timeline *times, clade_recorder *recorder) {
    clade_time stamps[MAX_STAGES];
    size_t count;
    CLADE_TRY(clade_recorder_get_times(recorder, stamps, MAX_STAGES, &count));
    for (size_t i = 1; i < count; i++)
        add_time(times, stamps[i].label, (double)(stamps[i].nanoseconds - stamps[i - 1].nanoseconds) * 1e-9);
    return CLADE_OK;
}

clade_status add_physics_times(timeline *times, clade_world *world) {
    clade_stage_time stages[MAX_STAGES];
    size_t count;
    CLADE_TRY(clade_world_get_stage_times(world, stages, MAX_STAGES, &count));
    for (size_t i = 0; i < count; i++) {
        char name[CLADE_LABEL_SIZE];
        snprintf(name, sizeof name, "physics: %s", stages[i].name);
        add_time(times, name, stages[i].seconds);
    }
    return CLADE_OK;
}

void print_timeline(const timeline *times, double total_seconds) {
    static const char format[] = "  %-24s %10.2f ms\n";
    double rest = total_seconds;
    for (size_t i = 0; i < times->count; i++) {
        printf(format, times->stages[i].name, times->stages[i].seconds * 1e3);
        rest -= times->stages[i].seconds;
    }
    printf(format, "compiling and the rest", rest * 1e3);
    printf(format, "total", total_seconds * 1e3);
}
