#include "model.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <math.h>
#include <stdlib.h>

static clade_status allocate(model *shape, size_t triangle_count) {
    shape->triangle_count = triangle_count;
    shape->corners = calloc(3 * triangle_count, sizeof *shape->corners);
    return shape->corners ? CLADE_OK
                          : CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "the model does not fit in memory");
}

static clade_status copy_faces(const struct aiScene *scene, const char *path, model *shape) {
    size_t faces = 0;
    for (unsigned m = 0; m < scene->mNumMeshes; m++)
        faces += scene->mMeshes[m]->mNumFaces;
    if (faces == 0)
        return CLADE_FAIL(CLADE_ERROR_INVALID, "%s has no faces", path);
    CLADE_TRY(allocate(shape, faces));
    clade_vec3 *corner = shape->corners;
    for (unsigned m = 0; m < scene->mNumMeshes; m++) {
        const struct aiMesh *mesh = scene->mMeshes[m];
        for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
            /* Points and lines become triangles without area. */
            for (unsigned k = 0; k < 3; k++) {
                struct aiVector3D v = mesh->mVertices[face->mIndices[k < face->mNumIndices ? k : 0]];
                if (!isfinite(v.x) || !isfinite(v.y) || !isfinite(v.z))
                    return CLADE_FAIL(CLADE_ERROR_INVALID, "%s has a vertex that is not finite", path);
                *corner++ = (clade_vec3){v.x, v.y, v.z};
            }
        }
    }
    return CLADE_OK;
}

static clade_status read_file(const char *path, model *shape) {
    const struct aiScene *scene = aiImportFile(path, aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                                         aiProcess_PreTransformVertices);
    if (!scene)
        return CLADE_FAIL(CLADE_ERROR_INVALID, "cannot read %s: %s", path, aiGetErrorString());
    clade_status status = copy_faces(scene, path, shape);
    aiReleaseImport(scene);
    return status;
}

constexpr int KNOT_RINGS = 240;
constexpr int KNOT_SIDES = 16;

/* A tube along a trefoil that stands in the xy plane. */
static clade_vec3 knot_point(int ring, int side) {
    const float turn = 6.2831853f, t = turn * (float)ring / KNOT_RINGS,
                around = turn * (float)side / KNOT_SIDES;
    float heading = atan2f(4 * sinf(2 * t) - sinf(t), cosf(t) + 4 * cosf(2 * t)), out = 0.5f * cosf(around);
    return (clade_vec3){sinf(t) + 2 * sinf(2 * t) - out * sinf(heading),
                        cosf(t) - 2 * cosf(2 * t) + out * cosf(heading), 0.5f * sinf(around) - sinf(3 * t)};
}

static clade_status make_knot(model *shape) {
    static const int quad[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    CLADE_TRY(allocate(shape, (size_t)2 * KNOT_RINGS * KNOT_SIDES));
    for (int i = 0; i < 6 * KNOT_RINGS * KNOT_SIDES; i++)
        shape->corners[i] =
            knot_point(i / 6 / KNOT_SIDES + quad[i % 6][0], i / 6 % KNOT_SIDES + quad[i % 6][1]);
    return CLADE_OK;
}

/* In double precision, because models come in any unit. */
static void fit(model *shape, float size) {
    clade_vec3 *end = shape->corners + 3 * shape->triangle_count, low = shape->corners[0];
    for (const clade_vec3 *v = shape->corners; v < end; v++)
        low = (clade_vec3){fminf(low.x, v->x), fminf(low.y, v->y), fminf(low.z, v->z)};
    double longest = 0;
    for (const clade_vec3 *v = shape->corners; v < end; v++)
        longest = fmax(fmax(longest, (double)v->x - low.x), fmax((double)v->y - low.y, (double)v->z - low.z));
    double scale = longest > 0 ? size / longest : 0;
    for (clade_vec3 *v = shape->corners; v < end; v++)
        *v = (clade_vec3){(float)(((double)v->x - low.x) * scale), (float)(((double)v->y - low.y) * scale),
                          (float)(((double)v->z - low.z) * scale)};
}

clade_status load_model(const char *path, float size, model *shape) {
    CLADE_TRY(path ? read_file(path, shape) : make_knot(shape));
    fit(shape, size);
    return CLADE_OK;
}
