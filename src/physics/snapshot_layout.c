#include "physics/snapshot_layout.h"

#include "physics/query_types.h"
#include "physics/shape.h"

#include <float.h>
#include <stdlib.h>

/* The stored numbers are the public ones, or these. */
constexpr int SHAPE_TYPE_END = CLADE_SHAPE_COMPOUND + 1;
constexpr int STORED_COLOURS = 24;
constexpr int STORED_NO_COLOUR = STORED_COLOURS;
constexpr int STORED_SENSED = STORED_NO_COLOUR + 1;
constexpr int LEAST_SLOT_WORDS = 2;
constexpr int CONTACT_WORDS = 37;

static_assert(CLD_COLOURS >= STORED_COLOURS, "a stored colour is used as it is");

clade_status cld_image_allocate(cld_image *image) {
    image->bodies = calloc(image->body_count + 1, sizeof *image->bodies);
    image->poses = calloc(image->body_count + 1, sizeof *image->poses);
    image->motions = calloc(image->body_count + 1, sizeof *image->motions);
    image->forces = calloc(image->body_count + 1, sizeof *image->forces);
    image->joints = calloc(image->joint_count + 1, sizeof *image->joints);
    image->contacts = calloc(image->contact_count + 1, sizeof *image->contacts);
    return image->bodies && image->poses && image->motions && image->forces && image->joints &&
                   image->contacts
               ? CLADE_OK
               : CLD_OUT_OF_MEMORY();
}

void cld_image_release(cld_image *image) {
    free(image->bodies);
    free(image->poses);
    free(image->motions);
    free(image->forces);
    free(image->joints);
    free(image->contacts);
}

void cld_pass_settings(cld_word_stream *stream, clade_world_desc *settings) {
    cld_pass_words(stream, &settings->gravity, 3);
    void *numbers[] = {
        &settings->substeps,       &settings->contact_hertz,        &settings->contact_damping_ratio,
        &settings->push_out_speed, &settings->speculative_distance, &settings->restitution_threshold,
        &settings->max_speed,      &settings->sleep_speed,          &settings->sleep_time,
        &settings->joint_hertz,    &settings->joint_damping_ratio,  &settings->joint_sweeps};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        cld_pass_words(stream, numbers[i], 1);
    settings->sleeping = cld_pass_flag(stream, "sleeping", settings->sleeping);
    settings->contact_events = cld_pass_flag(stream, "contact_events", settings->contact_events);
}

static void pass_shape(cld_word_stream *stream, clade_world *world, size_t index) {
    cld_recipe read = {}, *recipe = stream->input ? &read : &world->shapes.made[index].recipe;
    recipe->type = cld_pass_below(stream, "type", recipe->type, SHAPE_TYPE_END);
    for (size_t list = 0; list < CLD_RECIPE_LISTS; list++) {
        recipe->sizes[list] = cld_pass_length(stream, "the length of a list", recipe->sizes[list], 1);
        if (stream->input)
            read.lists[list] = calloc(read.sizes[list] + 1, sizeof(uint32_t));
        if (stream->input && !read.lists[list])
            cld_stream_note(stream, CLD_OUT_OF_MEMORY());
        else
            cld_pass_words(stream, recipe->lists[list], recipe->sizes[list]);
    }
    if (stream->input && stream->status == CLADE_OK)
        stream->status = cld_follow_recipe(world, recipe);
    cld_recipe_release(&read);
}

/* Gives whether the slot is in use. */
static bool pass_slot(cld_word_stream *stream, cld_pool *pool, size_t index) {
    cld_slot *slot = &pool->slots[index];
    cld_pass_words(stream, &slot->generation, 1);
    if (slot->generation % 2 == 0)
        cld_pass_words(stream, &slot->next_free, 1);
    return slot->generation % 2 == 1;
}

static void pass_body_shape(cld_word_stream *stream, clade_world *world, cld_body *body) {
    uint32_t type = 0;
    while (!stream->input && cld_shape_of_type(type) != body->shape)
        type++;
    type = cld_pass_below(stream, "its shape's type", type, SHAPE_TYPE_END);
    bool is_made = type >= CLADE_SHAPE_HULL, is_sized = !is_made && type != CLADE_SHAPE_PLANE;
    clade_shape shape = {type, .half_extents = cld_narrowed(body->size),
                         is_made && !stream->input ? cld_number_of_shape(world, body->geometry) : 0};
    cld_pass_within(stream, "its size", &shape.half_extents, 3, is_sized ? CLD_MIN_SIZE : 0,
                    2 * CLD_MAX_SIZE);
    cld_pass_words(stream, &shape.geometry, 1);
    if (!stream->input || stream->status != CLADE_OK)
        return;
    const cld_made_shape *made = is_made ? cld_find_made_shape(world, shape) : nullptr;
    if (type == 0 || (is_made && !made) || (body->type == CLD_DYNAMIC && !cld_is_solid(shape))) {
        stream->status = CLD_BAD_ARGUMENT("it cannot have shape %u of type %u", shape.geometry, type);
        return;
    }
    cld_give_outline(made ? made->geometry : cld_plain_outline(type, shape.half_extents), body);
}

static void pass_properties(cld_word_stream *stream, cld_body *body) {
    const float most = CLD_MAX_MAGNITUDE, most_inverse = body->type == CLD_DYNAMIC ? FLT_MAX : 0;
    cld_pass_within(stream, "its centre", &body->centre, 3, -10 * most, 10 * most);
    cld_pass_within(stream, "its inverse inertia or mass", &body->inverse_inertia, 4, 0, most_inverse);
    cld_pass_within(stream, "its principal axes", &body->principal, 4, -1.001f, 1.001f);
    cld_pass_within(stream, "friction", &body->friction, 1, 0, most);
    cld_pass_within(stream, "restitution", &body->restitution, 1, 0, 1);
    cld_pass_within(stream, "gravity_scale", &body->gravity_scale, 1, -most, most);
    cld_pass_within(stream, "linear_damping", &body->linear_damping, 1, 0, most);
    cld_pass_within(stream, "angular_damping", &body->angular_damping, 1, 0, most);
    cld_pass_within(stream, "max_speed", &body->max_speed, 1, 0, FLT_MAX);
    cld_pass_within(stream, "max_angular_speed", &body->max_angular_speed, 1, 0, FLT_MAX);
    cld_pass_words(stream, &body->group, 1);
    cld_pass_words(stream, &body->mask, 1);
    body->is_sensor = cld_pass_flag(stream, "is_sensor", body->is_sensor);
    body->is_bullet = cld_pass_flag(stream, "is_bullet", body->is_bullet);
    cld_pass_long(stream, &body->user_data);
}

static void pass_body(cld_word_stream *stream, clade_world *world, cld_image *image, size_t index) {
    if (!pass_slot(stream, &world->roster.pool, index))
        return;
    cld_slot *slot = &world->roster.pool.slots[index];
    cld_body *body = &image->bodies[index];
    body->generation = slot->generation;
    body->type = slot->type =
        (uint8_t)(CLD_DYNAMIC + cld_pass_below(stream, "type", slot->type - (uint32_t)CLD_DYNAMIC,
                                               CLADE_BODY_KINEMATIC + 1));
    body->scene = slot->scene = cld_pass_below(stream, "scene", slot->scene, 1U << world->scene_bits);
    pass_properties(stream, body);
    pass_body_shape(stream, world, body);
    cld_pass_words(stream, &image->poses[index].position, 3);
    cld_pass_words(stream, &image->poses[index].rotation, 4);
    cld_pass_words(stream, &image->motions[index], 8);
    cld_pass_words(stream, &image->forces[index].force, 3);
    cld_pass_words(stream, &image->forces[index].torque, 3);
    if (stream->input && stream->status == CLADE_OK && !(world->shape_kinds >> body->shape & 1))
        stream->status = CLD_BAD_ARGUMENT("its shape's type is not among the world's");
}

static void pass_body_id(cld_word_stream *stream, const cld_image *image, uint32_t *index,
                         uint32_t *generation) {
    *index = cld_pass_below(stream, "a body's index", *index, image->body_count);
    cld_pass_words(stream, generation, 1);
}

static void pass_joint(cld_word_stream *stream, clade_world *world, cld_image *image, size_t index) {
    if (!pass_slot(stream, &world->joints.pool, index))
        return;
    struct cld_joint_link *link = &world->joints.links[index];
    cld_joint *joint = &image->joints[index];
    joint->type = link->type = cld_pass_below(stream, "type", link->type, CLADE_JOINT_FIXED + 1);
    pass_body_id(stream, image, &link->a.index, &link->a.generation);
    pass_body_id(stream, image, &link->b.index, &link->b.generation);
    joint->a = link->a.index;
    joint->b = link->b.index;
    const cld_slot *bodies = world->roster.pool.slots;
    if (stream->input && stream->status == CLADE_OK && cld_is_joint_whole(world, (uint32_t)index) &&
        (joint->a == joint->b || bodies[joint->a].scene != bodies[joint->b].scene))
        stream->status = CLD_BAD_ARGUMENT("it must join two bodies of one scene");
    link->bodies_collide = cld_pass_flag(stream, "bodies_collide", link->bodies_collide);
    joint->is_broken = cld_pass_flag(stream, "is_broken", joint->is_broken);
    cld_pass_words(stream, &joint->anchor_a, 4);
    cld_pass_words(stream, &joint->anchor_b, 4);
    cld_pass_words(stream, &joint->frame_a, 4);
    cld_pass_words(stream, &joint->frame_b, 4);
    cld_pass_words(stream, &joint->controls, 9);
    cld_pass_words(stream, &joint->force, 3);
    cld_pass_words(stream, &joint->torque, 3);
    cld_pass_words(stream, joint->impulses, CLD_JOINT_ROWS);
    cld_pass_words(stream, &joint->control_impulses, 4);
}

static void pass_contact(cld_word_stream *stream, const cld_image *image, cld_contact *contact) {
    pass_body_id(stream, image, &contact->a, &contact->generation_a);
    pass_body_id(stream, image, &contact->b, &contact->generation_b);
    cld_pass_words(stream, &contact->part_a, 1);
    cld_pass_words(stream, &contact->part_b, 1);
    uint32_t colour = contact->colour == CLD_BIN_SENSED  ? STORED_SENSED
                      : contact->colour < STORED_COLOURS ? contact->colour
                                                         : STORED_NO_COLOUR;
    colour = cld_pass_below(stream, "colour", colour, STORED_SENSED + 1);
    contact->colour = colour == STORED_SENSED      ? CLD_BIN_SENSED
                      : colour == STORED_NO_COLOUR ? CLD_BIN_UNCOLOURED
                                                   : colour;
    contact->pushed = cld_pass_flag(stream, "whether it pushed", contact->pushed);
    contact->point_count =
        cld_pass_below(stream, "its count of points", contact->point_count, CLD_MAX_POINTS + 1);
    cld_pass_words(stream, &contact->normal, 3);
    cld_pass_words(stream, contact->points, (size_t)4 * CLD_MAX_POINTS);
    cld_pass_words(stream, contact->impulses, CLD_MAX_POINTS);
    cld_pass_words(stream, &contact->friction_impulse, 4);
    cld_pass_within(stream, "its substep", &contact->substep_seconds, 1, FLT_MIN, FLT_MAX);
}

static void pass_shape_kinds(cld_word_stream *stream, clade_world *world) {
    uint32_t types = 0;
    for (uint32_t type = CLADE_SHAPE_SPHERE; type < SHAPE_TYPE_END; type++)
        types |= (world->shape_kinds >> cld_shape_of_type(type) & 1) << type;
    types = cld_pass_below(stream, "the set of shape types", types, 1U << SHAPE_TYPE_END);
    for (uint32_t type = CLADE_SHAPE_SPHERE; type < SHAPE_TYPE_END; type++)
        world->shape_kinds |= (types >> type & 1) << cld_shape_of_type(type);
}

static clade_status make_room(clade_world *world, cld_image *image) {
    cld_joints *joints = &world->joints;
    if (image->body_count > CLADE_MAX_BODIES || image->joint_count > CLADE_MAX_JOINTS)
        return CLD_BAD_ARGUMENT("it has more bodies or joints than a world holds");
    CLADE_TRY(cld_pool_fill_with_zeros(&world->roster.pool, image->body_count));
    CLADE_TRY(cld_pool_fill_with_zeros(&joints->pool, image->joint_count));
    joints->links = calloc(joints->link_capacity = image->joint_count + 1, sizeof *joints->links);
    return joints->links ? cld_image_allocate(image) : CLD_OUT_OF_MEMORY();
}

#define PASS_EACH(stream, name, count, pass_item_i)                                                          \
    for (size_t i = 0; i < (count) && (stream)->status == CLADE_OK; i++) {                                   \
        pass_item_i;                                                                                         \
        (stream)->status = cld_name_item(name, i, (stream)->status);                                         \
    }

void cld_pass_world(cld_word_stream *stream, clade_world *world, cld_image *image) {
    cld_pass_within(stream, "the latest time step", &world->last_seconds, 1, 0, FLT_MAX);
    world->has_forces = cld_pass_flag(stream, "whether forces are pending", world->has_forces);
    world->scene_bits =
        cld_pass_below(stream, "the bits of a scene", world->scene_bits, CLD_MOST_SCENE_BITS + 1);
    pass_shape_kinds(stream, world);
    size_t shape_count = cld_pass_length(stream, "the count of shapes", world->shapes.count, 1);
    image->body_count = cld_pass_length(stream, "the count of bodies", image->body_count, LEAST_SLOT_WORDS);
    image->joint_count = cld_pass_length(stream, "the count of joints", image->joint_count, LEAST_SLOT_WORDS);
    image->contact_count =
        cld_pass_length(stream, "the count of contacts", image->contact_count, CONTACT_WORDS);
    cld_pass_words(stream, &world->roster.pool.first_free, 1);
    cld_pass_words(stream, &world->joints.pool.first_free, 1);
    if (stream->input && stream->status == CLADE_OK)
        stream->status = make_room(world, image);
    PASS_EACH(stream, "shapes", shape_count, pass_shape(stream, world, i))
    PASS_EACH(stream, "bodies", image->body_count, pass_body(stream, world, image, i))
    PASS_EACH(stream, "joints", image->joint_count, pass_joint(stream, world, image, i))
    PASS_EACH(stream, "contacts", image->contact_count, pass_contact(stream, image, &image->contacts[i]))
}
