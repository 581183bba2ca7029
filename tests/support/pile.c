#include "support/pile.h"

#include <math.h>

size_t pile_side(size_t boxes) {
    return (size_t)fmax(1, round(sqrt((double)boxes / PILE_LAYERS)));
}

clade_body_desc pile_body(size_t side, size_t index) {
    const float pitch = 1.05f, middle = floorf((float)side / 2);
    clade_body_desc body = clade_body_defaults();
    if (index == 0) {
        float reach = fmaxf(400, (float)side);
        body.type = CLADE_BODY_STATIC;
        body.shape = clade_box(reach, 5, reach);
        body.position.y = -5;
        return body;
    }
    size_t z = (index - 1) % side, x = (index - 1) / side % side, layer = (index - 1) / side / side;
    body.position =
        (clade_vec3){((float)x - middle) * pitch, 0.55f + (float)layer * pitch, ((float)z - middle) * pitch};
    return body;
}
