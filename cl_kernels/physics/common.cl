/* The schedule and the small maths that all stages use. Takes ITEMS, the run of items for one work-item. */
#ifndef CLADE_KERNELS_PHYSICS_COMMON_CL
#define CLADE_KERNELS_PHYSICS_COMMON_CL

#include "physics/types.h"

#define FOR_EACH_ITEM(i, count)                                                                              \
    for (uint i = (uint)get_global_id(0) * ITEMS, i##_end = min(i + ITEMS, (uint)(count)); i < i##_end; i++)

#define FOR_EACH_ENTRY(i, entries, count)                                                                    \
    FOR_EACH_ITEM (first_entry, count)                                                                       \
        for (uint i = first_entry, is_done = (entries)[i].is_repeat; !is_done;                               \
             i = (entries)[i].next, is_done = i == 0)

static inline float3 turn(float4 rotation, float3 v) {
    float3 t = 2 * cross(rotation.xyz, v);
    return v + rotation.w * t + cross(rotation.xyz, t);
}

static inline float4 after(float4 second, float4 first) {
    return (float4)(second.w * first.xyz + first.w * second.xyz + cross(second.xyz, first.xyz),
                    second.w * first.w - dot(second.xyz, first.xyz));
}

static inline float4 undone(float4 rotation) {
    return (float4)(-rotation.xyz, rotation.w);
}

/* The rotation `angle` (an axis times radians) after `rotation`. */
static inline float4 turn_further(float4 rotation, float3 angle) {
    float radians = sqrt(dot(angle, angle));
    float4 product = after(
        (float4)(angle * (radians > 1e-6f ? sin(radians / 2) / radians : 0.5f), cos(radians / 2)), rotation);
    return product * rsqrt(dot(product, product));
}

static inline float3 centre_of(global const cld_body *body, cld_pose pose) {
    return pose.position.xyz + turn(pose.rotation, body->centre.xyz);
}

/* C's aliasing rules allow either form to be reached through this. */
typedef union four_floats {
    float4 whole;
    float each[4];
} four_floats;

static inline void wake(global cld_motion *motion) {
    ((global four_floats *)&motion->linear)->each[3] = ((global four_floats *)&motion->angular)->each[3] = 0;
}

/* Notes in a body's marks. */
enum {
    DISTURBED = 1, /* gained or lost a touch, or bears a load */
    NUDGED = 2,    /* touches, or is joined to, something that moves */
    ISLAND_IS_AWAKE = 4,
    IS_NOT_FINITE = 8,
    RESTLESS = 16, /* it had a speed or an edit as the step began; at a root, any of the island had */
};

/* A launch over bodies takes a stretch of the list. Past the end of that, a body is at its own index. */
static inline uint body_at(global const uint *list, uint place, cld_step_params params) {
    place += params.first_body;
    return place < params.listed_count ? list[place] : place;
}

static inline bool is_shelved(global const cld_marks *marks, uint body) {
    return marks[body].root & CLD_IS_SHELVED;
}

static inline bool is_still(cld_motion motion) {
    return motion.linear.w != 0 && all((motion.linear.xyz == 0) & (motion.angular.xyz == 0));
}

static inline bool is_loaded(cld_load load) {
    return any((load.force.xyz != 0) | (load.torque.xyz != 0));
}

/* Within this, no product in a step overflows. */
static inline bool is_tame(float3 v) {
    return all(fabs(v) < 1e15f);
}

/* Faster than length(), which guards against overflows that the limits on sizes and speeds rule out. */
static inline float magnitude(float3 v) {
    return sqrt(dot(v, v));
}

static inline float3 unit_or_zero(float3 v) {
    float squared = dot(v, v);
    return v * (squared > 1e-30f ? rsqrt(squared) : 0);
}

static inline float3 tangent_of(float3 normal) {
    float3 tangent =
        fabs(normal.x) > 0.5f ? (float3)(normal.y, -normal.x, 0) : (float3)(0, normal.z, -normal.y);
    return tangent * rsqrt(dot(tangent, tangent));
}

static inline float3 limit_magnitude(float3 v, float limit) {
    float squared = dot(v, v);
    return squared > limit * limit ? v * (limit * rsqrt(squared)) : v;
}

typedef struct frame {
    float3 x, y, z;
} frame;

static inline frame frame_of(float4 rotation) {
    return (frame){turn(rotation, (float3)(1, 0, 0)), turn(rotation, (float3)(0, 1, 0)),
                   turn(rotation, (float3)(0, 0, 1))};
}

static inline frame cycled(frame axes) {
    return (frame){axes.y, axes.z, axes.x};
}

static inline float3 into_frame(frame axes, float3 v) {
    return (float3)(dot(axes.x, v), dot(axes.y, v), dot(axes.z, v));
}

static inline float3 out_of_frame(frame axes, float3 v) {
    return axes.x * v.x + axes.y * v.y + axes.z * v.z;
}

static inline float3 plane_normal(float4 rotation) {
    return turn(rotation, (float3)(0, 1, 0));
}

/* How far spin can move the body's surface outwards in one step. */
static inline float spin_reach(global const cld_body *body, float3 angular, float seconds) {
    float arm = body->shape == CLD_SPHERE ? magnitude(body->centre.xyz) : body->size.w;
    return arm * min(magnitude(angular) * seconds, 1.0f);
}

/* One to one, and 0 only for 0. */
static inline uint scramble(uint x) {
    x = (x ^ x >> 16) * 0x9e3779b1U;
    x = (x ^ x >> 15) * 0x85ebca77U;
    return x ^ x >> 16;
}

static inline uint hash_of_pair(cld_pair pair) {
    return scramble(scramble(scramble(scramble(pair.part_b) + pair.part_a) + pair.a) + pair.b);
}

/* Where a contact belongs in the table of a step's contacts. A macro, for contacts in any address space. */
#define FIRST_BUCKET(contact, params)                                                                        \
    (hash_of_pair((cld_pair){(contact).a, (contact).b, (contact).part_a, (contact).part_b}) &                \
     (params).table_mask)

/* NVIDIA's compiler copies a large struct several times more slowly than its words. */
typedef union contact_words {
    cld_contact contact;
    uint4 words[sizeof(cld_contact) / sizeof(uint4)];
} contact_words;

INLINE contact_words load_contact(global const cld_contact *source) {
    contact_words loaded;
    UNROLL
    for (uint i = 0; i < sizeof loaded / sizeof(uint4); i++)
        loaded.words[i] = ((global const contact_words *)source)->words[i];
    return loaded;
}

INLINE void store_contact(global cld_contact *destination, contact_words stored) {
    UNROLL
    for (uint i = 0; i < sizeof stored / sizeof(uint4); i++)
        ((global contact_words *)destination)->words[i] = stored.words[i];
}

INLINE bool is_touching(cld_contact contact, cld_step_params params) {
    bool touches = contact.pushed != 0;
    UNROLL
    for (uint i = 0; i < CLD_MAX_POINTS; i++)
        touches |= (i < contact.point_count) &
                   ((contact.impulses[i] > 0) | (contact.points[i].w < params.speculative_distance / 4));
    return touches;
}

#endif
