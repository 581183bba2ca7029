/* Colours the contacts so that no two of a colour share a dynamic body. In each round the contacts that need
 * a colour claim their bodies, and one that holds both takes the lowest colour that neither has. Priorities
 * are a hash of the pair's index, so the outcome does not depend on timing. */
#include "physics/common.cl"

/* The marks of a pair's dynamic bodies; the same ones twice if it has only one. */
typedef struct pair_marks {
    global cld_marks *a, *b;
} pair_marks;

static pair_marks marks_of(cld_pair pair, global const cld_body *bodies, global cld_marks *marks) {
    return (pair_marks){&marks[bodies[pair.a].type == CLD_DYNAMIC ? pair.a : pair.b],
                        &marks[bodies[pair.b].type == CLD_DYNAMIC ? pair.b : pair.a]};
}

/* CLD_BIN_CROWDED if there is none. */
static uint lowest_free_colour(pair_marks own) {
    uint used = own.a->colours | own.b->colours;
    return popcount(used & ~(used + 1));
}

static void claim(pair_marks own, uint round, uint priority) {
    atomic_max(&own.a->claims[round % 3], priority);
    atomic_max(&own.b->claims[round % 3], priority);
}

/* Contacts that could have a lower colour claim too, so that the count of colours falls again after a crush.
 */
kernel void claim_bodies(global const cld_summary *summary, global const cld_pair *pairs,
                         global const cld_body *bodies, global uchar *colours, global cld_marks *marks,
                         cld_step_params params) {
    FOR_EACH_ITEM (i, summary->pair_count) {
        if (colours[i] >= CLD_BIN_SENSED)
            continue;
        pair_marks own = marks_of(pairs[i], bodies, marks);
        uint lowest = lowest_free_colour(own);
        if (lowest == CLD_BIN_CROWDED && colours[i] == CLD_BIN_UNCOLOURED)
            colours[i] = CLD_BIN_CROWDED;
        else if (lowest < colours[i])
            claim(own, 0, scramble(i + 1));
    }
}

/* Settles the claims of round `phase`; losers claim for the next, and clear the slot of the one after. */
kernel void take_colours(global const cld_summary *summary, global const cld_pair *pairs,
                         global const cld_body *bodies, global uchar *colours, global cld_marks *marks,
                         cld_step_params params) {
    uint round = params.phase;
    FOR_EACH_ITEM (i, summary->pair_count) {
        uint colour = colours[i], priority = scramble(i + 1);
        if (colour != CLD_BIN_UNCOLOURED && (round > 0 || colour >= CLD_COLOURS))
            continue;
        pair_marks own = marks_of(pairs[i], bodies, marks);
        if (own.a->claims[round % 3] == priority && own.b->claims[round % 3] == priority) {
            uint lowest = lowest_free_colour(own), taken = lowest < CLD_COLOURS ? 1U << lowest : 0;
            own.a->colours = (own.a->colours & ~(1U << colour)) | taken;
            own.b->colours = (own.b->colours & ~(1U << colour)) | taken;
            colours[i] = (uchar)lowest;
        } else if (colour == CLD_BIN_UNCOLOURED) {
            claim(own, round + 1, priority);
            atomic_xchg(&own.a->claims[(round + 2) % 3], 0);
            atomic_xchg(&own.b->claims[(round + 2) % 3], 0);
        }
    }
}
