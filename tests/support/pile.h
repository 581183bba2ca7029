/* The pile: side x side x 10 unit boxes, 0.05 apart, on a floor. For the tests and the benchmarks. */
#ifndef CLADE_SUPPORT_PILE_H
#define CLADE_SUPPORT_PILE_H

#include <clade/physics.h>

CLADE_BEGIN_DECLARATIONS

constexpr int PILE_LAYERS = 10;
constexpr int PILE_STEPS = 120;

size_t pile_side(size_t boxes);

/* Body 0 is the floor; the boxes follow, layer by layer. */
clade_body_desc pile_body(size_t side, size_t index);

/* Where the top box should be after PILE_STEPS steps of 1/60 s. */
#define PILE_LOWEST_TOP 9.45f
#define PILE_HIGHEST_TOP 9.52f

CLADE_END_DECLARATIONS

#endif
