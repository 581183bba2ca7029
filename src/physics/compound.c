/* Shapes made of convex parts. */
#include "physics/shape.h"
#include "physics/world.h"

#include <stdlib.h>

static cld_part add_part(const clade_world *world, const clade_part *given, cld_box *box, cld_draft *draft) {
    cld_geometry own = cld_outline(world, given->shape);
    cld_vector position = cld_vector_of(given->pose.position);
    cld_float4 rotation = cld_unit_rotation(given->pose.rotation), *core = &draft->shape.geometry.core;
    *box = CLD_EMPTY_BOX;
    for (int corner = 0; corner < 8; corner++) {
        cld_vector reach = {{corner & 1 ? own.size.x : -own.size.x, corner & 2 ? own.size.y : -own.size.y,
                             corner & 4 ? own.size.z : -own.size.z}};
        cld_enclose(box, cld_add(position, 1, cld_turned(rotation, cld_add(cld_xyz(own.middle), 1, reach))));
    }
    if (own.core.w > core->w)
        *core = cld_cell_of(cld_add(position, 1, cld_turned(rotation, cld_xyz(own.core))), own.core.w);
    draft->shape.mass = cld_add_masses(
        draft->shape.mass, cld_place_mass(cld_shape_mass(world, given->shape), position, rotation));
    return (cld_part){cld_cell_of(position, 0), rotation, own.size, own.shape, .geometry = own.own_cell};
}

static clade_status create_compound(clade_world *world, const clade_part *given, size_t count,
                                    clade_shape *shape) {
    CLADE_TRY(cld_check_free(world));
    CLADE_TRY(cld_check_list("parts", given, 1));
    CLD_REQUIRE(shape);
    if (count == 0 || count > CLADE_MAX_BODIES)
        return CLD_BAD_ARGUMENT("a compound takes from 1 to %d parts, not %zu", CLADE_MAX_BODIES, count);
    for (size_t i = 0; i < count; i++) {
        CLADE_TRY(cld_name_item("parts", i, cld_check_convex(world, given[i].shape)));
        CLADE_TRY(cld_name_item("parts", i, cld_check_pose(given[i].pose)));
    }
    cld_draft draft = cld_begin_draft(world, CLADE_SHAPE_COMPOUND, given, count * sizeof *given);
    cld_part *parts = malloc(count * sizeof *parts);
    cld_box *boxes = malloc(count * sizeof *boxes);
    if (parts && boxes) {
        for (size_t i = 0; i < count; i++)
            parts[i] = add_part(world, &given[i], &boxes[i], &draft);
        cld_draft_add_parts(&draft, parts, sizeof *parts, boxes, count);
    } else {
        draft.status = CLD_OUT_OF_MEMORY();
    }
    free(parts);
    free(boxes);
    return cld_finish_draft(world, &draft, shape);
}

clade_status clade_world_create_compound(clade_world *world, const clade_part *parts, size_t count,
                                         clade_shape *shape) {
    return cld_name_failure(__func__, create_compound(world, parts, count, shape));
}
