/* Stepped fits, against trying every multiple. */
#include "tests/support/testing.h"

#include <flint/fmpq_vec.h>
#include <flint/fmpz_vec.h>

#include "base/allowance.h"
#include "base/memory.h"
#include "solvers/spice/fit.h"
#include "tests/solvers/spice/small.h"

enum {
    MOST_TERMS = 6,
    FORMS = MOST_TERMS + 1, /* each term, then an offer */
};

/* The best of the fits that were tried. */
typedef struct {
    bool found;
    fmpq *least;
    spice_span_t *spans;
} tried_t;

static void widen(spice_span_t *span, const fmpq_t value, bool afresh) {
    span->has_min = span->has_max = true;
    if (afresh || fmpq_cmp(value, span->min) < 0)
        fmpq_set(span->min, value);
    if (afresh || fmpq_cmp(value, span->max) > 0)
        fmpq_set(span->max, value);
}

/* `values` has room for the offer's worth and the error. */
static void try_fit(const spice_question_t *question, fmpq *values, tried_t *tried) {
    size_t count = question->deck->term_count;
    fmpq *error = values + count + 1;
    if (!spice_rules_allow(question->rules, values))
        return;
    spice_error_measure(error, question->deck, values, question->rules->objective);
    int comparison = tried->found ? fmpq_cmp(error, tried->least) : -1;
    if (comparison > 0)
        return;
    tried->found = true;
    fmpq_set(tried->least, error);
    _fmpq_vec_dot(values + count, question->offers, values, (slong)count);
    for (size_t i = 0; i <= count; i++)
        widen(tried->spans + i, values + i, comparison < 0);
}

/* Every fit with values from `low` to `high` steps. */
static tried_t try_every_fit(const spice_question_t *question, slong low, slong high) {
    size_t count = question->deck->term_count;
    tried_t tried = {false, _fmpq_vec_init(1), spice_spans_new(FORMS)};
    fmpq *values = _fmpq_vec_init(FORMS + 1);
    slong width = high - low + 1;
    for (slong index = 0;; index++) {
        slong digits = index;
        for (size_t term = 0; term < count; term++, digits /= width)
            fmpq_mul_si(values + term, question->step, low + digits % width);
        if (digits)
            break;
        try_fit(question, values, &tried);
    }
    _fmpq_vec_clear(values, FORMS + 1);
    return tried;
}

static void forget(tried_t *tried) {
    _fmpq_vec_clear(tried->least, 1);
    spice_spans_free(tried->spans, FORMS);
}

static void confine(deck_question_t *asked, slong low, slong high) {
    spice_span_t *box = spice_spans_new(1);
    fmpq_mul_si(box->min, asked->question.step, low);
    fmpq_mul_si(box->max, asked->question.step, high);
    for (size_t term = 0; term < asked->rules.term_count; term++) {
        spice_span_t *bounds = asked->rules.bounds + term;
        if (!bounds->has_min || fmpq_cmp(bounds->min, box->min) < 0)
            fmpq_set(bounds->min, box->min);
        if (!bounds->has_max || fmpq_cmp(bounds->max, box->max) > 0)
            fmpq_set(bounds->max, box->max);
        bounds->has_min = bounds->has_max = true;
    }
    spice_spans_free(box, 1);
}

static bool is_multiple(const fmpq_t value, const fmpq_t step) {
    fmpq_t steps;
    fmpq_init(steps);
    fmpq_div(steps, value, step);
    bool whole = fmpz_is_one(fmpq_denref(steps));
    fmpq_clear(steps);
    return whole;
}

static const char *fault_in_solution(const spice_question_t *question,
                                     const spice_solution_t *solution, const tried_t *tried) {
    size_t count = question->deck->term_count;
    if (!fmpq_equal(spice_error_under(&solution->errors, question->rules->objective), tried->least))
        return "the optimum";
    bool unique = true;
    for (size_t i = 0; i <= count; i++) {
        if (!deck_spans_equal(solution->spans + i, tried->spans + i))
            return "a span";
        if (i < count && !is_multiple(solution->values + i, question->step))
            return "a value";
        unique &= spice_span_is_point(tried->spans + i);
    }
    if (!spice_rules_allow(question->rules, solution->values))
        return "a constraint";
    spice_least_error(question->deck, question->rules, tried->least, NULL);
    if (!fmpq_equal(tried->least, solution->unstepped))
        return "the unstepped error";
    return unique == solution->unique ? NULL : "uniqueness";
}

static bool shuffling_keeps(spice_deck_t *deck, const spice_question_t *question,
                            const spice_solution_t *solution, random_t *random) {
    deck_shuffle(deck, random);
    spice_solution_t again;
    bool same = spice_solve(question, &again);
    for (size_t i = 0; same && i < solution->count; i++)
        same = fmpq_equal(again.values + i, solution->values + i);
    spice_solution_clear(&again);
    return same;
}

typedef struct {
    int no_multiple, open, unique;
} coverage_t;

static void check(spice_deck_t *deck, deck_question_t *asked, slong low, slong high,
                  random_t *random, coverage_t *coverage, int seed) {
    fmpq offer[MOST_TERMS];
    for (size_t term = 0; term < deck->term_count; term++)
        offer[term] = (fmpq){random_between(random, -2, 3), 1};
    spice_question_t question = asked->question;
    question.offers = offer;
    question.offer_count = 1;
    confine(asked, low, high);
    spice_conflict_t conflict;
    if (spice_rules_conflict(&asked->rules, &conflict))
        return;
    tried_t tried = try_every_fit(&question, low, high);
    spice_solution_t solution;
    const char *fault = NULL;
    if (!spice_solve(&question, &solution)) {
        coverage->no_multiple++;
        fault = tried.found || solution.refusal != SPICE_NO_MULTIPLE ? "the refusal" : NULL;
    } else {
        *(solution.unique ? &coverage->unique : &coverage->open) += 1;
        fault = tried.found ? fault_in_solution(&question, &solution, &tried) : "feasibility";
        if (!fault && !shuffling_keeps(deck, &question, &solution, random))
            fault = "the choice among equals";
    }
    if (fault) {
        deck_print(deck);
        fail_msg("seed %d: %s is wrong", seed, fault);
    }
    spice_solution_clear(&solution);
    forget(&tried);
}

static void agrees_with_trying_every_multiple(void **state) {
    (void)state;
    const fmpq steps[] = {{1, 1}, {1, 2}, {2, 3}, {3, 1}, {1, 5}};
    coverage_t coverage = {0};
    for (int seed = 0; seed < test_rounds(120); seed++) {
        random_t random = {(uint64_t)seed};
        spice_deck_t deck = small_deck_draw(&random);
        deck_question_t asked;
        deck_question_init(&asked, &deck, random_below(&random, 3) ? SPICE_SUM : SPICE_MAX);
        small_rules_draw(&asked, &random);
        asked.question.step = steps + seed % 5;
        check(&deck, &asked, -3, 6, &random, &coverage, seed);
        deck_question_clear(&asked);
        deck_free(&deck);
    }
    assert_true(coverage.no_multiple && coverage.open && coverage.unique);
}

/* These take enough nodes for new directions, and for regions. */
static void and_with_more_terms(void **state) {
    (void)state;
    coverage_t coverage = {0};
    for (int seed = 0; seed < test_rounds(2 * DECK_SHAPE_COUNT); seed++) {
        random_t random = {(uint64_t)seed};
        spice_deck_t deck = deck_draw((deck_shape_t)(seed / 2 % DECK_SHAPE_COUNT),
                                      2 + random_below(&random, 14), 5, &random);
        if (seed % 5 == 0)
            deck_weigh(&deck, &random);
        deck_question_t asked;
        deck_question_init(&asked, &deck, seed % 2 ? SPICE_MAX : SPICE_SUM);
        asked.question.step = &(fmpq){11, 7};
        check(&deck, &asked, 0, 3, &random, &coverage, seed);
        deck_question_clear(&asked);
        deck_free(&deck);
    }
    assert_true(coverage.open && coverage.unique);
}

static spice_deck_t one_card(slong first, slong second, slong points) {
    spice_deck_t deck = deck_new(1, 3);
    fmpz_set_si(deck.terms[0].cells, first);
    fmpz_set_si(deck.terms[1].cells, second);
    fmpz_set_si(deck.points.cells, points);
    return deck;
}

/* Splitting on the values themselves would never prove that 6 a - 10 b is not 1. */
static void ends_where_the_fits_are_endless(void **state) {
    (void)state;
    for (int round = 0; round < 4; round++) {
        bool floored = round / 2;
        spice_deck_t deck = one_card(6, -10, 1);
        deck_question_t asked;
        deck_question_init(&asked, &deck, round % 2 ? SPICE_MAX : SPICE_SUM);
        for (size_t term = 0; term < 3; term++)
            asked.rules.bounds[term].has_min = asked.floored[term] = floored;
        asked.question.step = &(fmpq){1, 1};
        asked.question.offers = (fmpq[]){{3, 1}, {-5, 1}, {0, 1}};
        asked.question.offer_count = 1;
        spice_solution_t solution;
        assert_true(spice_solve(&asked.question, &solution));
        assert_true(fmpq_is_one(solution.errors.total) && fmpq_is_zero(solution.unstepped));
        for (size_t term = 0; term < 3; term++) {
            assert_true(solution.spans[term].has_min == floored && !solution.spans[term].has_max);
            assert_true(fmpq_is_zero(solution.values + term));
        }
        assert_true(
            deck_spans_equal(solution.spans + 3, &(spice_span_t){true, true, {{0, 1}}, {{1, 1}}}));
        spice_solution_clear(&solution);
        deck_question_clear(&asked);
        deck_free(&deck);
    }
}

/* a + 2 b = 3 has 1,500,000 solutions in steps of 1/1,000,001, and in all of them a is odd. */
static void a_million_best_fits_are_not_listed(void **state) {
    (void)state;
    spice_deck_t deck = one_card(1, 2, 3);
    deck_question_t asked;
    deck_question_init(&asked, &deck, SPICE_SUM);
    asked.question.step = &(fmpq){1, 1000001};
    spice_solution_t solution;
    assert_true(spice_solve(&asked.question, &solution));
    assert_true(fmpq_is_zero(solution.errors.total));
    assert_true(
        deck_spans_equal(solution.spans, &(spice_span_t){true, true, {{1, 1000001}}, {{3, 1}}}));
    spice_solution_clear(&solution);
    deck_question_clear(&asked);
    deck_free(&deck);
}

static void a_search_that_is_cut_short_claims_nothing(void **state) {
    (void)state;
    random_t random = {1};
    spice_deck_t deck = deck_draw(DECK_NOISY, 500, 12, &random);
    deck_question_t asked;
    deck_question_init(&asked, &deck, SPICE_SUM);
    asked.question.step = &(fmpq){3, 7};
    spice_solution_t solution;
    allowance_set((allowance_t){10, INT64_MAX});
    assert_false(spice_solve(&asked.question, &solution));
    assert_int_equal(solution.refusal, SPICE_STEP_UNPROVED);
    spice_solution_clear(&solution);
    allowance_set((allowance_t){ALLOWANCE_DEFAULT_DEADLINE_MS, INT64_MAX});
    assert_true(spice_solve(&asked.question, &solution));
    spice_solution_clear(&solution);
    deck_question_clear(&asked);
    deck_free(&deck);
}

/* Dives creep along an edge here, one multiple at a time, until the directions follow it. */
static void huge_counts_end_too(void **state) {
    (void)state;
    const slong many = 1000000000000;
    const slong cards[][4] = {{1, 1, many, 2}, {362963077948, many, 2, many}};
    spice_deck_t deck = deck_new(2, 3);
    for (size_t card = 0; card < 2; card++) {
        for (size_t term = 0; term < 3; term++)
            fmpz_set_si(deck.terms[term].cells + card, cards[card][term]);
        fmpz_set_si(deck.points.cells + card, cards[card][3]);
    }
    deck_question_t asked;
    deck_question_init(&asked, &deck, SPICE_MAX);
    for (size_t term = 0; term < 3; term++)
        asked.rules.bounds[term].has_min = asked.floored[term] = false;
    asked.question.step = &(fmpq){1, 1};
    spice_solution_t solution;
    assert_true(spice_solve(&asked.question, &solution));
    assert_true(fmpq_is_zero(solution.errors.worst) && !solution.unique);
    spice_solution_clear(&solution);
    deck_question_clear(&asked);
    deck_free(&deck);
}

/* Six cards leave ten values thousands of steps to move in, and only the planted ones fit. */
static void finds_the_one_exact_fit_on_a_wide_face(void **state) {
    (void)state;
    enum {
        CARDS = 6,
        TERMS = 10,
        PARTS = 1000
    };
    allowance_set((allowance_t){500, INT64_MAX});
    for (int seed = 0; seed < test_rounds(2); seed++) {
        random_t random = {(uint64_t)seed};
        spice_deck_t deck = deck_draw(DECK_DECIMAL, CARDS, TERMS, &random);
        slong planted[TERMS];
        _fmpz_vec_zero(deck.points.cells, CARDS);
        fmpz_mul_ui(deck.points.denominator, deck.terms[0].denominator, PARTS);
        for (size_t term = 0; term < TERMS; term++) {
            planted[term] = random_between(&random, PARTS, 5 * PARTS);
            _fmpz_vec_scalar_addmul_si(deck.points.cells, deck.terms[term].cells, CARDS,
                                       planted[term]);
        }
        deck_question_t asked;
        deck_question_init(&asked, &deck, seed % 2 ? SPICE_MAX : SPICE_SUM);
        asked.question.step = &(fmpq){1, PARTS};
        spice_solution_t solution;
        assert_true(spice_solve(&asked.question, &solution) && solution.unique);
        for (size_t term = 0; term < TERMS; term++) {
            fmpq_mul_si(solution.values + term, solution.values + term, PARTS);
            assert_true(fmpq_equal_si(solution.values + term, planted[term]));
        }
        spice_solution_clear(&solution);
        deck_question_clear(&asked);
        deck_free(&deck);
    }
    allowance_set((allowance_t){ALLOWANCE_DEFAULT_DEADLINE_MS, INT64_MAX});
}

/* Counts near 10^12 fix the sum of the values, and leave many ways to share it that tie. */
static void many_ties_among_huge_counts_are_proved(void **state) {
    (void)state;
    allowance_set((allowance_t){500, INT64_MAX});
    random_t random = {17};
    spice_deck_t deck = deck_draw(DECK_NOISY, 6, 12, &random);
    for (size_t card = 0; card < deck.card_count; card++) {
        for (size_t term = 0; term < deck.term_count; term++)
            fmpz_add_ui(deck.terms[term].cells + card, deck.terms[term].cells + card,
                        1000000000000);
        fmpz_addmul_ui(deck.points.cells + card, deck.points.denominator, 43000123456789);
    }
    deck_question_t asked;
    deck_question_init(&asked, &deck, SPICE_MAX);
    asked.question.step = &(fmpq){1, 1000};
    spice_solution_t solution;
    assert_true(spice_solve(&asked.question, &solution) && !solution.unique);
    allowance_set((allowance_t){ALLOWANCE_DEFAULT_DEADLINE_MS, INT64_MAX});
    assert_true(shuffling_keeps(&deck, &asked.question, &solution, &random));
    for (size_t term = 1; term < deck.term_count; term++)
        fmpq_add(solution.values, solution.values, solution.values + term);
    assert_true(fmpq_equal_si(solution.values, 43));
    spice_solution_clear(&solution);
    deck_question_clear(&asked);
    deck_free(&deck);
}

/* a + b = 1 and a = 3 want b at -2. In steps of 3 it can only gain 1, by going to -3. */
static void the_floor_is_weighed_in_steps_too(void **state) {
    (void)state;
    spice_deck_t deck = deck_new(3, 2);
    for (size_t card = 0; card < 3; card++) {
        fmpz_one(deck.terms[0].cells + card);
        fmpz_set_si(deck.terms[1].cells + card, card == 0);
        fmpz_set_si(deck.points.cells + card, card ? 3 : 1);
    }
    deck_question_t asked;
    deck_question_init(&asked, &deck, SPICE_SUM);
    asked.question.step = &(fmpq){3, 1};
    spice_solution_t solution;
    assert_true(spice_solve(&asked.question, &solution));
    assert_true(fmpq_equal_si(solution.errors.total, 2) && fmpq_is_one(solution.unfloored));
    assert_true(!solution.held_up[0] && solution.held_up[1]);
    spice_solution_clear(&solution);
    deck_question_clear(&asked);
    deck_free(&deck);
}

int main(void) {
    memory_adopt_libraries();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_trying_every_multiple),
        cmocka_unit_test(and_with_more_terms),
        cmocka_unit_test(ends_where_the_fits_are_endless),
        cmocka_unit_test(a_million_best_fits_are_not_listed),
        cmocka_unit_test(a_search_that_is_cut_short_claims_nothing),
        cmocka_unit_test(huge_counts_end_too),
        cmocka_unit_test(finds_the_one_exact_fit_on_a_wide_face),
        cmocka_unit_test(many_ties_among_huge_counts_are_proved),
        cmocka_unit_test(the_floor_is_weighed_in_steps_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
