#include "physics/world.h"

#include <string.h>

void cld_record_stage(clade_world *world, const char *name, void (*record)(clade_world *world)) {
    cld_stage_times *times = &world->times;
    if (world->settings.timestamps && times->pending_count == 0)
        cld_recorded(world, clade_timestamp(world->launcher.recorder, "start"));
    record(world);
    if (world->settings.timestamps) {
        cld_recorded(world, clade_timestamp(world->launcher.recorder, name));
        times->pending[times->pending_count++] = name;
    }
}

static void add_time(cld_stage_times *times, const char *name, double seconds) {
    size_t i = 0;
    while (i < times->total_count && strcmp(times->totals[i].name, name) != 0)
        i++;
    if (i == times->total_count)
        times->totals[times->total_count++] = (clade_stage_time){name, 0};
    times->totals[i].seconds += seconds;
}

void cld_collect_stage_times(clade_world *world) {
    cld_stage_times *times = &world->times;
    if (times->pending_count == 0)
        return;
    clade_time stamps[CLD_MAX_STAGES + 1];
    size_t count;
    clade_status status =
        clade_recorder_get_times(world->launcher.recorder, stamps, CLD_MAX_STAGES + 1, &count);
    for (size_t i = 1; status == CLADE_OK && i < count; i++)
        add_time(times, times->pending[i - 1],
                 ((double)stamps[i].nanoseconds - (double)stamps[i - 1].nanoseconds) * 1e-9);
    times->status = status == CLADE_OK ? times->status : status;
    times->pending_count = 0;
}

static clade_status get_times(clade_world *world, clade_stage_time *times, size_t capacity, size_t *count) {
    CLADE_TRY(cld_check_free(world));
    CLD_REQUIRE(count);
    CLD_REQUIRE_LIST(times, capacity);
    if (!world->settings.timestamps)
        return CLD_BAD_ARGUMENT("the world was created without timestamps");
    cld_collect_stage_times(world);
    if (world->times.status != CLADE_OK)
        return CLADE_FAIL(world->times.status, "the driver did not give all timestamps of the last step");
    *count = world->times.total_count;
    for (size_t i = 0; i < *count && i < capacity; i++)
        times[i] = world->times.totals[i];
    return CLADE_OK;
}

clade_status clade_world_get_stage_times(clade_world *world, clade_stage_time *times, size_t capacity,
                                         size_t *count) {
    return cld_name_failure(__func__, get_times(world, times, capacity, count));
}
