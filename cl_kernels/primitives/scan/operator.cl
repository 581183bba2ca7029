/* What a scan or reduction combines: term_t, with no_term, to_term, combine and from_term.
 * Takes OPERATION, IS_EXACT and what each branch below names. */
#ifndef CLADE_KERNELS_SCAN_OPERATOR_CL
#define CLADE_KERNELS_SCAN_OPERATOR_CL

#include "lib/key_order.cl"
#include "primitives/arrays.cl"

#define IS_COMMUTATIVE (OPERATION != CLD_USER_OPERATOR)

#if OPERATION == CLD_ADD
/* Takes the arithmetic types ADDEND and TOTAL. COUNTS_ELEMENTS makes each addend 1. */
typedef TOTAL term_t;

INLINE term_t no_term(void) {
    return 0;
}

INLINE term_t to_term(input_t element, uint index) {
    return (term_t)REINTERPRET(ADDEND, input_t, element);
}

INLINE term_t combine(term_t a, term_t b) {
    return a + b;
}

INLINE output_t from_term(term_t term) {
    return REINTERPRET(output_t, term_t, term);
}

#elif OPERATION == CLD_EXTREME
/* Takes IS_MAXIMUM, GIVES_INDEX, IS_RECORD, and the orders KEY and, for a record's value, FIELD. The term
 * with the lowest ranks wins, and NaNs have the lowest of all. */
#if IS_RECORD
DEFINE_ORDER(field, FIELD)
#endif

typedef struct term_t {
    key_bits key;
#if IS_RECORD
    field_bits value;
#endif
#if GIVES_INDEX
    uint index;
#endif
} term_t;

#define LOWEST_FIRST(name, NAME, bits) (IS_MAXIMUM ? ~name##_rank(bits) : name##_rank(bits) + NAME##_IS_FLOAT)
#define UNDO_LOWEST_FIRST(name, NAME, rank) name##_of_rank(IS_MAXIMUM ? ~(rank) : (rank) - NAME##_IS_FLOAT)
#define LAST_RANK(name, NAME)                                                                                \
    (NAME##_IS_FLOAT                                                                                         \
         ? LOWEST_FIRST(name, NAME, INFINITY_OF(name##_bits) | (IS_MAXIMUM ? SIGN_OF(name##_bits) : 0))      \
         : ~(name##_bits)0)

INLINE term_t no_term(void) {
    term_t term = {.key = LAST_RANK(key, KEY)};
#if IS_RECORD
    term.value = LAST_RANK(field, FIELD);
#endif
#if GIVES_INDEX
    term.index = UINT_MAX;
#endif
    return term;
}

INLINE term_t to_term(input_t element, uint index) {
    term_t term = {.key = LOWEST_FIRST(key, KEY, FIELD_OF(key_bits, element, false))};
#if IS_RECORD
    term.value = LOWEST_FIRST(field, FIELD, FIELD_OF(field_bits, element, true));
#endif
#if GIVES_INDEX
    term.index = index;
#endif
    return term;
}

INLINE term_t combine(term_t a, term_t b) {
    bool b_wins = false;
#if GIVES_INDEX
    b_wins = b.index < a.index;
#endif
#if IS_RECORD
    b_wins = (b.value < a.value) | ((b.value == a.value) & b_wins);
#endif
    b_wins = (b.key < a.key) | ((b.key == a.key) & b_wins);
    term_t winner = {.key = b_wins ? b.key : a.key};
#if IS_RECORD
    winner.value = b_wins ? b.value : a.value;
#endif
#if GIVES_INDEX
    winner.index = b_wins ? b.index : a.index;
#endif
    return winner;
}

INLINE output_t from_term(term_t term) {
#if GIVES_INDEX
    return term.index;
#elif IS_RECORD
    union {
        output_t whole;
        key_bits keys[sizeof(output_t) / sizeof(key_bits)];
        field_bits values[sizeof(output_t) / sizeof(field_bits)];
    } record = {0};
    record.keys[0] = UNDO_LOWEST_FIRST(key, KEY, term.key);
    record.values[sizeof(output_t) / sizeof(field_bits) / 2] = UNDO_LOWEST_FIRST(field, FIELD, term.value);
    return record.whole;
#else
    return UNDO_LOWEST_FIRST(key, KEY, term.key);
#endif
}

#else
/* Takes the type clade_element and the functions clade_combine and clade_identity. */
typedef clade_element term_t;

INLINE term_t no_term(void) {
    return clade_identity();
}

INLINE term_t to_term(input_t element, uint index) {
    return REINTERPRET(term_t, input_t, element);
}

INLINE term_t combine(term_t a, term_t b) {
    return clade_combine(a, b);
}

INLINE output_t from_term(term_t term) {
    return REINTERPRET(output_t, term_t, term);
}
#endif

#endif
