/* The pictures on disk. */
#ifndef EXAMPLES_FRAMES_H
#define EXAMPLES_FRAMES_H

#include <clade/base.h>

clade_status make_folder(const char *path);

/* `pixels` has red, green and blue bytes, from the top left. */
clade_status write_png(const char *path, const void *pixels, int width, int height);

#endif
