/* Whether an element meets a predicate.
 * Takes HAS_USER_PREDICATE with the function clade_predicate, or TESTS_VALUE and the order of the tested
 * field. */
#ifndef CLADE_KERNELS_PRIMITIVES_CONDITION_CL
#define CLADE_KERNELS_PRIMITIVES_CONDITION_CL

#include "lib/key_order.cl"
#include "primitives/arrays.cl"

#if HAS_USER_PREDICATE
INLINE bool meets(cld_condition condition, input_t element, uint index) {
    return clade_predicate(REINTERPRET(clade_element, input_t, element), index,
                           (clade_scalar){condition.lower}, (clade_scalar){condition.upper});
}
#else
/* Every comparison is an interval of codes, or all but one. Only the last line depends on the element. */
INLINE bool meets(cld_condition condition, input_t element, uint index) {
    key_bits lower = (key_bits)condition.lower, upper = (key_bits)condition.upper;
    key_bits top = KEY_IS_FLOAT ? key_encode(INFINITY_OF(key_bits)) : ~(key_bits)0;
    key_bits inside = first_equal_code(lower), last_inside = last_equal_code(upper);
    uint accepted = condition.accepted;
    key_bits first = accepted & CLD_BELOW ? 0 : accepted & CLD_INSIDE ? inside : last_inside + 1;
    key_bits last = accepted & CLD_ABOVE ? top : accepted & CLD_INSIDE ? last_inside : inside - 1;
    bool is_empty = key_is_nan(lower) | key_is_nan(upper) | (first > last) |
                    ((accepted == CLD_BELOW) & (inside == 0)) |
                    ((accepted == CLD_ABOVE) & (last_inside == top));
    key_bits width = is_empty ? ~(key_bits)0 : last - first;
    bool is_negated = is_empty != (condition.is_negated != 0);
    /* The codes outside an interval are one too, which wraps around. */
    bool is_full = width == ~(key_bits)0;
    key_bits offset = key_encode(FIELD_OF(key_bits, element, TESTS_VALUE)) - (is_negated ? last + 1 : first);
    return (offset <= (is_negated ? ~width - 1 : width)) & !(is_negated & is_full);
}
#endif

#endif
