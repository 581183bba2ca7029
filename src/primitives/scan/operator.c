#include "primitives/scan/operator.h"

#include "primitives/array.h"
#include "primitives/expression.h"

static uint32_t define_custom(cld_job *job, const clade_operator *custom, const cld_operand *input,
                              const cld_operand *output) {
    CLD_REFUSE_IF(job, !custom->combine.code || !custom->identity,
                  "custom needs both combine.code and identity");
    if (input->element_size > CLADE_MAX_OPERAND_SIZE)
        cld_job_fail(job, CLADE_ERROR_LIMIT,
                     "input has elements of %zu bytes, but an operator takes up to %d", input->element_size,
                     CLADE_MAX_OPERAND_SIZE);
    cld_operand_expect_type(job, output, input->given);
    if (job->status != CLADE_OK)
        return 0;
    cld_define_element(job, "custom.combine", custom->combine, input->given);
    cld_define_function(job, "custom.combine.code",
                        "clade_element clade_combine(clade_element a, clade_element b)",
                        custom->combine.code);
    cld_define_function(job, "custom.identity", "clade_element clade_identity(void)", custom->identity);
    cld_job_define_number(job, "OPERATION", CLD_USER_OPERATOR);
    cld_job_define_number(job, "IS_EXACT", false);
    return (uint32_t)input->element_size;
}

static uint32_t define_addition(cld_job *job, clade_type addend, clade_type total, bool counts_elements) {
    cld_type_info info = cld_describe_type(total);
    cld_job_define_number(job, "OPERATION", CLD_ADD);
    cld_job_define_number(job, "IS_EXACT", !info.is_float);
    cld_job_define_number(job, "COUNTS_ELEMENTS", counts_elements);
    cld_job_define(job, "ADDEND", cld_describe_type(addend).kernel_name);
    /* Signed integers add as unsigned ones, which wrap around. */
    cld_job_define(job, "TOTAL", info.is_float ? info.kernel_name : cld_bits_type(info.size));
    return (uint32_t)info.size;
}

static uint32_t define_sum(cld_job *job, const cld_operand *input, const cld_operand *output) {
    clade_type type = input->given.type, total = output->given.type;
    bool is_wider = type < CLADE_U64 && total == type + (CLADE_U64 - CLADE_U32);
    cld_operand_expect_scalars(job, input);
    cld_operand_expect_type(job, output, (clade_array){.type = is_wider ? total : type});
    if (total == CLADE_F64 && !clade_device_get_info(job->device)->has_f64)
        cld_job_fail(job, CLADE_ERROR_LIMIT, "output is CLADE_F64, but the device has no double precision");
    return define_addition(job, type, total, false);
}

static uint32_t define_extreme(cld_job *job, clade_operation operation, const cld_operand *input,
                               const cld_operand *output) {
    bool gives_index = operation >= CLADE_ARGMIN, is_record = input->given.value_type != CLADE_NONE;
    CLD_REFUSE_IF(job, input->given.type == CLADE_STRUCT, "structs have no order of their own; set custom");
    cld_operand_expect_type(job, output, gives_index ? (clade_array){.type = CLADE_U32} : input->given);
    cld_job_define_number(job, "OPERATION", CLD_EXTREME);
    cld_job_define_number(job, "IS_EXACT", true);
    cld_job_define_number(job, "IS_MAXIMUM", operation == CLADE_MAX || operation == CLADE_ARGMAX);
    cld_job_define_number(job, "GIVES_INDEX", gives_index);
    cld_job_define_number(job, "IS_RECORD", is_record);
    cld_job_define_order(job, "KEY", input->given.type);
    if (is_record)
        cld_job_define_order(job, "FIELD", input->given.value_type);
    uint32_t size = (uint32_t)input->element_size;
    return size + (gives_index ? size / (is_record ? 2 : 1) : 0);
}

uint32_t cld_define_operator(cld_job *job, clade_operation operation, const clade_operator *custom,
                             const cld_operand *input, const cld_operand *output) {
    bool is_custom = custom->combine.code || custom->identity;
    CLD_REFUSE_IF(job, (unsigned)operation > CLADE_ARGMAX, "%d is not a clade_operation", (int)operation);
    CLD_REFUSE_IF(job, is_custom && operation != CLADE_SUM,
                  "custom takes the place of operation; give only one of them");
    return is_custom                ? define_custom(job, custom, input, output)
           : operation == CLADE_SUM ? define_sum(job, input, output)
                                    : define_extreme(job, operation, input, output);
}

uint32_t cld_define_counting_operator(cld_job *job) {
    return define_addition(job, CLADE_U32, CLADE_U32, true);
}
