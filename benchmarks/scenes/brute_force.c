#include "scenes/brute_force.h"

#include "scenes/vectors.h"

/* A probe that comes this near to grazing a body may find it or not. */
static const float tolerance = 0.002f;

/* Negative inside. Each shape is a box, which may have no size, rounded by its radius. */
static float distance_to(const clade_body_desc *body, clade_vec3 point) {
    clade_vec3 local = unrotated(body->rotation, minus(point, body->position));
    clade_vec3 gaps =
        minus((clade_vec3){fabsf(local.x), fabsf(local.y), fabsf(local.z)}, body->shape.half_extents);
    float outside = length((clade_vec3){fmaxf(gaps.x, 0), fmaxf(gaps.y, 0), fmaxf(gaps.z, 0)});
    return outside + fminf(fmaxf(gaps.x, fmaxf(gaps.y, gaps.z)), 0) - body->shape.radius;
}

static float gap_at(const clade_body_desc *body, const clade_probe *probe, float fraction) {
    return distance_to(body, plus(probe->ray.origin, scaled(probe->ray.motion, fraction))) -
           probe->shape.radius;
}

static bool line_passes_near(const clade_body_desc *body, const clade_probe *probe) {
    float reach = length(body->shape.half_extents) + body->shape.radius + probe->shape.radius;
    return length(cross(minus(body->position, probe->ray.origin), normalised(probe->ray.motion))) <= reach;
}

/* The gap is convex along the path, so a search by thirds finds its least. */
static float least_gap_until(const clade_body_desc *body, const clade_probe *probe, float end) {
    float start = 0;
    for (int round = 0; round < 40; round++) {
        float third = (end - start) / 3;
        if (gap_at(body, probe, start + third) < gap_at(body, probe, end - third))
            end -= third;
        else
            start += third;
    }
    return gap_at(body, probe, start);
}

static bool is_touch(const bench_scene *scene, const clade_probe *probe, const clade_hit *hit) {
    if (hit->body.index >= scene->body_count || hit->fraction < 0 || hit->fraction > 1)
        return false;
    const clade_body_desc *body = &scene->bodies[hit->body.index];
    return fabsf(gap_at(body, probe, hit->fraction)) <= tolerance &&
           fabsf(distance_to(body, hit->point)) <= tolerance;
}

bool is_first_hit(const bench_scene *scene, const clade_probe *probe, const clade_hit *hit) {
    for (const clade_body_desc *body = scene->bodies; body < scene->bodies + scene->body_count; body++)
        if (line_passes_near(body, probe) && least_gap_until(body, probe, hit->fraction) < -tolerance)
            return false;
    return hit->body.generation != 0 ? is_touch(scene, probe, hit) : hit->fraction == 1;
}

bool are_all_overlaps(const bench_scene *scene, const clade_probe *probe, const clade_body_id *listed,
                      size_t count) {
    size_t matched = 0;
    for (size_t i = 0; i < scene->body_count; i++) {
        bool is_listed = false;
        for (size_t slot = 0; slot < count && slot < SCENE_OVERLAPS_KEPT; slot++)
            is_listed |= listed[slot].index == i;
        float gap = gap_at(&scene->bodies[i], probe, 0);
        if (is_listed ? gap > tolerance : gap < -tolerance)
            return false;
        matched += is_listed;
    }
    return matched == count;
}
