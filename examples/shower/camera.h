/* Draws a world with its ray queries: one ray for each pixel, and one more toward the sun. */
#ifndef SHOWER_CAMERA_H
#define SHOWER_CAMERA_H

#include <clade/physics.h>

clade_status photograph(clade_world *world, int width, const char *path);

#endif
