/* Needs Qhull and the physics kernels. */
#include <clade/physics.h>
#include <stdio.h>

static clade_device *device;
static clade_world *world;

static clade_status fall_for_a_step(clade_body_state *state) {
    const clade_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    clade_body_desc body = clade_body_defaults();
    clade_body_id id;
    clade_shape hull;
    CLADE_TRY(clade_device_create(NULL, &device));
    CLADE_TRY(clade_world_create(device, NULL, &world));
    CLADE_TRY(clade_world_add_bodies(world, &body, 1, &id));
    CLADE_TRY(clade_world_step(world, 1.0f / 60));
    CLADE_TRY(clade_world_get_bodies(world, &id, 1, state));
    /* Last, since stepping a world with hulls would compile more kernels. */
    return clade_world_create_hull(world, corners, 4, &hull);
}

int main(void) {
    clade_body_state state;
    if (fall_for_a_step(&state) != CLADE_OK)
        return fprintf(stderr, "%s\n", clade_last_error()), 1;
    printf("%.2f\n", state.linear_velocity.y);
    clade_world_release(world);
    clade_device_release(device);
}
