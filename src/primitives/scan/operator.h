/* The host side of operator.cl. */
#ifndef CLADE_PRIMITIVES_SCAN_OPERATOR_H
#define CLADE_PRIMITIVES_SCAN_OPERATOR_H

#include "primitives/job.h"

/* Checks the operation against the arrays and defines it; that must come first in the preamble. Gives a size
 * that a term does not exceed, and that is a multiple of its alignment. */
uint32_t cld_define_operator(cld_job *job, clade_operation operation, const clade_operator *custom,
                             const cld_operand *input, const cld_operand *output);

/* A sum in which each element counts as 1. */
uint32_t cld_define_counting_operator(cld_job *job);

#endif
