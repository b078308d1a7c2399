/* Small random questions, against trying every vertex. */
#include "tests/support/testing.h"

#include <flint/fmpq_vec.h>
#include <flint/fmpz_mat.h>

#include "base/memory.h"
#include "solvers/spice/collinear.h"
#include "solvers/spice/fit.h"
#include "tests/solvers/lp/plain_lp.h"
#include "tests/solvers/spice/decks.h"

enum {
    MAX_TERMS = 3,
    WIDTH =
        MAX_TERMS + 1, /* of a form in the plain program, whose last variable may be the error */
    FORMS = MAX_TERMS + 1, /* each term, then an offer */
};

/* Small numbers tie often. A wild deck has 0.0001 beside 10^9. */
static void draw_column(spice_column_t *column, size_t cards, bool wild, random_t *random) {
    fmpz_set_si(column->denominator, wild ? 10000 : random_between(random, 1, 2));
    for (size_t card = 0; card < cards; card++) {
        slong cell = random_below(random, 3) ? random_between(random, -1, 4) : 0;
        fmpz_set_si(column->cells + card,
                    cell * (wild && random_below(random, 2) ? 10000000000000 : 1));
    }
}

static spice_deck_t draw_deck(random_t *random) {
    spice_deck_t deck = deck_new(1 + random_below(random, 5), 1 + random_below(random, MAX_TERMS));
    bool wild = random_below(random, 4) == 0;
    for (size_t term = 0; term < deck.term_count; term++)
        draw_column(deck.terms + term, deck.card_count, wild, random);
    draw_column(&deck.points, deck.card_count, wild, random);
    if (random_below(random, 3) == 0)
        deck_weigh(&deck, random);
    return deck;
}

static void draw_rules(deck_question_t *asked, random_t *random) {
    size_t count = asked->rules.term_count, first = random_below(random, count);
    for (size_t term = 0; term < count; term++) {
        spice_span_t *bounds = asked->rules.bounds + term;
        uint64_t kind = random_below(random, 4);
        asked->floored[term] = kind < 2;
        bounds->has_min = kind < 3;
        bounds->has_max = random_below(random, 4) == 0;
        fmpq_set_si(bounds->min, kind == 2 ? random_between(random, -3, 3) : 0, 2);
        fmpq_set_si(bounds->max, random_between(random, -1, 6), 3);
        asked->order[term] = (first + term) % count;
    }
    asked->rules.order_count = random_below(random, 2) * random_below(random, count + 1);
    asked->question.resource_count = random_below(random, count + 1);
}

static void weigh(const spice_deck_t *deck, size_t card, fmpq_t number) {
    if (!deck->weights.cells)
        return;
    fmpq_mul_fmpz(number, number, deck->weights.cells + card);
    fmpq_div_fmpz(number, number, deck->weights.denominator);
}

static fmpq *add_plain_card(plain_lp_t *lp, const spice_deck_t *deck, size_t card, lp_kind_t kind) {
    fmpq *row = plain_lp_add_row(lp, kind);
    for (size_t term = 0; term < deck->term_count; term++)
        fmpq_set_fmpz_frac(row + term, deck->terms[term].cells + card,
                           deck->terms[term].denominator);
    fmpq_set_fmpz_frac(row + lp->variable_count, deck->points.cells + card,
                       deck->points.denominator);
    for (slong j = 0; kind == LP_NEAR && j <= lp->variable_count; j++)
        weigh(deck, card, row + j);
    return row + deck->term_count;
}

static void add_plain_bound(plain_lp_t *lp, size_t term, lp_kind_t kind, const fmpq_t bound) {
    fmpq *row = plain_lp_add_row(lp, kind);
    fmpq_one(row + term);
    fmpq_set(row + lp->variable_count, bound);
}

static lp_status_t solve_plainly(const spice_question_t *question, bool with_floors, fmpq_t least,
                                 plain_span_t *spans, size_t span_count) {
    const spice_rules_t *rules = question->rules;
    size_t count = rules->term_count;
    bool worst = rules->objective == SPICE_MAX;
    plain_lp_t lp;
    plain_lp_init(&lp, (slong)count + worst);
    for (size_t card = 0; card < question->deck->card_count; card++) {
        if (!spice_card_counts(question->deck, card))
            continue;
        if (worst) {
            fmpq_set_si(add_plain_card(&lp, question->deck, card, LP_AT_LEAST), 1, 1);
            fmpq_set_si(add_plain_card(&lp, question->deck, card, LP_AT_MOST), -1, 1);
        } else {
            add_plain_card(&lp, question->deck, card, LP_NEAR);
        }
    }
    for (size_t term = 0; term < count; term++) {
        if (rules->bounds[term].has_min && (with_floors || !question->floored[term]))
            add_plain_bound(&lp, term, LP_AT_LEAST, rules->bounds[term].min);
        if (rules->bounds[term].has_max)
            add_plain_bound(&lp, term, LP_AT_MOST, rules->bounds[term].max);
    }
    for (size_t i = 1; i < rules->order_count; i++) {
        fmpq *row = plain_lp_add_row(&lp, LP_AT_LEAST);
        fmpq_set_si(row + rules->order[i], 1, 1);
        fmpq_set_si(row + rules->order[i - 1], -1, 1);
    }
    if (worst)
        fmpq_one(plain_lp_add_row(&lp, LP_AT_LEAST) + count);
    fmpq *costs = _fmpq_vec_init(WIDTH);
    fmpq_one(costs + count);
    lp_status_t status = plain_lp_minimize(&lp, costs, least, spans, span_count);
    _fmpq_vec_clear(costs, WIDTH);
    plain_lp_clear(&lp);
    return status;
}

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
        weigh(deck, card, miss);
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
        if (span->has_min != spans[i].has_min || span->has_max != spans[i].has_max ||
            (span->has_min && !fmpq_equal(span->min, spans[i].min)) ||
            (span->has_max && !fmpq_equal(span->max, spans[i].max)))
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

static const char *fault_in_answer(const spice_question_t *question, plain_span_t *spans,
                                   fmpq_t least, coverage_t *coverage) {
    size_t count = question->deck->term_count;
    spice_conflict_t conflict;
    bool infeasible = solve_plainly(question, true, least, spans, count + 1) == LP_INFEASIBLE;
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
    solve_plainly(question, false, least, spans, 0);
    if (!fault && !fmpq_equal(held_up ? solution.unfloored : best, least))
        fault = "the error without floors";
    if (!fault && held_up == fmpq_equal(best, least))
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
        spice_deck_t deck = draw_deck(&random);
        size_t count = deck.term_count;
        deck_question_t asked;
        deck_question_init(&asked, &deck, random_below(&random, 3) ? SPICE_SUM : SPICE_MAX);
        draw_rules(&asked, &random);

        fmpq *forms = _fmpq_vec_init(FORMS * WIDTH + 1), *offer = forms + count * WIDTH;
        plain_span_t spans[FORMS];
        for (size_t term = 0; term < count; term++) {
            fmpq_one(forms + term * WIDTH + term);
            fmpq_set_si(offer + term, random_between(&random, -2, 3), 2);
        }
        for (size_t i = 0; i <= count; i++)
            plain_span_init(spans + i, forms + i * WIDTH);
        asked.question.offers = offer;
        asked.question.offer_count = 1;

        const char *fault =
            fault_in_answer(&asked.question, spans, forms + FORMS * WIDTH, &coverage);
        if (fault) {
            deck_print(&deck);
            fail_msg("seed %d: %s is wrong", seed, fault);
        }
        for (size_t i = 0; i <= count; i++)
            plain_span_clear(spans + i);
        _fmpq_vec_clear(forms, FORMS * WIDTH + 1);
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
