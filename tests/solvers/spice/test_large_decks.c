/* Decks large enough for samples and shortlists, of every troublesome shape. */
#include "tests/support/testing.h"

#include <math.h>
#include <stdlib.h>

#include <glpk.h>

#include "base/count.h"
#include "base/memory.h"
#include "solvers/spice/copies.h"
#include "tests/solvers/spice/decks.h"

static void solve(const deck_question_t *asked, spice_solution_t *solution) {
    assert_true(spice_solve(&asked->question, solution));
}

static bool same_answer(const spice_solution_t *a, const spice_solution_t *b) {
    bool same = fmpq_equal(a->errors.total, b->errors.total) &&
                fmpq_equal(a->errors.worst, b->errors.worst);
    for (size_t i = 0; i < a->count; i++)
        same &= fmpq_equal(a->values + i, b->values + i) &&
                deck_spans_equal(a->spans + i, b->spans + i);
    return same;
}

/* Default rules; no floors; or an order and caps that the true values break. */
static void vary_rules(deck_question_t *asked, uint64_t variant) {
    for (size_t term = 0; term < asked->rules.term_count; term++) {
        spice_span_t *bounds = asked->rules.bounds + term;
        bounds->has_min = asked->floored[term] = variant != 1;
        bounds->has_max = variant == 2 && term % 3 == 2;
        fmpq_set_si(bounds->max, 7 + (slong)term, 4);
        asked->order[term] = asked->rules.term_count - 1 - term;
    }
    asked->rules.order_count = variant == 2 ? asked->rules.term_count / 2 : 0;
}

static void check_shuffle(deck_shape_t shape, size_t cards, size_t terms, int seed) {
    random_t random = {(uint64_t)seed};
    spice_deck_t deck = deck_draw(shape, cards, terms, &random);
    deck_question_t asked;
    deck_question_init(&asked, &deck, seed % 2 ? SPICE_MAX : SPICE_SUM);
    vary_rules(&asked, random_below(&random, 3));
    spice_solution_t before, after;
    solve(&asked, &before);
    deck_shuffle(&deck, &random);
    solve(&asked, &after);
    if (!same_answer(&before, &after) || !spice_rules_allow(&asked.rules, after.values))
        fail_msg("shape %d, %zu cards, %zu terms, seed %d", (int)shape, cards, terms, seed);
    spice_solution_clear(&before);
    spice_solution_clear(&after);
    deck_question_clear(&asked);
    deck_free(&deck);
}

static void shuffling_changes_neither_spans_nor_values(void **state) {
    (void)state;
    for (int seed = 0; seed < test_rounds(4 * DECK_SHAPE_COUNT); seed++) {
        random_t random = {(uint64_t)seed};
        size_t cards = 10 + random_below(&random, seed % 3 ? 1500 : 100);
        check_shuffle((deck_shape_t)(seed / 2 % DECK_SHAPE_COUNT), cards,
                      2 + random_below(&random, 8), seed);
    }
}

static void nor_does_it_with_many_open_terms(void **state) {
    (void)state;
    for (int seed = 0; seed < test_rounds(2); seed++) {
        check_shuffle(seed % 2 ? DECK_FINE_PAIRS : DECK_PAIRED, 120, 20, seed);
        check_shuffle(DECK_SPARSE, 20, 30, seed);
    }
}

static void known_values_come_back(void **state) {
    (void)state;
    const struct {
        deck_shape_t shape;
        spice_objective_t objective;
        size_t cards, terms;
    } cases[] = {
        {DECK_EXACT, SPICE_SUM, 20000, 8},  {DECK_EXACT, SPICE_MAX, 20000, 8},
        {DECK_TIED, SPICE_SUM, 20000, 8},   {DECK_TIED, SPICE_MAX, 20000, 8},
        {DECK_EXACT, SPICE_SUM, 300, 64},   {DECK_EXACT, SPICE_MAX, 300, 64},
        {DECK_PAIRED, SPICE_MAX, 2000, 12},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        random_t random = {i};
        spice_deck_t deck = deck_draw(cases[i].shape, cases[i].cards, cases[i].terms, &random);
        deck_question_t asked;
        deck_question_init(&asked, &deck, cases[i].objective);
        spice_solution_t solution;
        solve(&asked, &solution);
        assert_true(solution.unique);
        for (size_t term = 0; term < deck.term_count; term++)
            assert_true(fmpq_equal_si(solution.values + term, deck_value(term)));
        spice_solution_clear(&solution);
        deck_question_clear(&asked);
        deck_free(&deck);
    }
}

static double cell_of(const spice_column_t *column, size_t card) {
    return fmpz_get_d(column->cells + card) / fmpz_get_d(column->denominator);
}

/* The textbook program, with two rows for each card, solved by GLPK alone in floating point. */
static double least_error_by_glpk(const spice_deck_t *deck, spice_objective_t objective) {
    int terms = (int)deck->term_count, errors = objective == SPICE_SUM ? (int)deck->card_count : 1;
    glp_prob *lp = glp_create_prob();
    glp_add_cols(lp, terms + errors);
    for (int column = 1; column <= terms + errors; column++) {
        glp_set_col_bnds(lp, column, GLP_LO, 0, 0);
        glp_set_obj_coef(lp, column, column > terms);
    }
    for (size_t card = 0; card < deck->card_count; card++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            int indices[DECK_MAX_TERMS + 2], row = glp_add_rows(lp, 1);
            double values[DECK_MAX_TERMS + 2];
            for (int term = 0; term < terms; term++) {
                indices[term + 1] = term + 1;
                values[term + 1] = sign * cell_of(deck->terms + term, card);
            }
            indices[terms + 1] = terms + 1 + (int)card % errors;
            values[terms + 1] = 1;
            glp_set_mat_row(lp, row, terms + 1, indices, values);
            glp_set_row_bnds(lp, row, GLP_LO, sign * cell_of(&deck->points, card), 0);
        }
    }
    glp_smcp settings;
    glp_init_smcp(&settings);
    settings.meth = GLP_DUAL;
    assert_int_equal(glp_simplex(lp, &settings), 0);
    double least = glp_get_obj_val(lp);
    glp_delete_prob(lp);
    return least;
}

static void check_against_glpk(const spice_deck_t *deck, int seed) {
    deck_question_t asked;
    deck_question_init(&asked, deck, seed % 2 ? SPICE_MAX : SPICE_SUM);
    spice_solution_t solution;
    solve(&asked, &solution);
    double found = fmpq_get_d(spice_error_under(&solution.errors, asked.rules.objective));
    double expected = least_error_by_glpk(deck, asked.rules.objective);
    if (fabs(found - expected) > 1e-6 * (1 + expected))
        fail_msg("seed %d: %.9g is not %.9g", seed, found, expected);
    spice_solution_clear(&solution);
    deck_question_clear(&asked);
}

static void agrees_with_the_textbook_program(void **state) {
    (void)state;
    for (int seed = 0; seed < test_rounds(2 * DECK_ROUNDED); seed++) {
        random_t random = {(uint64_t)seed};
        spice_deck_t deck = deck_draw((deck_shape_t)(seed / 2 % DECK_ROUNDED), 400, 4, &random);
        check_against_glpk(&deck, seed);
        deck_free(&deck);
    }
}

/* The first `originals` cards take turns to fill the rest of the deck. */
static void repeat_cards(spice_deck_t *deck, size_t originals) {
    for (size_t card = originals; card < deck->card_count; card++) {
        for (size_t term = 0; term < deck->term_count; term++)
            fmpz_set(deck->terms[term].cells + card, deck->terms[term].cells + card % originals);
        fmpz_set(deck->points.cells + card, deck->points.cells + card % originals);
    }
}

static void copies_are_counted_on_their_originals(void **state) {
    (void)state;
    random_t random = {1};
    spice_deck_t deck = deck_draw(DECK_WILD, 103, 8, &random);
    assert_null(spice_count_copies(&deck));
    fmpz_mul_2exp(deck.points.cells, deck.points.cells, 100);
    repeat_cards(&deck, 10);
    uint32_t *copies = spice_count_copies(&deck);
    assert_non_null(copies);
    for (size_t card = 0; card < deck.card_count; card++)
        assert_int_equal(copies[card], card < 3 ? 11 : card < 10 ? 10 : 0);
    free(copies);
    deck_free(&deck);
}

static void copies_weigh_as_they_do_in_the_textbook_program(void **state) {
    (void)state;
    for (int seed = 0; seed < test_rounds(8); seed++) {
        random_t random = {(uint64_t)seed};
        spice_deck_t deck = deck_draw(DECK_NOISY, 75, 4, &random);
        repeat_cards(&deck, 30);
        check_against_glpk(&deck, seed);
        deck_free(&deck);
    }
}

int main(void) {
    memory_adopt_libraries();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shuffling_changes_neither_spans_nor_values),
        cmocka_unit_test(nor_does_it_with_many_open_terms),
        cmocka_unit_test(known_values_come_back),
        cmocka_unit_test(agrees_with_the_textbook_program),
        cmocka_unit_test(copies_are_counted_on_their_originals),
        cmocka_unit_test(copies_weigh_as_they_do_in_the_textbook_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
