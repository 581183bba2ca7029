#include "frames.h"

#include <errno.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

frame_path path_of_frame(const char *folder, int frame) {
    frame_path path;
    snprintf(path.text, sizeof path.text, "%s/frame-%04d.png", folder, frame);
    return path;
}

clade_status make_folder(const char *path) {
    if (mkdir(path, 0777) != 0 && errno != EEXIST)
        return CLADE_FAIL(CLADE_ERROR_INVALID, "cannot create %s: %s", path, strerror(errno));
    return CLADE_OK;
}

static void append_to_file(void *file, void *data, int size) {
    fwrite(data, 1, (size_t)size, file);
}

/* stb's own file output does not notice a full disk. */
clade_status write_png(const char *path, const void *pixels, int width, int height) {
    FILE *file = fopen(path, "wb");
    bool is_whole =
        file && stbi_write_png_to_func(append_to_file, file, width, height, 3, pixels, 0) && !ferror(file);
    if (file && fclose(file) == 0 && is_whole)
        return CLADE_OK;
    return CLADE_FAIL(CLADE_ERROR_INVALID, "cannot write %s: %s", path, strerror(errno));
}
