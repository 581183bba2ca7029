#include "primitives/sort/order.h"

#include "primitives/array.h"
#include "primitives/expression.h"

const cld_operand *cld_add_values(cld_job *job, const char *name, clade_array values, cld_access access,
                                  const cld_operand *keys, const cld_operand *more_keys) {
    CLD_REFUSE_IF(job, clade_element_size(values) > sizeof(uint64_t) || values.type == CLADE_STRUCT,
                  "%s must be scalars or records of 4 or 8 bytes", name);
    return cld_operand_add_follower(job, name, values, access, keys, more_keys);
}

const cld_operand *cld_add_indices(cld_job *job, clade_array indices, bool has_values,
                                   const cld_operand *keys) {
    CLD_REFUSE_IF(job, has_values, "indices take the place of values; give only one of them");
    const cld_operand *added = cld_operand_add_follower(job, "indices", indices, CLD_WRITE, keys, nullptr);
    cld_operand_expect_words(job, added);
    return added;
}

cld_item_buffers cld_buffers_of(cld_items items) {
    const cld_operand *keys = items.keys, *values = items.values;
    return (cld_item_buffers){keys->buffer, values ? values->buffer : nullptr, keys->live, keys->span,
                              values ? values->span.first : 0};
}

cld_item_buffers cld_spare_for(cld_job *job, cld_items items) {
    cld_item_buffers spare = cld_buffers_of(items);
    size_t count = spare.span.capacity;
    spare.keys = cld_job_scratch(job, count * items.keys->element_size);
    spare.values = items.values ? cld_job_scratch(job, count * cld_value_size(items)) : nullptr;
    spare.span.first = spare.values_first = 0;
    return spare;
}

uint32_t cld_value_size(cld_items items) {
    return items.values ? (uint32_t)items.values->element_size : 0;
}

uint32_t cld_item_size(cld_items items) {
    return (uint32_t)items.keys->element_size + cld_value_size(items);
}

uint32_t cld_key_bits(clade_array keys) {
    return 8 * (uint32_t)cld_describe_type(keys.type).size;
}

void cld_check_order(cld_job *job, clade_array keys, cld_order order) {
    uint32_t bits = cld_key_bits(keys);
    bool has_range = order.first_bit > 0 || order.bit_count > 0;
    CLD_REFUSE_IF(job, keys.type == CLADE_STRUCT && !order.before.code,
                  "structs have no order of their own; set before.code");
    CLD_REFUSE_IF(job, order.before.code && has_range,
                  "before decides the order, so leave first_bit and bit_count at 0");
    CLD_REFUSE_IF(job, has_range && (order.first_bit >= bits || order.bit_count > bits - order.first_bit),
                  "first_bit %u and bit_count %u reach past a key of %u bits", order.first_bit,
                  order.bit_count, bits);
}

uint32_t cld_rank_bits(cld_items items, cld_order order) {
    return order.bit_count ? order.bit_count : cld_key_bits(items.keys->given) - order.first_bit;
}

bool cld_is_bare(cld_items items, cld_order order) {
    return !order.before.code && 8 * cld_item_size(items) == cld_rank_bits(items, order);
}

/* A record is a vector whose first component is its key. */
static const char *element_type(const cld_operand *keys) {
    if (keys->given.value_type == CLADE_NONE)
        return cld_bits_type(keys->element_size);
    return cld_key_bits(keys->given) == 64 ? "ulong2" : keys->element_size == 8 ? "uint2" : "uint4";
}

void cld_define_order(cld_job *job, cld_items items, cld_order order, bool may_be_bare) {
    const cld_operand *keys = items.keys;
    if (order.before.code) {
        cld_define_element(job, "before", order.before, keys->given);
        cld_define_function(job, "before.code", "bool clade_before(clade_element a, clade_element b)",
                            order.before.code);
        cld_job_define_bits(job, "ELEMENT", keys->element_size);
    } else {
        cld_job_define_order(job, "KEY", keys->given.type);
        cld_job_define(job, "ELEMENT", element_type(keys));
        cld_job_define_number(job, "IS_RECORD", keys->given.value_type != CLADE_NONE);
        cld_job_define_number(job, "FIRST_BIT", order.first_bit);
        cld_job_define_number(job, "RANK_BITS", cld_rank_bits(items, order));
        cld_job_define_number(job, "IS_BARE", may_be_bare && cld_is_bare(items, order));
    }
    cld_job_define_number(job, "HAS_USER_ORDER", order.before.code != nullptr);
    cld_job_define(job, "VALUE", cld_bits_type(cld_value_size(items)));
    cld_job_define_number(job, "HAS_VALUES", items.values != nullptr);
    cld_job_define_number(job, "IS_DESCENDING", order.descending);
    cld_job_define_number(job, "IS_SERIAL", job->tuning.serial);
}
