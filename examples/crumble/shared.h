/* What the host and the kernels both use. */
#ifndef CRUMBLE_SHARED_H
#define CRUMBLE_SHARED_H

/* A cell's key holds y, z and x, from the top bits down. */
enum {
    CELL_BITS = 10,
    MAX_CELLS = 1 << CELL_BITS
};

enum {
    SUPERSAMPLING = 2
};

/* A parallel projection onto a grid of samples. */
typedef struct view {
    float corner[3];         /* where the ray of sample (0, 0) starts */
    float right[3], down[3]; /* unit vectors, as is */
    float forward[3];
    float sample_size;
    int width, height;
} view;

typedef struct scenery {
    view camera, sun;
    float half_extent;
    unsigned box_count;
    int is_from_sun;
} scenery;

#endif
