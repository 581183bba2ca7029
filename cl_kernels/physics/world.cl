/* Every stage, as one program: a world then pays the compiler's start-up once. */
#include "physics/binning.cl"
#include "physics/colouring.cl"
#include "physics/edits.cl"
#include "physics/matching.cl"
#include "physics/narrowphase.cl"
#include "physics/pairs.cl"
#include "physics/solver.cl"
