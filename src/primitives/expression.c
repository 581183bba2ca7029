#include "primitives/expression.h"

#include "primitives/array.h"
#include "runtime/source.h"

void cld_define_element(cld_job *job, const char *name, clade_expression expression, clade_array elements) {
    size_t size = clade_element_size(elements);
    const char *key = cld_describe_type(elements.type).kernel_name;
    CLD_REFUSE_IF(job, elements.type == CLADE_STRUCT && !expression.type,
                  "%s.type must name the OpenCL C type of the structs", name);
    /* Every copy of the user's arithmetic must round alike. */
    cld_text_print(&job->preamble, "#pragma OPENCL FP_CONTRACT OFF\n");
    if (expression.declarations)
        cld_text_print(&job->preamble, "#line 1 \"%s.declarations\"\n%s\n\n", name,
                       cld_skip_byte_order_mark(expression.declarations));
    cld_text_print(&job->preamble, "#line 1 \"%s.type\"\n", name);
    if (expression.type || elements.value_type == CLADE_NONE)
        cld_text_print(&job->preamble, "typedef %s clade_element;\n",
                       expression.type ? expression.type : key);
    else
        cld_text_print(&job->preamble,
                       "typedef struct { %s key; %s value __attribute__((aligned(%zu))); } clade_element;\n",
                       key, cld_describe_type(elements.value_type).kernel_name, size / 2);
    cld_text_print(&job->preamble,
                   "typedef char the_type_must_have_%zu_bytes[sizeof(clade_element) == %zu ? 1 : -1];\n",
                   size, size);
}

void cld_define_function(cld_job *job, const char *name, const char *signature, const char *code) {
    cld_text_print(&job->preamble, "static %s { return (\n#line 1 \"%s\"\n%s\n); }\n", signature, name, code);
}
