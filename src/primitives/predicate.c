#include "primitives/predicate.h"

#include "primitives/array.h"
#include "primitives/expression.h"

static const uint32_t accepted_places[] = {
    [CLADE_EQUAL] = CLD_INSIDE,   [CLADE_NOT_EQUAL] = CLD_INSIDE,
    [CLADE_LESS] = CLD_BELOW,     [CLADE_LESS_EQUAL] = CLD_BELOW | CLD_INSIDE,
    [CLADE_GREATER] = CLD_ABOVE,  [CLADE_GREATER_EQUAL] = CLD_INSIDE | CLD_ABOVE,
    [CLADE_BETWEEN] = CLD_INSIDE,
};

static cld_condition define_test(cld_job *job, const clade_predicate *where, clade_array input) {
    CLD_REFUSE_IF(job, where->field || where->comparison,
                  "where.test decides, so leave where.field and where.comparison unset");
    cld_define_element(job, "where.test", where->test, input);
    cld_text_print(&job->preamble,
                   "typedef union { ulong u64; long i64; uint u32; int i32; float f32; %s } clade_scalar;\n",
                   clade_device_get_info(job->device)->has_f64 ? "double f64;" : "");
    cld_define_function(
        job, "where.test.code",
        "bool clade_predicate(clade_element x, uint index, clade_scalar operand, clade_scalar upper)",
        where->test.code);
    cld_job_define_number(job, "HAS_USER_PREDICATE", true);
    return (cld_condition){.lower = where->operand.u64, .upper = where->upper.u64};
}

cld_condition cld_define_predicate(cld_job *job, const clade_predicate *where, clade_array input) {
    if (where->test.code)
        return define_test(job, where, input);
    bool is_value = where->field == CLADE_FIELD_VALUE;
    CLD_REFUSE_IF(job, (unsigned)where->comparison > CLADE_BETWEEN, "%d is not a clade_comparison",
                  (int)where->comparison);
    CLD_REFUSE_IF(job, input.type == CLADE_STRUCT,
                  "structs have no comparison of their own; set where.test.code");
    CLD_REFUSE_IF(job,
                  (unsigned)where->field > CLADE_FIELD_VALUE || (is_value && input.value_type == CLADE_NONE),
                  "input has no such field; records come from clade_with_value_field()");
    if (job->status != CLADE_OK)
        return (cld_condition){};
    clade_type type = is_value ? input.value_type : input.type;
    cld_job_define_number(job, "HAS_USER_PREDICATE", false);
    cld_job_define_number(job, "TESTS_VALUE", is_value);
    cld_job_define_order(job, "KEY", type);
    return (cld_condition){
        .lower = cld_scalar_bits(type, where->operand),
        .upper = cld_scalar_bits(type, where->comparison == CLADE_BETWEEN ? where->upper : where->operand),
        .accepted = accepted_places[where->comparison],
        .is_negated = where->comparison == CLADE_NOT_EQUAL};
}

bool cld_predicate_is_given(const clade_predicate *where) {
    return where->field || where->comparison || where->operand.u32 || where->test.code;
}
