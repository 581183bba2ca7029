/* The user's own OpenCL C, inside a primitive's kernels. */
#ifndef CLADE_PRIMITIVES_EXPRESSION_H
#define CLADE_PRIMITIVES_EXPRESSION_H

#include "primitives/job.h"

/* Both come before the job's defines, which could otherwise change the user's words. `name` is the
 * argument's, for messages. */

/* The expression's declarations, and the type clade_element for `elements`. */
void cld_define_element(cld_job *job, const char *name, clade_expression expression, clade_array elements);

void cld_define_function(cld_job *job, const char *name, const char *signature, const char *code);

#endif
