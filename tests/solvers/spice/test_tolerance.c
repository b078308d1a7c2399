/* Ranges within a tolerance, against a constraint for every way to sign the surpluses. */
#include "tests/support/testing.h"

#include <flint/fmpq_vec.h>

#include "base/memory.h"
#include "solvers/spice/fit.h"
#include "tests/solvers/spice/small.h"

enum {
    MOST_CARDS = 4,
    FORMS = SMALL_TERMS + 1, /* each term, then a quote */
};

/* The sum of absolute values is at most the ceiling if it is so under every choice of signs. */
static void cap_total_error(plain_lp_t *lp, const fmpq_t ceiling) {
    slong cards = 0, width = lp->variable_count + 1;
    while (cards < lp->row_count && lp->kinds[cards] == LP_NEAR)
        cards++;
    for (unsigned signs = 0; signs < 1U << cards; signs++) {
        fmpq *row = plain_lp_add_row(lp, LP_AT_MOST);
        fmpq_set(row + width - 1, ceiling);
        for (slong card = 0; card < cards; card++)
            for (slong j = 0; j < width; j++)
                (signs >> card & 1 ? fmpq_add : fmpq_sub)(row + j, row + j,
                                                          fmpq_mat_entry(lp->cells, card, j));
    }
    for (slong card = 0; card < cards; card++) {
        lp->kinds[card] = LP_AT_MOST;
        for (slong j = 0; j < width; j++)
            fmpq_zero(fmpq_mat_entry(lp->cells, card, j));
    }
}

static void find_ranges_plainly(const spice_question_t *question, plain_span_t *ranges) {
    size_t count = question->deck->term_count;
    fmpq *costs = _fmpq_vec_init(SMALL_WIDTH + 1), *ceiling = costs + SMALL_WIDTH;
    small_solve(question, true, ceiling, NULL, 0);
    fmpq_addmul(ceiling, ceiling, question->tolerance);
    plain_lp_t lp;
    small_pose(question, true, &lp);
    if (question->rules->objective == SPICE_SUM) {
        cap_total_error(&lp, ceiling);
    } else {
        fmpq *row = plain_lp_add_row(&lp, LP_AT_MOST);
        fmpq_one(row + count);
        fmpq_set(row + count + 1, ceiling);
    }
    assert_int_equal(plain_lp_minimize(&lp, costs, ceiling, ranges, count + 1), LP_OPTIMAL);
    plain_lp_clear(&lp);
    _fmpq_vec_clear(costs, SMALL_WIDTH + 1);
}

typedef struct {
    int wider, endless;
} coverage_t;

static bool ranges_agree(deck_question_t *asked, random_t *random, coverage_t *coverage) {
    size_t count = asked->rules.term_count;
    fmpq *forms = _fmpq_vec_init(FORMS * SMALL_WIDTH), *quote = forms + count * SMALL_WIDTH;
    plain_span_t expected[FORMS];
    for (size_t term = 0; term < count; term++) {
        fmpq_one(forms + term * SMALL_WIDTH + term);
        fmpq_set_si(quote + term, random_between(random, -2, 3), 2);
    }
    for (size_t i = 0; i <= count; i++)
        plain_span_init(expected + i, forms + i * SMALL_WIDTH);
    asked->question.offers = quote;
    asked->question.offer_count = asked->question.quote_count = 1;
    find_ranges_plainly(&asked->question, expected);
    spice_solution_t solution;
    bool solved = spice_solve(&asked->question, &solution);
    bool agree = solved || solution.refusal == SPICE_NO_MULTIPLE;
    for (size_t i = 0; i <= count; i++) {
        const spice_span_t *range = solution.ranges + i;
        if (solved) {
            agree &= small_spans_equal(range, expected + i);
            coverage->wider += !deck_spans_equal(range, solution.spans + i);
            coverage->endless += !range->has_max;
        }
        plain_span_clear(expected + i);
    }
    spice_solution_clear(&solution);
    _fmpq_vec_clear(forms, FORMS * SMALL_WIDTH);
    return agree;
}

static void agrees_with_trying_every_vertex(void **state) {
    (void)state;
    const fmpq shares[] = {{1, 50}, {1, 3}, {0, 1}, {7, 1}};
    coverage_t coverage = {0};
    for (int seed = 0; seed < test_rounds(70); seed++) {
        random_t random = {(uint64_t)seed};
        spice_deck_t deck = small_deck_draw(&random);
        deck_question_t asked;
        deck_question_init(&asked, &deck, random_below(&random, 3) ? SPICE_SUM : SPICE_MAX);
        small_rules_draw(&asked, &random);
        asked.question.tolerance = shares + seed % 4;
        asked.question.step = seed % 7 ? NULL : &(fmpq){1, 2}; /* which changes no range */
        spice_conflict_t conflict;
        if (deck.card_count <= MOST_CARDS && !spice_rules_conflict(&asked.rules, &conflict) &&
            !ranges_agree(&asked, &random, &coverage)) {
            deck_print(&deck);
            fail_msg("seed %d", seed);
        }
        deck_question_clear(&asked);
        deck_free(&deck);
    }
    assert_true(coverage.wider && coverage.endless);
}

/* Fixes a value at an end of its range. The least error must then be the ceiling, unless the end is
 * the floor. */
static bool is_an_end(deck_question_t *asked, size_t term, const fmpq_t end, const fmpq_t ceiling) {
    spice_span_t *bounds = asked->rules.bounds + term;
    bounds->has_max = true;
    fmpq_set(bounds->min, end);
    fmpq_set(bounds->max, end);
    fmpq_t error;
    fmpq_init(error);
    spice_least_error(asked->question.deck, &asked->rules, error, NULL);
    int comparison = fmpq_cmp(error, ceiling);
    fmpq_clear(error);
    bounds->has_max = false;
    fmpq_zero(bounds->min);
    return comparison == 0 || (comparison < 0 && fmpq_is_zero(end));
}

static void the_error_meets_the_ceiling_at_the_ends_in_large_decks(void **state) {
    (void)state;
    fmpq_t ceiling;
    fmpq_init(ceiling);
    for (int seed = 0; seed < test_rounds(2 * DECK_SHAPE_COUNT); seed++) {
        random_t random = {(uint64_t)seed};
        spice_deck_t deck = deck_draw((deck_shape_t)(seed / 2 % DECK_SHAPE_COUNT), 300, 4, &random);
        if (seed % 3 == 0)
            deck_weigh(&deck, &random);
        deck_question_t asked;
        deck_question_init(&asked, &deck, seed % 2 ? SPICE_MAX : SPICE_SUM);
        asked.question.tolerance = &(fmpq){1, seed % 5 ? 150 : 2};
        spice_solution_t solution;
        assert_true(spice_solve(&asked.question, &solution));
        fmpq_set(ceiling, spice_error_under(&solution.errors, asked.rules.objective));
        fmpq_addmul(ceiling, ceiling, asked.question.tolerance);
        for (size_t term = 0; term < deck.term_count; term++) {
            const spice_span_t *range = solution.ranges + term;
            if (!spice_span_holds(range, solution.values + term) ||
                !is_an_end(&asked, term, range->min, ceiling) ||
                !is_an_end(&asked, term, range->max, ceiling))
                fail_msg("seed %d, term %zu", seed, term);
        }
        spice_solution_clear(&solution);
        deck_question_clear(&asked);
        deck_free(&deck);
    }
    fmpq_clear(ceiling);
}

int main(void) {
    memory_adopt_libraries();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_trying_every_vertex),
        cmocka_unit_test(the_error_meets_the_ceiling_at_the_ends_in_large_decks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
