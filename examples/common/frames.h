/* The pictures on disk. */
#ifndef EXAMPLES_FRAMES_H
#define EXAMPLES_FRAMES_H

#include <clade/base.h>
#include <stdio.h>

typedef struct frame_path {
    char text[FILENAME_MAX + 32];
} frame_path;

frame_path path_of_frame(const char *folder, int frame);

clade_status make_folder(const char *path);

/* `pixels` has red, green and blue bytes, from the top left. */
clade_status write_png(const char *path, const void *pixels, int width, int height);

#endif
