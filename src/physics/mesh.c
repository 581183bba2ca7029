/* Triangle meshes, and heightfields as meshes. */
#include "physics/world.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_TRIANGLES = 1 << 27,
    MOST_VERTICES = 1 << 30,
};

/* By position and not by index, since files often repeat a vertex for each of its triangles. */
typedef struct edge {
    uint32_t ends[2][3];
    uint32_t corner; /* 3 * triangle + the corner where it starts */
} edge;

static cld_vector corner_at(const cld_triangle *triangles, uint32_t corner, uint32_t steps) {
    return cld_xyz(triangles[corner / 3].corners[(corner + steps) % 3]);
}

static edge edge_at(const cld_triangle *triangles, uint32_t corner) {
    edge made = {.corner = corner};
    const cld_float4 *corners = triangles[corner / 3].corners, *from = &corners[corner % 3],
                     *to = &corners[(corner + 1) % 3];
    memcpy(made.ends[0], from, sizeof *made.ends);
    memcpy(made.ends[1], to, sizeof *made.ends);
    if (memcmp(made.ends[0], made.ends[1], sizeof *made.ends) > 0) {
        memcpy(made.ends[0], to, sizeof *made.ends);
        memcpy(made.ends[1], from, sizeof *made.ends);
    }
    return made;
}

static int by_ends(const void *a, const void *b) {
    return memcmp(a, b, sizeof(edge));
}

static float bend_between(const cld_triangle *triangles, uint32_t own, uint32_t neighbour) {
    cld_vector start = corner_at(triangles, own, 0),
               along = cld_unit(cld_add(corner_at(triangles, own, 1), -1, start));
    cld_vector up = cld_unit(cld_cross(along, cld_add(corner_at(triangles, own, 2), -1, start)));
    cld_vector beyond = cld_add(corner_at(triangles, neighbour, 2), -1, start);
    double fall = -cld_dot(beyond, up), out = cld_dot(beyond, cld_cross(along, up));
    /* A triangle that is there twice is no neighbour. */
    if (out < 0 && fabs(fall) < -1e-6 * out)
        return CLD_OPEN_EDGE;
    return (float)(out < 0 ? copysign(1, fall) : fall / hypot(fall, out));
}

static void find_bends(cld_triangle *triangles, edge *edges, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        edges[i] = edge_at(triangles, i);
    qsort(edges, count, sizeof *edges, by_ends);
    for (uint32_t i = 0; i < count; i++) {
        float *bend = &triangles[edges[i].corner / 3].corners[edges[i].corner % 3].w;
        for (uint32_t k = i > 0 ? i - 1 : 1; k < count && k <= i + 1 && *bend == CLD_OPEN_EDGE; k += 2)
            if (memcmp(edges[i].ends, edges[k].ends, sizeof edges->ends) == 0)
                *bend = bend_between(triangles, edges[i].corner, edges[k].corner);
    }
}

/* Gives how many have an area. */
static uint32_t list_triangles(const clade_vec3 *vertices, const uint32_t *indices, size_t count,
                               cld_triangle *triangles, cld_box *boxes) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        triangles[kept] = (cld_triangle){.number = i};
        boxes[kept] = CLD_EMPTY_BOX;
        for (size_t k = 0; k < 3; k++) {
            /* Adding 0 makes the two zeros one. */
            cld_vector corner =
                cld_add((cld_vector){}, 1, cld_vector_of(vertices[indices[3 * (size_t)i + k]]));
            triangles[kept].corners[k] = cld_cell_of(corner, CLD_OPEN_EDGE);
            cld_enclose(&boxes[kept], corner);
        }
        cld_vector start = corner_at(triangles, 3 * kept, 0),
                   u = cld_add(corner_at(triangles, 3 * kept, 1), -1, start),
                   v = cld_add(corner_at(triangles, 3 * kept, 2), -1, start);
        kept += cld_length(cld_cross(u, v)) > 1e-6 * (cld_dot(u, u) + cld_dot(v, v)) + 1e-14;
    }
    return kept;
}

static clade_status create_mesh(clade_world *world, const clade_vec3 *vertices, size_t vertex_count,
                                const uint32_t *indices, size_t count, clade_shape *shape) {
    CLADE_TRY(cld_check_free(world));
    CLD_REQUIRE(vertices);
    CLD_REQUIRE(indices);
    CLD_REQUIRE(shape);
    if (vertex_count > MOST_VERTICES)
        return CLD_BAD_ARGUMENT("a mesh takes up to %d vertices, not %zu", MOST_VERTICES, vertex_count);
    if (count == 0 || count > MOST_TRIANGLES)
        return CLD_BAD_ARGUMENT("a mesh takes from 1 to %d triangles, not %zu", MOST_TRIANGLES, count);
    size_t used = 0;
    for (size_t i = 0; i < 3 * count; i++) {
        if (indices[i] >= vertex_count)
            return CLD_BAD_ARGUMENT("triangle %zu has the index %u, but there are %zu vertices", i / 3,
                                    indices[i], vertex_count);
        CLADE_TRY(cld_name_item("vertices", indices[i], cld_check_finite("it", vertices[indices[i]])));
        used = indices[i] < used ? used : (size_t)indices[i] + 1;
    }
    cld_draft draft = cld_begin_draft(world, CLADE_SHAPE_MESH, vertices, used * sizeof *vertices);
    if (draft.status == CLADE_OK)
        draft.status = cld_recipe_keep(&draft.shape.recipe, 1, indices, 3 * count * sizeof *indices);
    cld_triangle *triangles = malloc(count * sizeof *triangles);
    cld_box *boxes = malloc(count * sizeof *boxes);
    edge *edges = malloc(3 * count * sizeof *edges);
    bool has_room = triangles && boxes && edges;
    uint32_t kept = has_room ? list_triangles(vertices, indices, count, triangles, boxes) : 0;
    if (!has_room)
        draft.status = CLD_OUT_OF_MEMORY();
    else if (kept == 0)
        draft.status = CLD_BAD_ARGUMENT("none of the %zu triangles has an area", count);
    if (kept > 0) {
        find_bends(triangles, edges, 3 * kept);
        cld_draft_add_parts(&draft, triangles, sizeof *triangles, boxes, kept);
    }
    free(triangles);
    free(boxes);
    free(edges);
    return cld_finish_draft(world, &draft, shape);
}

clade_status clade_world_create_mesh(clade_world *world, const clade_vec3 *vertices, size_t vertex_count,
                                     const uint32_t *indices, size_t triangle_count, clade_shape *shape) {
    return cld_name_failure(__func__,
                            create_mesh(world, vertices, vertex_count, indices, triangle_count, shape));
}

static clade_status create_heightfield(clade_world *world, const float *heights, uint32_t columns,
                                       uint32_t rows, clade_vec3 scale, clade_shape *shape) {
    size_t count = (size_t)columns * rows;
    if (!heights)
        return CLD_BAD_ARGUMENT("heights is NULL");
    if (columns < 2 || rows < 2 || count > MOST_TRIANGLES / 2)
        return CLD_BAD_ARGUMENT("a heightfield takes from 2 x 2 to %d heights, not %u x %u",
                                MOST_TRIANGLES / 2, columns, rows);
    CLADE_TRY(cld_check_vector("scale", scale, 1 / CLD_MAX_MAGNITUDE, CLD_MAX_MAGNITUDE));
    clade_vec3 *vertices = malloc(count * sizeof *vertices);
    uint32_t *indices = malloc(6 * count * sizeof *indices);
    size_t triangles = 0;
    for (uint32_t i = 0; i < count && vertices && indices; i++) {
        uint32_t x = i % columns, z = i / columns,
                 square[] = {i, i + columns, i + 1, i + 1, i + columns, i + columns + 1};
        vertices[i] = (clade_vec3){(float)x * scale.x, heights[i] * scale.y, (float)z * scale.z};
        memcpy(indices + 3 * triangles, square, sizeof square);
        triangles += x + 1 < columns && z + 1 < rows ? 2 : 0;
    }
    clade_status status = vertices && indices ? create_mesh(world, vertices, count, indices, triangles, shape)
                                              : CLD_OUT_OF_MEMORY();
    free(vertices);
    free(indices);
    return status;
}

clade_status clade_world_create_heightfield(clade_world *world, const float *heights, uint32_t columns,
                                            uint32_t rows, clade_vec3 scale, clade_shape *shape) {
    return cld_name_failure(__func__, create_heightfield(world, heights, columns, rows, scale, shape));
}
