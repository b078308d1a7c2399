/* Bonuses, repairs and designs, against pricing every cost from the definitions. */
#include "tests/support/testing.h"

#include <flint/fmpq_vec.h>
#include <flint/fmpz.h>

#include "base/memory.h"
#include "solvers/spice/design.h"
#include "solvers/spice/ranking.h"
#include "solvers/spice/repairs.h"
#include "tests/solvers/spice/prototypes.h"

enum {
    ROOM = 16,       /* for a count of every term */
    MOST_COSTS = 256 /* of up to 4 units of 4 resources */
};

/* Counts through every vector of digits from `low` to `high`; false after the last. */
static bool next_vector(int *digits, size_t length, int low, int high) {
    for (size_t i = length; i-- > 0; digits[i] = low)
        if (digits[i]++ < high)
            return true;
    return false;
}

static void plain_miss(fmpq_t miss, const sketch_t *sketch, const fmpq *counts,
                       const fmpq_t points) {
    plain_worth(miss, &sketch->terms, sketch->values, counts);
    fmpq_sub(miss, points, miss);
}

static bool is_fraction(const fmpq_t number, const fmpz_t numerator, const fmpz_t denominator) {
    fmpq_t other;
    fmpq_init(other);
    fmpq_set_fmpz_frac(other, numerator, denominator);
    bool equal = fmpq_equal(number, other);
    fmpq_clear(other);
    return equal;
}

static void for_each_sketch(int rounds, bool (*holds)(const sketch_t *, random_t *)) {
    for (int seed = 0; seed < test_rounds(rounds); seed++) {
        random_t random = {(uint64_t)seed};
        sketch_t sketch;
        sketch_draw(&sketch, &random);
        if (!holds(&sketch, &random)) {
            deck_print(&sketch.terms.deck);
            fail_msg("seed %d", seed);
        }
        sketch_free(&sketch);
    }
}

static bool bonuses_hold(const sketch_t *sketch, random_t *random) {
    (void)random;
    const spice_bonuses_t *terms = &sketch->terms;
    fmpq *filled = _fmpq_vec_init(ROOM), *quoted = _fmpq_vec_init(ROOM), *plain = quoted + ROOM - 1;
    bool holds = true;
    for (size_t card = 0; card < terms->deck.card_count; card++) {
        plain_card(filled, &terms->deck, card);
        plain_card(quoted, &sketch->given, card);
        spice_bonuses_award(terms, quoted);
        for (size_t i = 0, term = terms->given_count; i < terms->count; i++, term++) {
            plain_earned(plain, terms->list + i, filled, terms->resource_count);
            holds &= fmpq_equal(plain, filled + term) && fmpq_equal(plain, quoted + term);
        }
    }
    _fmpq_vec_clear(filled, ROOM);
    _fmpq_vec_clear(quoted, ROOM);
    return holds;
}

static void cards_and_quotes_earn_what_is_defined(void **state) {
    (void)state;
    for_each_sketch(500, bonuses_hold);
}

/* The surplus after these changes, and how many units they move; -1 if they are not allowed. */
static int plain_change(fmpq_t miss, const sketch_t *sketch, size_t card, const int *changes) {
    fmpq *counts = _fmpq_vec_init(ROOM);
    plain_card(counts, &sketch->given, card);
    int moved = 0;
    bool allowed = true, some_left = false;
    for (size_t resource = 0; resource < sketch->terms.resource_count; resource++) {
        fmpq_add_si(counts + resource, counts + resource, changes[resource]);
        moved += abs(changes[resource]);
        allowed &= changes[resource] >= 0 || fmpq_sgn(counts + resource) >= 0;
        some_left |= fmpq_sgn(counts + resource) > 0;
    }
    if (moved <= 2)
        plain_miss(miss, sketch, counts, counts + sketch->given.term_count);
    _fmpq_vec_clear(counts, ROOM);
    return !moved || (moved <= 2 && allowed && some_left) ? moved : -1;
}

static bool repairs_hold(const sketch_t *sketch, random_t *random) {
    size_t card = random_below(random, sketch->given.card_count);
    spice_repairs_t repairs;
    spice_repairs_find(&repairs, &sketch->terms, sketch->values, &card, 1);
    int changes[4] = {0};
    for (size_t i = 0; i < repairs.list->change_count; i++)
        changes[repairs.list->changes[i].resource] += repairs.list->changes[i].units;
    fmpq_t least, miss;
    fmpq_init(least);
    fmpq_init(miss);
    int fewest = plain_change(least, sketch, card, changes);
    bool holds = fewest >= 0 && is_fraction(least, repairs.list->surplus, repairs.denominator);
    fmpq_abs(least, least);

    int other[4] = {-2, -2, -2, -2};
    do {
        int moved = plain_change(miss, sketch, card, other);
        fmpq_abs(miss, miss);
        int order = fmpq_cmp(miss, least);
        holds &= moved < 0 || order > 0 || (order == 0 && moved >= fewest);
    } while (next_vector(other, sketch->terms.resource_count, -2, 2));
    fmpq_clear(least);
    fmpq_clear(miss);
    spice_repairs_clear(&repairs);
    return holds;
}

static void no_nearby_cost_beats_a_repair(void **state) {
    (void)state;
    for_each_sketch(1000, repairs_hold);
}

typedef struct {
    int counts[4], units;
    fmpq_t surplus, miss;
} plain_design_t;

static int compare_plain(const void *a, const void *b) {
    const plain_design_t *left = a, *right = b;
    int order = fmpq_cmp(left->miss, right->miss);
    order = order ? order : left->units - right->units;
    for (size_t resource = 0; !order && resource < 4; resource++)
        order = right->counts[resource] - left->counts[resource];
    return order;
}

static bool some_card_costs(const sketch_t *sketch, const fmpq *counts) {
    fmpq *other = _fmpq_vec_init(ROOM);
    bool found = false;
    for (size_t card = 0; card < sketch->given.card_count && !found; card++) {
        plain_card(other, &sketch->given, card);
        found = true;
        for (size_t resource = 0; resource < sketch->terms.resource_count; resource++)
            found &= fmpq_equal(other + resource, counts + resource);
    }
    _fmpq_vec_clear(other, ROOM);
    return found;
}

/* `counts` comes with the tags. */
static size_t list_plainly(plain_design_t *all, const sketch_t *sketch, const spice_brief_t *brief,
                           fmpq *counts) {
    size_t count = 0, resources = sketch->terms.resource_count;
    for (plain_design_t next = {0}; next_vector(next.counts, resources, 0, 4);) {
        next.units = 0;
        for (size_t resource = 0; resource < resources; resource++) {
            next.units += next.counts[resource];
            fmpq_set_si(counts + resource, next.counts[resource], 1);
        }
        if (next.units > (int)brief->max_units || some_card_costs(sketch, counts))
            continue;
        fmpq_init(next.surplus);
        fmpq_init(next.miss);
        plain_miss(next.surplus, sketch, counts, brief->points);
        fmpq_abs(next.miss, next.surplus);
        all[count++] = next;
    }
    qsort(all, count, sizeof *all, compare_plain);
    return count;
}

static bool designs_hold(const sketch_t *sketch, random_t *random) {
    fmpq *counts = _fmpq_vec_init(ROOM);
    fmpq_set_si(counts + sketch->terms.resource_count, random_between(random, 0, 2), 1);
    spice_brief_t brief = {.points = counts + ROOM - 1,
                           .tags = counts,
                           .max_units = (uint32_t)random_between(random, 1, 4),
                           .count = 1 + random_below(random, 12)};
    fmpq_set_si(counts + ROOM - 1, random_between(random, -3, 40), 3);
    spice_designs_t designs;
    spice_designs_find(&designs, &sketch->terms, sketch->values, &brief);

    plain_design_t all[MOST_COSTS];
    size_t count = list_plainly(all, sketch, &brief, counts);
    bool holds = designs.count == FLINT_MIN(count, brief.count);
    for (size_t i = 0; holds && i < designs.count; i++) {
        fmpq_sub(all[i].miss, brief.points, all[i].surplus);
        holds = is_fraction(all[i].surplus, designs.list[i].surplus, designs.denominator) &&
                is_fraction(all[i].miss, designs.list[i].worth, designs.denominator);
        for (size_t resource = 0; resource < sketch->terms.resource_count; resource++)
            holds &= all[i].counts[resource] == (int)designs.list[i].counts[resource];
    }
    for (size_t i = 0; i < count; i++) {
        fmpq_clear(all[i].surplus);
        fmpq_clear(all[i].miss);
    }
    spice_designs_clear(&designs);
    _fmpq_vec_clear(counts, ROOM);
    return holds;
}

static void designs_head_the_sorted_list_of_all_costs(void **state) {
    (void)state;
    for_each_sketch(600, designs_hold);
}

/* Each card is at least as far from fair as the next, and as any that is left out. */
static bool ranking_holds(const sketch_t *sketch, random_t *random) {
    size_t cards = sketch->given.card_count, count = 1 + random_below(random, cards);
    size_t *ranked = spice_rank_cards(&sketch->terms.deck, sketch->values, count);
    fmpq *counts = _fmpq_vec_init(ROOM), *misses = _fmpq_vec_init(ROOM);
    for (size_t card = 0; card < cards; card++) {
        plain_card(counts, &sketch->given, card);
        plain_miss(misses + card, sketch, counts, counts + sketch->given.term_count);
        fmpq_abs(misses + card, misses + card);
    }
    bool holds = true;
    for (size_t i = 0; i < count; i++) {
        size_t worst = 0;
        for (size_t card = 1; card < cards; card++)
            worst = fmpq_cmp(misses + card, misses + worst) > 0 ? card : worst;
        holds &= ranked[i] == worst;
        fmpq_set_si(misses + worst, -1, 1);
    }
    _fmpq_vec_clear(counts, ROOM);
    _fmpq_vec_clear(misses, ROOM);
    free(ranked);
    return holds;
}

static void cards_rank_as_picking_the_worst_in_turn_does(void **state) {
    (void)state;
    for_each_sketch(500, ranking_holds);
}

static void reach_counts_costs_exactly(void **state) {
    (void)state;
    assert_int_equal(spice_design_reach(1, 1000000), 1000000);
    assert_int_equal(spice_design_reach(4, 209), 6); /* 10 choose 4 is 210 */
    assert_int_equal(spice_design_reach(4, 208), 5);
    assert_int_equal(spice_design_reach(64, 63), 0);
}

int main(void) {
    memory_adopt_libraries();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cards_and_quotes_earn_what_is_defined),
        cmocka_unit_test(no_nearby_cost_beats_a_repair),
        cmocka_unit_test(designs_head_the_sorted_list_of_all_costs),
        cmocka_unit_test(cards_rank_as_picking_the_worst_in_turn_does),
        cmocka_unit_test(reach_counts_costs_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
