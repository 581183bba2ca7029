/* Mass properties, in double precision. */
#ifndef CLADE_PHYSICS_MASS_H
#define CLADE_PHYSICS_MASS_H

#include "lib/shared.h"

#include <clade/physics.h>

typedef struct cld_mass {
    double mass, centre[3];
    double inertia[3][3]; /* about the centre */
} cld_mass;

cld_mass cld_scale_mass(cld_mass mass, double factor);

/* The moments from the least to the greatest, and the rotation that turns x, y and z into their axes. */
cld_float4 cld_principal_axes(const cld_mass *mass, double moments[3]);

#endif
