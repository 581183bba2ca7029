/* The runtime and the primitives. Link with `pkg-config --libs clade`. */
#ifndef CLADE_CLADE_H
#define CLADE_CLADE_H

#include <clade/primitives.h>
#include <clade/runtime.h>

#endif
