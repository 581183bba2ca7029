#include "scene.h"

#include <math.h>
#include <stdlib.h>

constexpr int KINDS = 6;
constexpr int CHAINS = 3;
constexpr int LINKS = 20;

/* Gives the middle of the model's top. */
static clade_vec3 top_of(const model *shape) {
    clade_vec3 top = {};
    for (const clade_vec3 *v = shape->corners; v < shape->corners + 3 * shape->triangle_count; v++)
        top = (clade_vec3){fmaxf(top.x, v->x / 2), fmaxf(top.y, v->y), fmaxf(top.z, v->z / 2)};
    return top;
}

static clade_status add_scenery(clade_world *world, const model *shape, clade_vec3 top) {
    size_t corner_count = 3 * shape->triangle_count;
    uint32_t *indices = calloc(corner_count, sizeof *indices);
    if (!indices)
        return CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "the model does not fit in memory");
    for (size_t i = 0; i < corner_count; i++)
        indices[i] = (uint32_t)i;
    clade_body_desc bodies[] = {clade_body_defaults(), clade_body_defaults()};
    clade_status status = clade_world_create_mesh(world, shape->corners, corner_count, indices,
                                                  shape->triangle_count, &bodies[MODEL].shape);
    free(indices);
    CLADE_TRY(status);
    bodies[GROUND].type = bodies[MODEL].type = CLADE_BODY_STATIC;
    bodies[GROUND].shape = clade_plane();
    bodies[MODEL].position = (clade_vec3){-top.x, 0, -top.z};
    return clade_world_add_bodies(world, bodies, 2, nullptr);
}

static clade_status add_shapes(clade_world *world, int side, float height) {
    const float spacing = 0.8f;
    clade_shape shapes[KINDS] = {clade_sphere(0.22f), clade_box(0.25f, 0.15f, 0.2f),
                                 clade_capsule(0.13f, 0.2f), clade_cylinder(0.22f, 0.15f)};
    const clade_vec3 pyramid[] = {{-0.22f, -0.15f, -0.22f},
                                  {0.22f, -0.15f, -0.22f},
                                  {0.22f, -0.15f, 0.22f},
                                  {-0.22f, -0.15f, 0.22f},
                                  {0, 0.3f, 0}};
    const clade_part hammer[] = {{clade_cylinder(0.05f, 0.25f), {{0, -0.1f, 0}, {0, 0, 0, 1}}},
                                 {clade_box(0.2f, 0.08f, 0.08f), {{0, 0.2f, 0}, {0, 0, 0, 1}}}};
    CLADE_TRY(clade_world_create_hull(world, pyramid, 5, &shapes[4]));
    CLADE_TRY(clade_world_create_compound(world, hammer, 2, &shapes[5]));
    clade_body_desc body = clade_body_defaults();
    body.angular_damping = 1;
    for (int i = 0; i < side * side * side; i++) {
        int x = i % side, z = i / side % side, y = i / side / side;
        float middle = (float)(side - 1) / 2, turn = (float)i;
        body.shape = shapes[(x + 2 * y + 3 * z) % KINDS];
        body.position = (clade_vec3){((float)x - middle) * spacing, height + (float)y * spacing,
                                     ((float)z - middle) * spacing};
        body.rotation = (clade_quat){sinf(turn), sinf(2 * turn), sinf(3 * turn), 1};
        CLADE_TRY(clade_world_add_bodies(world, &body, 1, nullptr));
    }
    return CLADE_OK;
}

/* It lies level, along x. */
static clade_status add_chain(clade_world *world, float height, float z) {
    const float pitch = 0.3f;
    clade_body_desc link = clade_body_defaults();
    link.shape = clade_capsule(0.07f, pitch / 2 - 0.05f);
    link.rotation = (clade_quat){0, 0, 1, 1};
    link.friction = 1;
    clade_joint_desc joint = {.type = CLADE_JOINT_BALL};
    for (int i = 0; i < LINKS; i++) {
        joint.a = joint.b;
        joint.anchor = (clade_vec3){((float)i - LINKS / 2.0f) * pitch, height, z};
        link.position = (clade_vec3){joint.anchor.x + pitch / 2, height, z};
        CLADE_TRY(clade_world_add_bodies(world, &link, 1, &joint.b));
        if (i > 0)
            CLADE_TRY(clade_world_add_joints(world, &joint, 1, nullptr));
    }
    return CLADE_OK;
}

clade_status build_scene(clade_world *world, const model *shape, int side) {
    clade_vec3 top = top_of(shape);
    CLADE_TRY(add_scenery(world, shape, top));
    for (int i = 0; i < CHAINS; i++)
        CLADE_TRY(add_chain(world, top.y + 0.3f, 0.4f * (float)(i - 1)));
    return add_shapes(world, side, top.y + 1);
}
