#include "scenes/layout.h"

#include "support/keys.h"

#include <stdlib.h>

static const float full_turn = 6.2831853f;

clade_status scene_reserve(bench_scene *scene, size_t bodies, size_t joints, size_t probes) {
    if (bodies > CLADE_MAX_BODIES)
        return CLADE_FAIL(CLADE_ERROR_LIMIT, "--size: %zu bodies are more than a world holds", bodies);
    scene->bodies = calloc(bodies, sizeof *scene->bodies);
    scene->joints = calloc(joints + 1, sizeof *scene->joints);
    scene->probes = calloc(probes + 1, sizeof *scene->probes);
    return scene->bodies && scene->joints && scene->probes
               ? CLADE_OK
               : CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "%zu bodies do not fit in memory", bodies);
}

clade_body_id scene_add_body(bench_scene *scene, clade_body_desc body) {
    scene->bodies[scene->body_count] = body;
    return (clade_body_id){.index = (uint32_t)scene->body_count++};
}

clade_body_desc body_at(clade_shape shape, clade_vec3 position) {
    clade_body_desc body = clade_body_defaults();
    body.shape = shape;
    body.position = position;
    return body;
}

clade_body_desc static_body_at(clade_shape shape, clade_vec3 position) {
    clade_body_desc body = body_at(shape, position);
    body.type = CLADE_BODY_STATIC;
    return body;
}

clade_body_desc capsule_between(clade_vec3 from, clade_vec3 to, float radius) {
    clade_vec3 span = minus(to, from);
    clade_body_desc body =
        body_at(clade_capsule(radius, length(span) / 2 - radius), scaled(plus(from, to), 0.5f));
    /* A half turn about the bisector takes y to the span. Its upward sense always has a bisector. */
    clade_vec3 axis = normalised(plus(scaled(span, span.y < 0 ? -1 : 1), (clade_vec3){0, length(span), 0}));
    body.rotation = (clade_quat){axis.x, axis.y, axis.z, 0};
    return body;
}

scene_grid grid_of_about(size_t count, size_t layers, float pitch) {
    size_t side = (size_t)fmax(1, round(sqrt((double)count / (double)layers)));
    return (scene_grid){side, side * side * layers, pitch};
}

float grid_half_width(scene_grid grid) {
    return (float)grid.side * grid.pitch / 2;
}

clade_vec3 grid_cell(scene_grid grid, size_t index) {
    size_t x = index / grid.side % grid.side, y = index / grid.side / grid.side, z = index % grid.side;
    float middle = (float)(grid.side - 1) / 2;
    return scaled((clade_vec3){(float)x - middle, (float)y + 0.5f, (float)z - middle}, grid.pitch);
}

float random_between(uint64_t *seed, float least, float most) {
    return least + (most - least) * (float)next_fraction(seed);
}

clade_vec3 random_direction(uint64_t *seed) {
    float y = random_between(seed, -1, 1), angle = random_between(seed, 0, full_turn);
    float radius = sqrtf(1 - y * y);
    return (clade_vec3){radius * cosf(angle), y, radius * sinf(angle)};
}

clade_quat random_rotation(uint64_t *seed) {
    float share = random_between(seed, 0, 1), first = sqrtf(share), second = sqrtf(1 - share);
    float a = random_between(seed, 0, full_turn), b = random_between(seed, 0, full_turn);
    return (clade_quat){first * sinf(a), first * cosf(a), second * sinf(b), second * cosf(b)};
}
