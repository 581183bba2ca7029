/* The kernels of a scan if IS_SCAN, else of a reduction, for the ends that the including file defines:
 *   sum_t         with no_sum and sum_of if HAS_OWN_SUM. IS_COMMUTATIVE says that their order is free, and
 * IS_EXACT that their grouping is. open_ends     reads an ends_t, which stays the same throughout load_item
 * reads an item_t. `is_inner` promises that it has both neighbours. is_marked     tests an item, if
 * HAS_MARKS; its `payload` is all else that is kept of it item_sum      gives what a payload adds to_result
 * makes a result_t of a payload and the sums of its tile before and after it emit          writes a result,
 * given the sum before its tile finish        takes the sum of all With COMPACTS only marked items are
 * emitted, one after another, and marks_in counts those in a sum. With KEEPS_REST the others follow them,
 * from ends.kept on. */
#ifndef CLADE_KERNELS_SCAN_KERNELS_CL
#define CLADE_KERNELS_SCAN_KERNELS_CL

#include "primitives/scan/tile.cl"

#if IS_SCAN
#include "primitives/scan/tiled_scan.cl"
#else
#include "primitives/scan/tiled_reduce.cl"
#endif

#endif
