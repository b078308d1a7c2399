/* Small random questions, against trying every vertex. */
#include "tests/support/testing.h"

#include <flint/fmpq_vec.h>
#include <flint/fmpz_mat.h>

#include "base/memory.h"
#include "solvers/spice/collinear.h"
#include "solvers/spice/fit.h"
#include "tests/solvers/spice/small.h"

enum {
    FORMS = SMALL_TERMS + 1 /* each term, then an offer */
};

/* Card by card, in rationals. */
static bool errors_are_right(const spice_deck_t *deck, const spice_solution_t *solution) {
    fmpq *sums = _fmpq_vec_init(4), *total = sums, *worst = sums + 1, *miss = sums + 2,
         *count = sums + 3;
    size_t exact_cards = 0;
    for (size_t card = 0; card < deck->card_count; card++) {
        fmpq_set_fmpz_frac(miss, deck->points.cells + card, deck->points.denominator);
        for (size_t term = 0; term < deck->term_count; term++) {
            fmpq_set_fmpz_frac(count, deck->terms[term].cells + card,
                               deck->terms[term].denominator);
            fmpq_submul(miss, count, solution->values + term);
        }
        fmpq_abs(miss, miss);
        if (spice_card_counts(deck, card) && fmpq_cmp(miss, worst) > 0)
            fmpq_set(worst, miss);
        exact_cards += fmpq_is_zero(miss) != 0;
        small_weigh(deck, card, miss);
        fmpq_add(total, total, miss);
    }
    bool right = fmpq_equal(total, solution->errors.total) &&
                 fmpq_equal(worst, solution->errors.worst) &&
                 exact_cards == solution->errors.exact_cards;
    _fmpq_vec_clear(sums, 4);
    return right;
}

static const char *fault_in_spans(const spice_solution_t *solution, const plain_span_t *spans,
                                  fmpq_t scratch) {
    size_t count = solution->count - 1;
    bool unique = true;
    for (size_t i = 0; i <= count; i++) {
        const spice_span_t *span = solution->spans + i;
        if (!small_spans_equal(span, spans + i))
            return "a span";
        unique &= spice_span_is_point(span);
    }
    _fmpq_vec_dot(scratch, spans[count].form, solution->values, (slong)count);
    if (!fmpq_equal(scratch, solution->values + count))
        return "the offer's price";
    return unique == solution->unique ? NULL : "uniqueness";
}

typedef struct {
    int infeasible, open, held_up;
} coverage_t;

/* More than a 10^11th of the error that values of 0 have. */
static bool gains_enough(const spice_question_t *question, const fmpq_t from, const fmpq_t to) {
    fmpq *zeros = _fmpq_vec_init(SMALL_TERMS + 2), *scale = zeros + SMALL_TERMS, *gain = scale + 1;
    spice_error_measure(scale, question->deck, zeros, question->rules->objective);
    fmpq_sub(gain, from, to);
    fmpq_mul_si(gain, gain, 100000000000);
    bool enough = fmpq_cmp(gain, scale) > 0;
    _fmpq_vec_clear(zeros, SMALL_TERMS + 2);
    return enough;
}

static const char *fault_in_answer(const spice_question_t *question, plain_span_t *spans,
                                   fmpq_t least, coverage_t *coverage) {
    size_t count = question->deck->term_count;
    spice_conflict_t conflict;
    bool infeasible = small_solve(question, true, least, spans, count + 1) == LP_INFEASIBLE;
    coverage->infeasible += infeasible;
    if (spice_rules_conflict(question->rules, &conflict) != infeasible)
        return "feasibility";
    if (infeasible)
        return NULL;

    spice_solution_t solution;
    assert_true(spice_solve(question, &solution));
    const fmpq *best = spice_error_under(&solution.errors, question->rules->objective);
    const char *fault = !fmpq_equal(best, least)                               ? "the optimum"
                        : !errors_are_right(question->deck, &solution)         ? "an error"
                        : !spice_rules_allow(question->rules, solution.values) ? "a constraint"
                                                                               : NULL;
    fault = fault ? fault : fault_in_spans(&solution, spans, least);
    spice_least_error(question->deck, question->rules, least, NULL);
    if (!fault && !fmpq_equal(best, least))
        fault = "the least error alone";
    bool held_up = false;
    for (size_t term = 0; term < count; term++)
        held_up |= solution.held_up[term];
    small_solve(question, false, least, spans, 0);
    if (!fault && held_up && !fmpq_equal(solution.unfloored, least))
        fault = "the error without floors";
    if (!fault && held_up != gains_enough(question, best, least))
        fault = "what the floors cost";
    coverage->open += !solution.unique;
    coverage->held_up += held_up;
    spice_solution_clear(&solution);
    return fault;
}

static void agrees_with_trying_every_vertex(void **state) {
    (void)state;
    coverage_t coverage = {0};
    for (int seed = 0; seed < test_rounds(100); seed++) {
        random_t random = {(uint64_t)seed};
        spice_deck_t deck = small_deck_draw(&random);
        size_t count = deck.term_count;
        deck_question_t asked;
        deck_question_init(&asked, &deck, random_below(&random, 3) ? SPICE_SUM : SPICE_MAX);
        small_rules_draw(&asked, &random);

        fmpq *forms = _fmpq_vec_init(FORMS * SMALL_WIDTH + 1), *offer = forms + count * SMALL_WIDTH;
        plain_span_t spans[FORMS];
        for (size_t term = 0; term < count; term++) {
            fmpq_one(forms + term * SMALL_WIDTH + term);
            fmpq_set_si(offer + term, random_between(&random, -2, 3), 2);
        }
        for (size_t i = 0; i <= count; i++)
            plain_span_init(spans + i, forms + i * SMALL_WIDTH);
        asked.question.offers = offer;
        asked.question.offer_count = 1;

        const char *fault =
            fault_in_answer(&asked.question, spans, forms + FORMS * SMALL_WIDTH, &coverage);
        if (fault) {
            deck_print(&deck);
            fail_msg("seed %d: %s is wrong", seed, fault);
        }
        for (size_t i = 0; i <= count; i++)
            plain_span_clear(spans + i);
        _fmpq_vec_clear(forms, FORMS * SMALL_WIDTH + 1);
        deck_question_clear(&asked);
        deck_free(&deck);
    }
    assert_true(coverage.infeasible && coverage.open && coverage.held_up);
}

static slong rank_of(const spice_deck_t *deck, unsigned terms) {
    fmpz_mat_t counts;
    fmpz_mat_init(counts, (slong)deck->card_count, (slong)deck->term_count);
    for (slong card = 0; card < counts->r; card++)
        for (slong term = 0; term < counts->c; term++)
            if (terms >> term & 1)
                fmpz_set(fmpz_mat_entry(counts, card, term), deck->terms[term].cells + card);
    slong rank = fmpz_mat_rank(counts);
    fmpz_mat_clear(counts);
    return rank;
}

/* A term is distinct when the rank falls without it. A set of terms is made of whole groups when
 * its rank and the others' add up to the deck's. */
static void groups_terms_as_ranks_do(void **state) {
    (void)state;
    for (int seed = 0; seed < test_rounds(200); seed++) {
        random_t random = {(uint64_t)seed};
        size_t count = 2 + random_below(&random, 5), groups[6];
        spice_deck_t deck = deck_draw(DECK_SPARSE, 1 + random_below(&random, 6), count, &random);
        spice_find_collinear(&deck, groups);
        slong rank = rank_of(&deck, ~0U);
        bool right = true;
        for (size_t term = 0; term < count; term++)
            right &= (groups[term] == SPICE_DISTINCT) == (rank_of(&deck, ~(1U << term)) < rank);
        for (unsigned terms = 0; terms < 1U << count; terms++) {
            bool whole = true;
            for (size_t term = 0; term < count; term++)
                whole &= groups[term] == SPICE_DISTINCT ||
                         (terms >> term & 1) == (terms >> groups[term] & 1);
            right &= whole == (rank_of(&deck, terms) + rank_of(&deck, ~terms) == rank);
        }
        if (!right) {
            deck_print(&deck);
            fail_msg("seed %d", seed);
        }
        deck_free(&deck);
    }
}

/* The first two terms agree until the last card. The elimination needs whole 64-bit products here,
 * which a modular function does not return if its header is missing. */
static void cards_that_look_collinear_at_first_are_told_apart(void **state) {
    (void)state;
    const slong cards[3][3] = {{1, 1, 1}, {1, 1, 2}, {1, 2, 3}};
    spice_deck_t deck = deck_new(3, 3);
    for (size_t card = 0; card < 3; card++)
        for (size_t term = 0; term < 3; term++)
            fmpz_set_si(deck.terms[term].cells + card, cards[card][term]);
    size_t groups[3];
    spice_find_collinear(&deck, groups);
    for (size_t term = 0; term < 3; term++)
        assert_true(groups[term] == SPICE_DISTINCT);
    fmpz_set_si(deck.terms[2].cells, 2);
    spice_find_collinear(&deck, groups);
    for (size_t term = 0; term < 3; term++)
        assert_int_equal(groups[term], 0);
    deck_free(&deck);
}

int main(void) {
    memory_adopt_libraries();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_trying_every_vertex),
        cmocka_unit_test(groups_terms_as_ranks_do),
        cmocka_unit_test(cards_that_look_collinear_at_first_are_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
