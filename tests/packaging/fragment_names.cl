/* What the manual's kernels use without declaring it. */
typedef struct {
    float factor;
} Settings;
