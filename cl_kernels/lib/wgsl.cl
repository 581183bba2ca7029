/* <clade/wgsl.cl>: WGSL's entry points, types and semantics for OpenCL C. */
#include "lib/wgsl/entry.cl"
#include "lib/wgsl/floats.cl"
#include "lib/wgsl/integers.cl"
