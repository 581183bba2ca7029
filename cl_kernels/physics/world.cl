/* The kernels that every world needs, as one program, so that it pays the compiler's start-up once. */
#include "physics/binning.cl"
#include "physics/colouring.cl"
#include "physics/edits.cl"
#include "physics/islands.cl"
#include "physics/matching.cl"
#include "physics/pairs.cl"
#include "physics/solver.cl"

#define HAS_JOINTS 0
#include "physics/scene_solver.cl"
