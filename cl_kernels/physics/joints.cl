/* The kernels of a world that has joints. */
#include "physics/joint_edits.cl"
#include "physics/joint_islands.cl"
#include "physics/joint_solver.cl"

#define HAS_JOINTS 1
#include "physics/scene_solver.cl"
