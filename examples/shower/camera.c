#include "camera.h"

#include "../common/frames.h"
#include "scene.h"

#include <math.h>
#include <stdlib.h>

static const clade_vec3 sun = {-0.36f, 0.8f, 0.48f};
static const float reach = 100; /* metres */

typedef struct pixel {
    uint8_t red, green, blue;
} pixel;

static clade_vec3 along(clade_vec3 from, clade_vec3 direction, float distance) {
    return (clade_vec3){from.x + direction.x * distance, from.y + direction.y * distance,
                        from.z + direction.z * distance};
}

static clade_ray ray_through(float right, float up) {
    const clade_vec3 eye = {7.2f, 7.4f, 9.6f}, ahead = {-0.553f, -0.39f, -0.737f},
                     rightward = {0.8f, 0, -0.6f}, upward = {-0.234f, 0.921f, -0.312f};
    return (clade_ray){.origin = eye,
                       .motion =
                           along((clade_vec3){}, along(along(ahead, rightward, right), upward, up), reach)};
}

static pixel shade(const clade_hit *hit, bool is_lit) {
    static const clade_vec3 paints[] = {
        {230, 90, 70}, {240, 180, 60}, {90, 180, 110}, {70, 140, 220}, {170, 110, 210}};
    if (hit->body.generation == 0)
        return (pixel){200, 220, 240};
    clade_vec3 paint = hit->body.index == GROUND ? (clade_vec3){200, 200, 195}
                       : hit->body.index == MODEL
                           ? (clade_vec3){240, 230, 210}
                           : paints[hit->body.index % (sizeof paints / sizeof *paints)];
    float facing = hit->normal.x * sun.x + hit->normal.y * sun.y + hit->normal.z * sun.z;
    float light = 0.35f + 0.1f * hit->normal.y + (is_lit ? 0.54f * fmaxf(facing, 0) : 0);
    return (pixel){(uint8_t)(paint.x * light), (uint8_t)(paint.y * light), (uint8_t)(paint.z * light)};
}

static clade_status cast(clade_world *world, clade_ray *rays, clade_hit *hits, size_t count) {
    return clade_world_cast_rays(
        world, clade_with_struct_size(clade_host_array(CLADE_STRUCT, rays, count), sizeof *rays),
        clade_with_struct_size(clade_host_array(CLADE_STRUCT, hits, count), sizeof *hits));
}

/* `hits` has room for two of each pixel. */
static clade_status draw(clade_world *world, int width, int height, clade_ray *rays, clade_hit *hits,
                         pixel *image) {
    size_t count = (size_t)width * (size_t)height;
    clade_ray *ray = rays;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            *ray++ =
                ray_through((float)x / (float)width - 0.5f, ((float)height / 2 - (float)y) / (float)width);
    CLADE_TRY(cast(world, rays, hits, count));
    for (size_t i = 0; i < count; i++)
        rays[i] = (clade_ray){.origin = along(hits[i].point, hits[i].normal, 0.005f),
                              .motion = along((clade_vec3){}, sun, reach)};
    CLADE_TRY(cast(world, rays, hits + count, count));
    for (size_t i = 0; i < count; i++)
        image[i] = shade(&hits[i], hits[count + i].body.generation == 0);
    return CLADE_OK;
}

clade_status photograph(clade_world *world, int width, const char *path) {
    int height = width * 3 / 4;
    size_t count = (size_t)width * (size_t)height;
    clade_ray *rays = calloc(count, sizeof *rays);
    clade_hit *hits = calloc(2 * count, sizeof *hits);
    pixel *image = calloc(count, sizeof *image);
    clade_status status;
    if (rays && hits && image)
        status = draw(world, width, height, rays, hits, image);
    else
        status = CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "the picture does not fit in memory");
    if (status == CLADE_OK)
        status = write_png(path, image, width, height);
    free(rays);
    free(hits);
    free(image);
    return status;
}
