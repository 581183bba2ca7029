/* The time of each stage, summed over the submissions of one step. */
#ifndef CLADE_PHYSICS_STAGE_TIMES_H
#define CLADE_PHYSICS_STAGE_TIMES_H

#include <clade/physics.h>

enum {
    CLD_MAX_STAGES = 16
};

typedef struct cld_stage_times {
    clade_stage_time totals[CLD_MAX_STAGES];
    size_t total_count;
    clade_status status;                 /* of reading the timestamps, which never fails a step */
    const char *pending[CLD_MAX_STAGES]; /* the stages in the recorder, each followed by a timestamp */
    size_t pending_count;
} cld_stage_times;

/* Records a stage, between timestamps if the world takes them. */
void cld_record_stage(clade_world *world, const char *name, void (*record)(clade_world *world));

/* Adds the recorder's timestamps to the totals, once it has been submitted. */
void cld_collect_stage_times(clade_world *world);

#endif
