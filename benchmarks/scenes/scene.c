#include "scenes/scene.h"

#include <stdlib.h>

clade_status scene_build(const scene_recipe *recipe, size_t size, bench_scene *scene) {
    *scene = (bench_scene){.recipe = recipe};
    return recipe->build(scene, size);
}

clade_status scene_create_outcome(const bench_scene *scene, scene_outcome *outcome) {
    size_t probes = scene->probe_count + 1;
    *outcome = (scene_outcome){
        calloc(scene->body_count, sizeof *outcome->states), calloc(probes, sizeof *outcome->hits),
        calloc(probes, sizeof *outcome->overlap_counts), calloc(probes, sizeof *outcome->overlaps)};
    return outcome->states && outcome->hits && outcome->overlap_counts && outcome->overlaps
               ? CLADE_OK
               : CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "out of host memory");
}

void scene_free(bench_scene *scene) {
    free(scene->bodies);
    free(scene->joints);
    free(scene->probes);
    free(scene->mesh.vertices);
    free(scene->mesh.indices);
}

void scene_free_outcome(scene_outcome *outcome) {
    free(outcome->states);
    free(outcome->hits);
    free(outcome->overlap_counts);
    free(outcome->overlaps);
    *outcome = (scene_outcome){};
}
