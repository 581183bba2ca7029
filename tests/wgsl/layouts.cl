#include <clade/wgsl.cl>

typedef struct mixed {
    MEMBER(vec3f, centre);
    f32 radius, mass;
    MEMBER(vec3f, axis);
    vec2f uv;
    mat3x3f basis;
    f32 last;
} mixed;

COMPUTE(change, WORKGROUP_SIZE(1, 1, 1), STORAGE(0, 0, read_write, mixed, items)) {
    global mixed *item = &AT(items, global_invocation_id.x);
    item->centre = pack_vec3f(load_vec3f(item->centre) + load_vec3f(item->axis));
    item->radius += 100;
    item->mass += 200;
    item->axis.y += 300;
    item->uv.y += 400;
    item->basis.columns[1].y += 500;
    item->last += arrayLength(items);
}
