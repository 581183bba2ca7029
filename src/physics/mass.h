/* Mass properties, in double precision. */
#ifndef CLADE_PHYSICS_MASS_H
#define CLADE_PHYSICS_MASS_H

#include "physics/vector.h"

typedef struct cld_mass {
    double mass;
    cld_vector centre;
    double inertia[3][3]; /* about the centre */
} cld_mass;

cld_mass cld_scale_mass(cld_mass mass, double factor);

cld_mass cld_add_masses(cld_mass a, cld_mass b);
cld_mass cld_place_mass(cld_mass mass, cld_vector position, cld_float4 rotation);

/* At a density of 1. The mass is negative if the corners turn the wrong way. */
cld_mass cld_tetrahedron_mass(const cld_vector corners[4]);

/* The moments from the least to the greatest, and the rotation that turns x, y and z into their axes. */
cld_float4 cld_principal_axes(const cld_mass *mass, double moments[3]);

#endif
