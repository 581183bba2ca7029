/* Colours the contacts so that no two of a colour share a dynamic body. In each round the contacts that need
 * a colour claim their bodies, and one that holds both takes the lowest colour that neither has. Priorities
 * are a hash of the bodies and parts, so the outcome depends neither on timing nor on the order of the pairs.
 */
#include "physics/sleep.cl"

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

/* Even, and not 0. */
static uint priority_of(cld_pair pair, uint round) {
    return (scramble(hash_of_pair(pair) + round) | 2) & ~1U;
}

/* Two equal claims leave an odd one, which is neither's. */
static void claim_body(global uint *claims, uint priority) {
    if (atomic_max(claims, priority) == priority)
        atomic_max(claims, priority | 1);
}

static void claim(pair_marks own, cld_pair pair, uint round) {
    claim_body(&own.a->claims[round % 3], priority_of(pair, round));
    if (own.b != own.a)
        claim_body(&own.b->claims[round % 3], priority_of(pair, round));
}

/* Contacts that could have a lower colour claim too, so that the count of colours falls again after a crush.
 * Those that sleep keep what they have. */
kernel void claim_bodies(global const cld_summary *summary, global const cld_pair *pairs,
                         global const cld_body *bodies, global uchar *colours, global cld_marks *marks,
                         cld_step_params params) {
    FOR_EACH_ITEM (i, summary->pair_count) {
        uchar colour = colours[i];
        if (colour >= CLD_BIN_SENSED)
            continue;
        cld_pair pair = pairs[i];
        pair_marks own = marks_of(pair, bodies, marks);
        uint lowest = lowest_free_colour(own);
        if (is_asleep(marks, (uint)(own.a - marks))) {
            colours[i] = colour | CLD_SLEEPS;
        } else if (lowest == CLD_BIN_CROWDED && colour == CLD_BIN_UNCOLOURED) {
            colours[i] = CLD_BIN_CROWDED;
        } else if (lowest < colour) {
            claim(own, pair, 0);
            colours[i] = colour | CLD_HAS_CLAIMED;
        }
    }
}

/* Settles the claims of round `phase`; losers claim for the next, and clear the slot of the one after. */
kernel void take_colours(global cld_summary *summary, global const cld_pair *pairs,
                         global const cld_body *bodies, global uchar *colours, global cld_marks *marks,
                         cld_step_params params) {
    uint round = params.phase;
    FOR_EACH_ITEM (i, summary->pair_count) {
        uint colour = colours[i] & ~CLD_HAS_CLAIMED;
        if (colour == colours[i])
            continue;
        cld_pair pair = pairs[i];
        pair_marks own = marks_of(pair, bodies, marks);
        uint priority = priority_of(pair, round);
        if (own.a->claims[round % 3] == priority && own.b->claims[round % 3] == priority) {
            uint lowest = lowest_free_colour(own), taken = lowest < CLD_COLOURS ? 1U << lowest : 0;
            own.a->colours = (own.a->colours & ~(1U << colour)) | taken;
            own.b->colours = (own.b->colours & ~(1U << colour)) | taken;
            colours[i] = (uchar)lowest;
            if (round >= CLD_LEAST_COLOUR_ROUNDS)
                atomic_max(&summary->colour_rounds, round + 1);
        } else if (colour == CLD_BIN_UNCOLOURED) {
            claim(own, pair, round + 1);
            atomic_xchg(&own.a->claims[(round + 2) % 3], 0);
            atomic_xchg(&own.b->claims[(round + 2) % 3], 0);
        } else {
            colours[i] = (uchar)colour;
        }
    }
}
