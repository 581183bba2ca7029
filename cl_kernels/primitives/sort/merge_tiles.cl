/* sort_tile and merge_tile, in the schedule that IS_SERIAL picks. Takes WORKGROUP_SIZE and ITEMS. */
#ifndef CLADE_KERNELS_SORT_MERGE_TILES_CL
#define CLADE_KERNELS_SORT_MERGE_TILES_CL

#define TILE (WORKGROUP_SIZE * ITEMS)
#define RUN_LENGTH (IS_SERIAL ? 8 : ITEMS)

#include "primitives/sort/runs.cl"

#if IS_SERIAL
#include "primitives/sort/merge_serial.cl"
#else
#include "primitives/sort/merge_group.cl"
#endif

#endif
