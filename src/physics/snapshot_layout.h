/* The contents of a snapshot, word by word, as docs/snapshots.md gives them. Worlds that users have stored
 * depend on this layout, so a change needs a new version and a reader for the old one. */
#ifndef CLADE_PHYSICS_SNAPSHOT_LAYOUT_H
#define CLADE_PHYSICS_SNAPSHOT_LAYOUT_H

#include "physics/joint_types.h"
#include "physics/word_stream.h"
#include "physics/world.h"

/* The host's copies of the stores that outlast a step. */
typedef struct cld_image {
    cld_body *bodies;
    cld_pose *poses;
    cld_motion *motions;
    cld_load *forces;
    cld_joint *joints;
    cld_contact *contacts;
    size_t body_count, joint_count, contact_count;
} cld_image;

/* Gives it zeros for its counts. The caller releases it either way. */
clade_status cld_image_allocate(cld_image *image);
void cld_image_release(cld_image *image);

void cld_pass_settings(cld_word_stream *stream, clade_world_desc *settings);

/* All that follows the settings. Reading takes a new world, and allocates the image. */
void cld_pass_world(cld_word_stream *stream, clade_world *world, cld_image *image);

#endif
