/* Checks a query's answer against every body, for spheres or rays among boxes, spheres and capsules. */
#ifndef CLADE_BENCH_BRUTE_FORCE_H
#define CLADE_BENCH_BRUTE_FORCE_H

#include "scenes/scene.h"

/* Both rely on a new world numbering its bodies in order. The probe must start outside every body. */
bool is_first_hit(const bench_scene *scene, const clade_probe *probe, const clade_hit *hit);

bool are_all_overlaps(const bench_scene *scene, const clade_probe *probe, const clade_body_id *listed,
                      size_t count);

#endif
