/* The kernels of a scan if IS_SCAN, else of a reduction, for the ends that the including file defines:
 *   sum_t       with no_sum and sum_of if HAS_OWN_SUM; IS_COMMUTATIVE says whether their order is free
 *   open_ends   reads an ends_t, which stays the same throughout
 *   load_item   reads an item_t, and item_sum gives what it adds
 *   emit        takes each item of a scan, with the sums before it, after it, and after its tile
 *   finish      takes the sum of all */
#ifndef CLADE_KERNELS_SCAN_KERNELS_CL
#define CLADE_KERNELS_SCAN_KERNELS_CL

#include "primitives/scan/tile.cl"

#if IS_SCAN
#include "primitives/scan/tiled_scan.cl"
#else
#include "primitives/scan/tiled_reduce.cl"
#endif

#endif
