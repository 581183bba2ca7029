/* Draws the boxes, which are bodies 0 to box_count - 1: each casts rays through the samples that it may
 * cover. One pass finds the nearest depth, a second whose it is, and a third the depths as the sun sees them.
 */
#include "shared.h"

#define NOTHING UINT_MAX
#define VECTOR(array) ((float3)((array)[0], (array)[1], (array)[2]))

typedef struct pose {
    float4 position, rotation;
} pose;

static float3 turn(float4 q, float3 v) {
    return v + 2 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

static float3 turn_back(float4 q, float3 v) {
    return turn((float4)(-q.xyz, q.w), v);
}

static float3 ray_start(view eye, int x, int y) {
    return VECTOR(eye.corner) +
           (VECTOR(eye.right) * (float)x + VECTOR(eye.down) * (float)y) * eye.sample_size;
}

/* Samples across and down, and depth. */
static float3 project(view eye, float3 point) {
    point -= VECTOR(eye.corner);
    return (float3)(dot(point, VECTOR(eye.right)) / eye.sample_size,
                    dot(point, VECTOR(eye.down)) / eye.sample_size, dot(point, VECTOR(eye.forward)));
}

/* Lowers the target to the box's depth or, if `depths` is given, to its number where it is at that depth. */
static void cover_samples(global const pose *poses, global const uint *depths, global uint *target,
                          scenery scene) {
    uint index = get_global_id(0);
    if (index >= scene.box_count)
        return;
    view eye = scene.is_from_sun ? scene.sun : scene.camera;
    pose box = poses[index];
    float3 right = turn_back(box.rotation, VECTOR(eye.right)),
           down = turn_back(box.rotation, VECTOR(eye.down));
    float3 slowness = 1 / turn_back(box.rotation, VECTOR(eye.forward)),
           centre = project(eye, box.position.xyz);
    float2 reach = (float2)(dot(fabs(right), (float3)(1)), dot(fabs(down), (float3)(1))) * scene.half_extent /
                   eye.sample_size;
    int2 first = max(convert_int2_sat_rtp(centre.xy - reach), 0);
    int2 last = min(convert_int2_sat_rtn(centre.xy + reach), (int2)(eye.width, eye.height) - 1);
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            float3 middle =
                (right * (centre.x - (float)x) + down * (centre.y - (float)y)) * eye.sample_size * slowness;
            float3 enters = middle - scene.half_extent * fabs(slowness),
                   leaves = middle + scene.half_extent * fabs(slowness);
            float entry = max(enters.x, max(enters.y, enters.z)), depth = centre.z + entry;
            int sample = y * eye.width + x;
            if (depth <= 0 || entry > min(leaves.x, min(leaves.y, leaves.z)))
                continue;
            /* Positive floats order as their bits do. */
            if (!depths || depth <= as_float(depths[sample]) + 0.01f * scene.half_extent)
                atomic_min(&target[sample], depths ? index : as_uint(depth));
        }
    }
}

kernel void find_depths(global const pose *poses, global uint *depths, scenery scene) {
    cover_samples(poses, 0, depths, scene);
}

kernel void find_owners(global const pose *poses, global const uint *depths, global uint *owners,
                        scenery scene) {
    cover_samples(poses, depths, owners, scene);
}

static float sunlight(global const uint *sun_depths, view sun, float3 point, float3 normal) {
    float3 place = project(sun, point + normal * 2 * sun.sample_size);
    float lit = 0;
    for (int i = 0; i < 4; i++) {
        int2 at = convert_int2_sat_rtn(place.xy) + (int2)(i & 1, i >> 1);
        uint depth = all(at >= 0) && at.x < sun.width && at.y < sun.height
                         ? sun_depths[at.y * sun.width + at.x]
                         : NOTHING;
        lit += depth == NOTHING || place.z < as_float(depth) ? 0.25f : 0;
    }
    return lit * max(-dot(normal, VECTOR(sun.forward)), 0.0f);
}

static float3 shade_sample(global const pose *poses, uint depth, uint owner, global const uint *sun_depths,
                           scenery scene, int x, int y) {
    float3 start = ray_start(scene.camera, x, y), forward = VECTOR(scene.camera.forward);
    float3 point = start - forward * start.y / forward.y, normal = (float3)(0, 1, 0),
           colour = (float3)(0.8f, 0.8f, 0.78f);
    if (owner != NOTHING) {
        point = start + forward * as_float(depth);
        float3 inside =
                   turn_back(poses[owner].rotation, point - poses[owner].position.xyz) / scene.half_extent,
               size = fabs(inside);
        float3 face = size.x > max(size.y, size.z) ? (float3)(1, 0, 0)
                      : size.y > size.z            ? (float3)(0, 1, 0)
                                                   : (float3)(0, 0, 1);
        normal = turn(poses[owner].rotation, face * sign(inside));
        /* Boxes are numbered from the bottom up, so the hue tells the height that one came from. */
        colour = 0.5f + 0.45f * cos(4.4f * (float)owner / (float)scene.box_count + (float3)(2.2f, 0.4f, -1));
        colour *= colour;
        size *= 1 - face;
        colour *= max(size.x, max(size.y, size.z)) > 0.85f ? 0.65f : 1;
    }
    return colour * ((float3)(0.3f, 0.33f, 0.4f) * (1 + 0.35f * normal.y) +
                     (float3)(0.85f, 0.8f, 0.7f) * sunlight(sun_depths, scene.sun, point, normal));
}

kernel void shade(global const pose *poses, global const uint *depths, global const uint *owners,
                  global const uint *sun_depths, global uchar *pixels, scenery scene) {
    int pixel = (int)get_global_id(0), width = scene.camera.width / SUPERSAMPLING;
    if (pixel >= width * scene.camera.height / SUPERSAMPLING)
        return;
    float3 light = (float3)(0);
    for (int i = 0; i < SUPERSAMPLING * SUPERSAMPLING; i++) {
        int x = pixel % width * SUPERSAMPLING + i % SUPERSAMPLING,
            y = pixel / width * SUPERSAMPLING + i / SUPERSAMPLING;
        int sample = y * scene.camera.width + x;
        light += shade_sample(poses, depths[sample], owners[sample], sun_depths, scene, x, y);
    }
    vstore3(convert_uchar3_sat_rte(255 * sqrt(light / (SUPERSAMPLING * SUPERSAMPLING))), pixel, pixels);
}
