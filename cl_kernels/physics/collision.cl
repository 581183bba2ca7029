/* The kernels that depend on a world's shapes. */
#include "physics/narrowphase.cl"
#include "physics/tunnelling.cl"
#if HAS_ANY_SHAPE
#include "physics/parts.cl"
#endif
