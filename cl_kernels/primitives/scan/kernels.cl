/* The kernels of a scan if IS_SCAN, else of a reduction, for the ends that the including file defines:
 * - sum_t, with no_sum and sum_of if HAS_OWN_SUM. IS_COMMUTATIVE frees their order, IS_EXACT their grouping.
 * - open_ends reads an ends_t, which stays the same throughout.
 * - load_item reads an item_t, of which only the payload is kept. `is_inner` promises it both neighbours.
 * - is_marked tests an item. STAGES_MARKS says that it needs more than the payload.
 * - item_sum gives what a payload adds. SUM_COUNTS_MARKS says that this is just its mark.
 * - to_result makes a result_t of a payload and the sums of its tile before and after it.
 * - emit writes a result, given the sum before its tile.
 * - finish takes the sum of all.
 * With COMPACTS only marked items are emitted, one after another, and marks_in counts those in a sum.
 * With KEEPS_REST the others follow them, from ends.kept on.
 * If RESTARTS_AT_MARKS is defined, a sum keeps nothing of the items up to a mark but their count in `runs`.
 */
#ifndef CLADE_KERNELS_SCAN_KERNELS_CL
#define CLADE_KERNELS_SCAN_KERNELS_CL

#include "primitives/scan/tile.cl"

#if IS_SCAN
#include "primitives/scan/tiled_scan.cl"
#else
#include "primitives/scan/tiled_reduce.cl"
#endif

#endif
