/* Building, running and reading worlds. They last until the test ends. */
#ifndef CLADE_SUPPORT_SCENES_H
#define CLADE_SUPPORT_SCENES_H

#include "support/harness.h"

#include <clade/physics.h>

#define STEP (1.0f / 60)
#define GRAVITY 9.81f
#define DEGREES (3.14159265f / 180)

clade_world *keep_world(clade_world *world);
clade_world *test_world(clade_world_desc settings);
clade_world_desc sleepless();
clade_world_desc weightless();

clade_body_desc body_at(clade_shape shape, float x, float y, float z);
clade_body_desc cube_at(float x, float y, float z);

/* Static, with its top at y = 0: a plane or a wide box. */
clade_body_desc ground(bool is_plane);

clade_quat rotation_about(clade_vec3 unit_axis, float radians);
clade_quat random_rotation();
clade_vec3 random_vector(float reach);
clade_vec3 rotated(clade_quat rotation, clade_vec3 v);
float dot(clade_vec3 a, clade_vec3 b);
float length(clade_vec3 v);
clade_vec3 difference(clade_vec3 a, clade_vec3 b);

#define EXPECT_VECTOR(vector, x, y, z, tolerance)                                                            \
    EXPECT_BETWEEN(length(difference(vector, (clade_vec3){x, y, z})), 0, tolerance)

clade_body_desc fixed(clade_body_desc body);
clade_joint_id join(clade_world *world, clade_joint_desc joint);
clade_joint_state joint_state_of(clade_world *world, clade_joint_id id);

clade_body_id add(clade_world *world, clade_body_desc body);
const clade_body_id *add_all(clade_world *world, const clade_body_desc *bodies, size_t count);
void run(clade_world *world, int steps);
clade_body_state state_of(clade_world *world, clade_body_id id);
const clade_body_state *states_of(clade_world *world, const clade_body_id *ids, size_t count);
void expect_same_states(const clade_body_state *a, const clade_body_state *b, size_t count);

#endif
