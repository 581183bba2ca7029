#include "scenes/quality.h"

#include "scenes/vectors.h"

size_t count_non_finite(const bench_scene *scene, const clade_body_state *states) {
    size_t count = 0;
    for (const clade_body_state *state = states; state < states + scene->body_count; state++)
        count +=
            !state->is_finite || !isfinite(length(rotated(state->rotation, state->position)) +
                                           length(state->linear_velocity) + length(state->angular_velocity));
    return count;
}

float level_ground(const bench_scene *, clade_vec3) {
    return 0;
}

static clade_vec3 farthest_point(const bench_scene *scene, clade_shape shape, clade_vec3 direction) {
    if (shape.type != CLADE_SHAPE_HULL) {
        clade_vec3 core = shape.half_extents;
        clade_vec3 corner = {copysignf(core.x, direction.x), copysignf(core.y, direction.y),
                             copysignf(core.z, direction.z)};
        return plus(corner, scaled(direction, shape.radius));
    }
    const scene_hull *hull = &scene->hulls[shape.geometry];
    clade_vec3 farthest = hull->points[0];
    for (size_t i = 1; i < hull->point_count; i++)
        if (dot(hull->points[i], direction) > dot(farthest, direction))
            farthest = hull->points[i];
    return farthest;
}

float deepest_point(const bench_scene *scene, const clade_body_state *states, scene_ground *ground) {
    float deepest = -INFINITY;
    for (size_t i = 0; i < scene->body_count; i++) {
        if (scene->bodies[i].type != CLADE_BODY_DYNAMIC)
            continue;
        clade_vec3 down = unrotated(states[i].rotation, (clade_vec3){0, -1, 0});
        clade_vec3 lowest =
            plus(states[i].position,
                 rotated(states[i].rotation, farthest_point(scene, scene->bodies[i].shape, down)));
        deepest = fmaxf(deepest, ground(scene, lowest) - lowest.y);
    }
    return deepest;
}

static double specific_energy(clade_vec3 position, clade_vec3 velocity) {
    return dot(velocity, velocity) / 2 - dot(clade_world_defaults().gravity, position);
}

double energy_share(const bench_scene *scene, const clade_body_state *states) {
    double before = 0, after = 0;
    for (size_t i = 0; i < scene->body_count; i++)
        if (scene->bodies[i].type == CLADE_BODY_DYNAMIC) {
            before += specific_energy(scene->bodies[i].position, scene->bodies[i].linear_velocity);
            after += specific_energy(states[i].position, states[i].linear_velocity);
        }
    return after / before;
}

double speed_share(const bench_scene *scene, const clade_body_state *states) {
    double most_energy = 0, fastest = 0;
    for (size_t i = 0; i < scene->body_count; i++)
        if (scene->bodies[i].type == CLADE_BODY_DYNAMIC) {
            most_energy = fmax(most_energy,
                               specific_energy(scene->bodies[i].position, scene->bodies[i].linear_velocity));
            fastest = fmax(fastest, length(states[i].linear_velocity));
        }
    return fastest / sqrt(2 * most_energy);
}

/* Where a body has carried the point that began at `start`. */
static clade_vec3 carried(const clade_body_desc *body, const clade_body_state *state, clade_vec3 start) {
    return plus(state->position,
                rotated(state->rotation, unrotated(body->rotation, minus(start, body->position))));
}

float widest_anchor_gap(const bench_scene *scene, const clade_body_state *states) {
    float widest = 0;
    for (const clade_joint_desc *joint = scene->joints; joint < scene->joints + scene->joint_count; joint++) {
        size_t a = joint->a.index, b = joint->b.index;
        widest = fmaxf(widest, length(minus(carried(&scene->bodies[a], &states[a], joint->anchor),
                                            carried(&scene->bodies[b], &states[b], joint->anchor))));
    }
    return widest;
}
