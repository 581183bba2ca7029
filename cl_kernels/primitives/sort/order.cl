/* What a sort moves, and the order that it follows.
 * Takes ELEMENT, VALUE, HAS_VALUES and IS_DESCENDING. With HAS_USER_ORDER it takes the type clade_element and
 * the function clade_before; without, IS_RECORD, FIRST_BIT, RANK_BITS, IS_BARE and the defines of
 * key_order.cl. IS_BARE says that equal ranks mean equal bits, so that nobody can tell whether the sort is
 * stable. */
#ifndef CLADE_KERNELS_SORT_ORDER_CL
#define CLADE_KERNELS_SORT_ORDER_CL

#include "primitives/sort/params.h"

typedef ELEMENT element_t;
typedef VALUE value_t;

#if HAS_USER_ORDER
INLINE bool goes_before(element_t a, element_t b) {
    union {
        element_t bits;
        clade_element typed;
    } first = {a}, second = {b};
    return IS_DESCENDING ? clade_before(second.typed, first.typed) : clade_before(first.typed, second.typed);
}
#else
#include "lib/key_order.cl"

#define TOP_RANK (~(key_bits)0 >> (KEY_BITS - RANK_BITS))
#define RANK_GIVES_ELEMENT (!IS_RECORD && RANK_BITS == KEY_BITS && (IS_BARE || !KEY_IS_FLOAT))

INLINE key_bits element_key(element_t element) {
#if IS_RECORD
    return element.x;
#else
    return element;
#endif
}

/* Sorting puts these in ascending order. */
INLINE key_bits rank_of_key(key_bits key) {
    key_bits rank = IS_BARE ? key_encode(key) : key_rank(key);
    return (IS_DESCENDING ? ~rank : rank) >> FIRST_BIT & TOP_RANK;
}

INLINE key_bits element_rank(element_t element) {
    return rank_of_key(element_key(element));
}

#if RANK_GIVES_ELEMENT
INLINE element_t element_of_rank(key_bits rank) {
    return key_decode(IS_DESCENDING ? ~rank : rank);
}
#endif

INLINE bool goes_before(element_t a, element_t b) {
    return element_rank(a) < element_rank(b);
}
#endif

/* Whether `item` goes before `key`, or with `counts_equal` not after it. */
INLINE bool precedes(element_t item, element_t key, bool counts_equal) {
    return goes_before(counts_equal ? key : item, counts_equal ? item : key) != counts_equal;
}

/* Keys with their values, in global memory. */
typedef struct item_source {
    global const element_t *keys;
    global const value_t *values;
} item_source;

typedef struct item_sink {
    global element_t *keys;
    global value_t *values;
} item_sink;

INLINE item_source source_at(item_source source, ulong index) {
    return (item_source){source.keys + index, HAS_VALUES ? source.values + index : source.values};
}

INLINE item_sink sink_at(item_sink sink, ulong index) {
    return (item_sink){sink.keys + index, HAS_VALUES ? sink.values + index : sink.values};
}

INLINE item_source as_source(item_sink sink) {
    return (item_source){sink.keys, sink.values};
}

INLINE item_sink either_sink(bool takes_second, item_sink first, item_sink second) {
    return (item_sink){takes_second ? second.keys : first.keys, takes_second ? second.values : first.values};
}

INLINE void move_item(item_source source, long index, item_sink output, long place) {
    output.keys[place] = source.keys[index];
    if (HAS_VALUES)
        output.values[place] = source.values[index];
}

#endif
