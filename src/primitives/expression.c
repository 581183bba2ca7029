#include "primitives/expression.h"

#include "primitives/array.h"
#include "runtime/module.h"

void cld_define_element(cld_job *job, const char *name, clade_expression expression, clade_array elements) {
    size_t size = clade_element_size(elements);
    const char *key = cld_describe_type(elements.type).kernel_name;
    CLD_REFUSE_IF(job, elements.type == CLADE_STRUCT && !expression.type,
                  "%s.type must name the OpenCL C type of the structs", name);
    /* Every copy of the user's arithmetic must round alike. */
    cld_job_append(job, "#pragma OPENCL FP_CONTRACT OFF\n");
    if (expression.declarations)
        cld_job_append(job, "#line 1 \"%s.declarations\"\n%s\n\n", name,
                       cld_skip_byte_order_mark(expression.declarations));
    cld_job_append(job, "#line 1 \"%s.type\"\n", name);
    if (expression.type || elements.value_type == CLADE_NONE)
        cld_job_append(job, "typedef %s clade_element;\n", expression.type ? expression.type : key);
    else
        cld_job_append(job,
                       "typedef struct { %s key; %s value __attribute__((aligned(%zu))); } clade_element;\n",
                       key, cld_describe_type(elements.value_type).kernel_name, size / 2);
    cld_job_append(job, "typedef char the_type_must_have_%zu_bytes[sizeof(clade_element) == %zu ? 1 : -1];\n",
                   size, size);
}

void cld_define_function(cld_job *job, const char *name, const char *signature, const char *code) {
    cld_job_append(job, "static %s { return (\n#line 1 \"%s\"\n%s\n); }\n", signature, name, code);
}
