/* The entry points that order keys: sort and merge. */
#include "primitives/array.h"
#include "primitives/merge_sort.h"

static const cld_operand *add_values(cld_job *job, const char *name, clade_array values, cld_access access,
                                     const cld_operand *keys, const cld_operand *more_keys) {
    if (clade_element_size(values) > sizeof(uint64_t))
        cld_job_fail(job, CLADE_ERROR_INVALID, "%s must have elements of 4 or 8 bytes", name);
    return cld_operand_add_follower(job, name, values, access, keys, more_keys);
}

static void plan_sort(cld_job *job, const void *untyped) {
    const clade_sort_desc *desc = untyped;
    if ((unsigned)desc->algorithm > CLADE_SORT_MERGE)
        cld_job_fail(job, CLADE_ERROR_INVALID, "%d is not a clade_sort_algorithm", (int)desc->algorithm);
    cld_items items = {.keys = cld_operand_add(job, "keys", desc->keys, CLD_UPDATE)};
    if (cld_array_is_given(desc->values))
        items.values = add_values(job, "values", desc->values, CLD_UPDATE, items.keys, NULL);
    if (job->status == CLADE_OK && desc->keys.count > 1)
        cld_merge_sort(job, items, desc->descending);
}

clade_status clade_sort(clade_recorder *recorder, const clade_sort_desc *desc) {
    return cld_job_run(recorder, __func__, plan_sort, desc);
}

static void plan_merge(cld_job *job, const void *untyped) {
    const clade_merge_desc *desc = untyped;
    cld_items a = {.keys = cld_operand_add(job, "a", desc->a, CLD_READ)};
    cld_items b = {.keys = cld_operand_add(job, "b", desc->b, CLD_READ)};
    cld_items output = {.keys =
                            cld_operand_add_follower(job, "output", desc->output, CLD_WRITE, a.keys, b.keys)};
    cld_operand_expect_type(job, b.keys, desc->a);
    cld_operand_expect_type(job, output.keys, desc->a);
    if (cld_array_is_given(desc->a_values) || cld_array_is_given(desc->b_values) ||
        cld_array_is_given(desc->output_values)) {
        a.values = add_values(job, "a_values", desc->a_values, CLD_READ, a.keys, NULL);
        b.values = add_values(job, "b_values", desc->b_values, CLD_READ, b.keys, NULL);
        output.values = add_values(job, "output_values", desc->output_values, CLD_WRITE, a.keys, b.keys);
        cld_operand_expect_type(job, b.values, desc->a_values);
        cld_operand_expect_type(job, output.values, desc->a_values);
    }
    if (job->status == CLADE_OK)
        cld_merge(job, a, b, output, desc->descending);
}

clade_status clade_merge(clade_recorder *recorder, const clade_merge_desc *desc) {
    return cld_job_run(recorder, __func__, plan_merge, desc);
}
