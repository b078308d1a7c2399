/* The limit on the work of spans, and the advice that comes with it. */
#include "tests/support/testing.h"

#include <flint/fmpq_vec.h>

#include "base/allowance.h"
#include "base/memory.h"
#include "solvers/spice/fit.h"
#include "tests/solvers/spice/decks.h"

enum {
    OFFERS = 3000
};

static bool solve_offers(deck_question_t *asked, const fmpq *offers, size_t count, long *advice) {
    asked->question.offers = offers;
    asked->question.offer_count = asked->question.quote_count = count;
    spice_solution_t solution;
    bool solved = spice_solve(&asked->question, &solution);
    assert_true(solved || solution.refusal == SPICE_TOO_OPEN);
    *advice = solution.affordable_offers;
    spice_solution_clear(&solution);
    return solved;
}

static fmpq *draw_offers(size_t terms, random_t *random) {
    fmpq *offers = _fmpq_vec_init((slong)(OFFERS * terms));
    for (size_t i = 0; i < OFFERS * terms; i++)
        fmpq_set_si(offers + i, random_between(random, 0, 5), 1);
    return offers;
}

/* Plainly, with a tolerance, and with a step. The advice is tried on the last offers. */
static void as_many_offers_as_advised_are_answered(void **state) {
    (void)state;
    const size_t terms = 6;
    random_t random = {1};
    spice_deck_t deck = deck_draw(DECK_PAIRED, 40, terms, &random);
    fmpq *offers = draw_offers(terms, &random);
    allowance_set((allowance_t){150, INT64_MAX});
    for (int round = 0; round < 3; round++) {
        deck_question_t asked;
        deck_question_init(&asked, &deck, SPICE_SUM);
        asked.question.tolerance = round == 1 ? &(fmpq){1, 20} : NULL;
        asked.question.step = round == 2 ? &(fmpq){1, 10} : NULL;
        long advice, unused;
        assert_false(solve_offers(&asked, offers, OFFERS, &advice));
        assert_in_range(advice, 1, OFFERS - 1);
        assert_true(solve_offers(&asked, offers + (OFFERS - (size_t)advice) * terms, (size_t)advice,
                                 &unused));
        deck_question_clear(&asked);
    }
    allowance_set((allowance_t){ALLOWANCE_DEFAULT_DEADLINE_MS, INT64_MAX});
    _fmpq_vec_clear(offers, (slong)(OFFERS * terms));
    deck_free(&deck);
}

/* Fewer cards than terms, and no floors: a quote is endless, which takes no program to see. */
static void endless_offers_take_no_search(void **state) {
    (void)state;
    random_t random = {1};
    spice_deck_t deck = deck_draw(DECK_NOISY, 28, 32, &random);
    fmpq *offers = draw_offers(deck.term_count, &random);
    deck_question_t asked;
    deck_question_init(&asked, &deck, SPICE_SUM);
    for (size_t term = 0; term < deck.term_count; term++)
        asked.rules.bounds[term].has_min = asked.floored[term] = false;
    allowance_set((allowance_t){500, INT64_MAX});
    long advice;
    assert_true(solve_offers(&asked, offers, OFFERS, &advice));
    allowance_set((allowance_t){ALLOWANCE_DEFAULT_DEADLINE_MS, INT64_MAX});
    deck_question_clear(&asked);
    _fmpq_vec_clear(offers, (slong)(OFFERS * deck.term_count));
    deck_free(&deck);
}

static void a_first_fit_stops_at_the_allowance(void **state) {
    (void)state;
    random_t random = {1};
    spice_deck_t deck = deck_draw(DECK_NOISY, 2000, 32, &random);
    deck_question_t asked;
    deck_question_init(&asked, &deck, SPICE_SUM);
    spice_fit_t fit;
    assert_false(spice_fit_init(&fit, &deck, &asked.rules, 500));
    assert_in_range(lp_effort(fit.program.lp).float_pivots, 1, 200);
    spice_fit_clear(&fit);
    allowance_set((allowance_t){1, INT64_MAX});
    long advice;
    assert_false(solve_offers(&asked, NULL, 0, &advice));
    assert_true(advice < 0);
    allowance_set((allowance_t){ALLOWANCE_DEFAULT_DEADLINE_MS, INT64_MAX});
    deck_question_clear(&asked);
    deck_free(&deck);
}

int main(void) {
    memory_adopt_libraries();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(as_many_offers_as_advised_are_answered),
        cmocka_unit_test(endless_offers_take_no_search),
        cmocka_unit_test(a_first_fit_stops_at_the_allowance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
