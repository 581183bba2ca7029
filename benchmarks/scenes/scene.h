/* A physics scene as plain data, which clade and the peers all load, and the recipe of each. */
#ifndef CLADE_BENCH_SCENE_H
#define CLADE_BENCH_SCENE_H

#include "verdict.h"

#include <clade/physics.h>

CLADE_BEGIN_DECLARATIONS

#define SCENE_STEP_SECONDS (1.0f / 60)

enum {
    SCENE_MAX_HULLS = 3,
    SCENE_MAX_HULL_POINTS = 20,
    SCENE_OVERLAPS_KEPT = 8 /* for each probe */
};

typedef struct scene_hull {
    clade_vec3 points[SCENE_MAX_HULL_POINTS];
    size_t point_count;
} scene_hull;

typedef struct scene_mesh {
    clade_vec3 *vertices;
    uint32_t *indices;
    size_t vertex_count, triangle_count;
} scene_mesh;

/* A hull shape's geometry is an index into `hulls`, and the index of a joint's body one into `bodies`. */
typedef struct bench_scene {
    const struct scene_recipe *recipe;
    size_t size; /* as near to the size asked for as the layout allows */
    bool sleeping;
    clade_body_desc *bodies;
    clade_joint_desc *joints;
    clade_probe *probes; /* spheres; a ray has no radius */
    size_t body_count, joint_count, probe_count;
    scene_hull hulls[SCENE_MAX_HULLS];
    size_t hull_count;
    scene_mesh mesh;
} bench_scene;

/* What a contender made of a scene. */
typedef struct scene_outcome {
    clade_body_state *states; /* for each body */
    clade_hit *hits;          /* for each probe, as are the next two */
    uint32_t *overlap_counts;
    clade_body_id (*overlaps)[SCENE_OVERLAPS_KEPT];
} scene_outcome;

typedef struct scene_recipe {
    clade_status (*build)(bench_scene *scene, size_t size);
    void (*judge)(const bench_scene *scene, const scene_outcome *outcome, bench_verdict *verdict);
    size_t untimed_runs, timed_runs; /* 0 timed runs leaves their number open */
    size_t usual_sizes[2];           /* small enough for a CPU; the second may be 0 */
} scene_recipe;

extern const scene_recipe scene_pile, scene_asleep, scene_first_step, scene_falling, scene_bin, scene_pyramid,
    scene_mixed, scene_joints, scene_worlds, scene_rays, scene_sweeps, scene_overlaps;

/* Free each of these two after a failure as well. */
clade_status scene_build(const scene_recipe *recipe, size_t size, bench_scene *scene);
clade_status scene_create_outcome(const bench_scene *scene, scene_outcome *outcome);

void scene_free(bench_scene *scene);
void scene_free_outcome(scene_outcome *outcome);

CLADE_END_DECLARATIONS

#endif
