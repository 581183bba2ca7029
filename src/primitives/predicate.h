/* The host side of condition.cl. */
#ifndef CLADE_PRIMITIVES_PREDICATE_H
#define CLADE_PRIMITIVES_PREDICATE_H

#include "primitives/job.h"

/* Checks the predicate and defines it; that must come first in the preamble. */
cld_condition cld_define_predicate(cld_job *job, const clade_predicate *where, clade_array input);

bool cld_predicate_is_given(const clade_predicate *where);

#endif
