/* Convex hulls, by Qhull. */
#include "physics/world.h"
#include "runtime/os.h"

#include <libqhull_r/qhull_ra.h>
#include <limits.h>

/* Qhull gets the points about their middle and at a size of 1, so that its tolerance suits any of them. */
typedef struct cloud {
    qhT *qh;
    const clade_vec3 *points;
    cld_vector inside;
} cloud;

static cld_vector vertex_of(const cloud *hull, const vertexT *vertex) {
    return cld_vector_of(hull->points[qh_pointid(hull->qh, vertex->point)]);
}

static cld_face add_face(const cloud *hull, facetT *facet, cld_draft *draft) {
    setT *corners = qh_facet3vertex(hull->qh, facet);
    int count = qh_setsize(hull->qh, corners);
    cld_vector normal = {{facet->normal[0], facet->normal[1], facet->normal[2]}},
               first = vertex_of(hull, corners->e[0].p);
    cld_face face = {cld_cell_of(normal, cld_dot(normal, first)), .corner_count = (uint32_t)count};
    cld_mass pyramid = {};
    for (int i = 0; i < count; i++) {
        cld_vector corner = vertex_of(hull, corners->e[i].p);
        cld_float4 cell = cld_cell_of(corner, 0);
        face.corners = cld_draft_add(draft, &cell, sizeof cell) - (uint32_t)i;
        if (i >= 2)
            pyramid = cld_add_masses(
                pyramid, cld_tetrahedron_mass((cld_vector[]){hull->inside, first,
                                                             vertex_of(hull, corners->e[i - 1].p), corner}));
    }
    qh_settempfree(hull->qh, &corners);
    draft->shape.mass = cld_add_masses(draft->shape.mass, cld_scale_mass(pyramid, pyramid.mass < 0 ? -1 : 1));
    return face;
}

static void add_hull(const cloud *hull, cld_face *faces, cld_draft *draft) {
    qhT *qh = hull->qh;
    cld_geometry *geometry = &draft->shape.geometry;
    for (const vertexT *vertex = qh->vertex_list; vertex && vertex->next; vertex = vertex->next) {
        cld_float4 cell = cld_cell_of(vertex_of(hull, vertex), 0);
        geometry->vertices = cld_draft_add(draft, &cell, sizeof cell) - geometry->vertex_count;
        geometry->vertex_count++;
    }
    for (facetT *facet = qh->facet_list; facet && facet->next; facet = facet->next)
        faces[geometry->item_count++] = add_face(hull, facet, draft);
    geometry->items = cld_draft_add(draft, faces, geometry->item_count * sizeof *faces);
    double radius = INFINITY;
    for (uint32_t i = 0; i < geometry->item_count; i++)
        radius = fmin(radius, faces[i].plane.w - cld_dot(cld_xyz(faces[i].plane), draft->shape.mass.centre));
    geometry->core = cld_cell_of(draft->shape.mass.centre, radius);
}

static clade_status run_qhull(cloud *hull, size_t count, coordT *scaled, FILE *log, cld_draft *draft) {
    double size = cld_length(cld_add(draft->bounds.upper, -1, draft->bounds.lower));
    for (size_t i = 0; i < 3 * count; i++)
        scaled[i] =
            size > 0 ? (cld_vector_of(hull->points[i / 3]).at[i % 3] - hull->inside.at[i % 3]) / size : 0;
    /* Faces that are flat within the precision of a float become one. */
    char options[] = "qhull Pp C-1e-6";
    qh_zero(hull->qh, log);
    int code = qh_new_qhull(hull->qh, 3, (int)count, scaled, False, options, nullptr, log), unused;
    cld_face *faces = code == qh_ERRnone ? calloc((size_t)hull->qh->num_facets, sizeof *faces) : nullptr;
    if (faces)
        add_hull(hull, faces, draft);
    free(faces);
    qh_freeqhull(hull->qh, !qh_ALL);
    qh_memfreeshort(hull->qh, &unused, &unused);
    if (code == qh_ERRmem || (code == qh_ERRnone && draft->shape.geometry.item_count == 0))
        return CLD_OUT_OF_MEMORY();
    if (code != qh_ERRnone || !(draft->shape.geometry.core.w > 1e-5 * size))
        return CLD_BAD_ARGUMENT("the hull is degenerate: its %zu points lie in one plane, or nearly so",
                                count);
    return draft->status;
}

static clade_status create_hull(clade_world *world, const clade_vec3 *points, size_t count,
                                clade_shape *shape) {
    CLADE_TRY(cld_check_free(world));
    CLD_REQUIRE(points);
    CLD_REQUIRE(shape);
    if (count < 4 || count > INT_MAX / 4)
        return CLD_BAD_ARGUMENT("a hull takes from 4 to %d points, not %zu", INT_MAX / 4, count);
    for (size_t i = 0; i < count; i++)
        CLADE_TRY(cld_name_item("points", i, cld_check_finite("it", points[i])));
    cld_draft draft = cld_begin_draft(world, CLADE_SHAPE_HULL, points, count * sizeof *points);
    cloud hull = {malloc(sizeof(qhT)), .points = points};
    for (size_t i = 0; i < count; i++) {
        cld_enclose(&draft.bounds, cld_vector_of(points[i]));
        hull.inside = cld_add(hull.inside, 1 / (double)count, cld_vector_of(points[i]));
    }
    coordT *scaled = malloc(3 * count * sizeof *scaled);
    /* Without a file of its own, Qhull prints its complaints. */
    FILE *log = cld_open_sink();
    if (!hull.qh || !scaled || !log)
        draft.status = CLD_OUT_OF_MEMORY();
    else if (draft.status == CLADE_OK)
        draft.status = run_qhull(&hull, count, scaled, log, &draft);
    if (log)
        fclose(log);
    free(scaled);
    free(hull.qh);
    return cld_finish_draft(world, &draft, shape);
}

clade_status clade_world_create_hull(clade_world *world, const clade_vec3 *points, size_t count,
                                     clade_shape *shape) {
    return cld_name_failure(__func__, create_hull(world, points, count, shape));
}
