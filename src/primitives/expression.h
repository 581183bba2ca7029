/* The user's own OpenCL C, inside a primitive's kernels. */
#ifndef CLADE_PRIMITIVES_EXPRESSION_H
#define CLADE_PRIMITIVES_EXPRESSION_H

#include "primitives/job.h"

/* Declares the type clade_element for `elements`, and a function with this `signature` that returns the
 * expression. It comes before the job's defines, which could otherwise change the user's words. `name` is the
 * argument's, for messages. */
void cld_define_expression(cld_job *job, const char *name, clade_expression expression, clade_array elements,
                           const char *signature);

#endif
