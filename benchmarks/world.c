#include "world.h"

#include "task.h"

#include <stdlib.h>
#include <string.h>

clade_status bench_open_world(bench_world *self, const bench_task *task, clade_device *device) {
    const bench_scene *scene = task->scene;
    *self = (bench_world){.task = task, .device = device};
    clade_device_retain(device);
    clade_device_trim(device);
    self->bytes_before = clade_device_get_usage(device).buffer_bytes;
    self->bodies = malloc(scene->body_count * sizeof *self->bodies);
    self->joints = malloc((scene->joint_count + 1) * sizeof *self->joints);
    self->ids = malloc(scene->body_count * sizeof *self->ids);
    if (!self->bodies || !self->joints || !self->ids)
        return CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "out of host memory");
    memcpy(self->bodies, scene->bodies, scene->body_count * sizeof *self->bodies);
    memcpy(self->joints, scene->joints, scene->joint_count * sizeof *self->joints);
    return CLADE_OK;
}

static clade_status create_shapes(bench_world *self) {
    const bench_scene *scene = self->task->scene;
    const scene_mesh *mesh = &scene->mesh;
    if (scene->hull_count == 0 && mesh->triangle_count == 0)
        return CLADE_OK;
    clade_shape hulls[SCENE_MAX_HULLS] = {};
    for (size_t i = 0; i < scene->hull_count; i++)
        CLADE_TRY(clade_world_create_hull(self->world, scene->hulls[i].points, scene->hulls[i].point_count,
                                          &hulls[i]));
    for (clade_body_desc *body = self->bodies; body < self->bodies + scene->body_count; body++)
        if (body->shape.type == CLADE_SHAPE_HULL)
            body->shape = hulls[body->shape.geometry];
        else if (body->shape.type == CLADE_SHAPE_MESH)
            CLADE_TRY(clade_world_create_mesh(self->world, mesh->vertices, mesh->vertex_count, mesh->indices,
                                              mesh->triangle_count, &body->shape));
    return CLADE_OK;
}

clade_status bench_load_world(bench_world *self) {
    const bench_scene *scene = self->task->scene;
    clade_world_desc settings = clade_world_defaults();
    settings.sleeping = scene->sleeping;
    settings.timestamps = self->task->reports_stages;
    CLADE_TRY(clade_world_create(self->device, &settings, &self->world));
    CLADE_TRY(create_shapes(self));
    CLADE_TRY(clade_world_add_bodies(self->world, self->bodies, scene->body_count, self->ids));
    for (clade_joint_desc *joint = self->joints; joint < self->joints + scene->joint_count; joint++) {
        joint->a = self->ids[joint->a.index];
        joint->b = self->ids[joint->b.index];
    }
    return clade_world_add_joints(self->world, self->joints, scene->joint_count, nullptr);
}

void bench_close_world(bench_world *self) {
    clade_world_release(self->world);
    clade_device_release(self->device);
    free(self->bodies);
    free(self->joints);
    free(self->ids);
}

void bench_begin_run(bench_world *self) {
    self->at_start = clade_device_get_usage(self->device);
}

clade_status bench_end_run(bench_world *self) {
    clade_device_usage usage = clade_device_get_usage(self->device);
    if (self->runs++ >= bench_untimed_runs(self->task)) {
        self->launches += usage.launches - self->at_start.launches;
        self->waits += usage.waits - self->at_start.waits;
    }
    return clade_device_wait(self->device);
}

bench_costs bench_get_costs(const bench_world *self) {
    double timed_runs = (double)(self->runs - bench_untimed_runs(self->task));
    double bytes = (double)(clade_device_get_usage(self->device).buffer_bytes - self->bytes_before);
    return (bench_costs){(double)self->launches / timed_runs, (double)self->waits / timed_runs,
                         bytes / (double)self->task->scene->body_count, clade_world_get_stats(self->world)};
}
