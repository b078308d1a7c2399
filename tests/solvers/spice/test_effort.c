/* Which guide finds the basis. That shows in no answer, only in the time. */
#include "tests/support/testing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <flint/fmpq_vec.h>

#include "base/memory.h"
#include "solvers/lp/pin.h"
#include "solvers/spice/fit.h"
#include "solvers/spice/tolerance.h"
#include "tests/solvers/spice/decks.h"

static spice_deck_t read_century(void) {
    spice_deck_t deck = deck_new(36, 4);
    FILE *file = fopen("examples/century-point-cards.tsv", "r");
    assert_non_null(file);
    char line[64];
    assert_non_null(fgets(line, sizeof line, file));
    for (size_t card = 0; card < deck.card_count; card++) {
        assert_non_null(fgets(line, sizeof line, file));
        const char *spices = "YRGB", *letter = line;
        for (; *letter != '\t'; letter++) {
            fmpz *count = deck.terms[strchr(spices, *letter) - spices].cells + card;
            fmpz_add_ui(count, count, 1);
        }
        fmpz_set_si(deck.points.cells + card, strtol(letter, NULL, 10));
    }
    fclose(file);
    return deck;
}

/* GLPK's basis is proved as it stands: no other guide is asked, and no pivot follows. */
static void glpk_solves_century(void **state) {
    (void)state;
    spice_deck_t deck = read_century();
    deck_question_t asked;
    deck_question_init(&asked, &deck, SPICE_SUM);
    spice_fit_t fit;
    assert_true(spice_fit_init(&fit, &deck, &asked.rules, INFINITY));
    lp_effort_t effort = lp_effort(fit.program.lp);
    assert_int_equal(effort.glpk_proposals, 1);
    assert_int_equal(effort.proposals, 1);
    assert_int_equal(effort.exact_pivots, 0);
    fmpq *values = _fmpq_vec_init(4);
    spice_fit_values(&fit, values);
    for (slong spice = 0; spice < 4; spice++)
        assert_true(fmpq_equal_si(values + spice, spice + 1));
    _fmpq_vec_clear(values, 4);
    spice_fit_clear(&fit);
    deck_question_clear(&asked);
    deck_free(&deck);
}

/* Exact pivots would hide a fault in the floating-point search, but for the time that they take. */
static void floating_point_finds_the_basis(void **state) {
    (void)state;
    for (int seed = 0; seed < 2 * DECK_SHAPE_COUNT; seed++) {
        random_t random = {(uint64_t)seed};
        spice_deck_t deck = deck_draw((deck_shape_t)(seed / 2), 6000, 8, &random);
        deck_question_t asked;
        deck_question_init(&asked, &deck, seed % 2 ? SPICE_MAX : SPICE_SUM);
        spice_fit_t fit;
        assert_true(spice_fit_init(&fit, &deck, &asked.rules, INFINITY));
        lp_effort_t effort = lp_effort(fit.program.lp);
        if (effort.exact_pivots || effort.proposals > 2 || effort.float_pivots > 500)
            fail_msg("seed %d: %zu proposals, %zu and %zu pivots", seed, effort.proposals,
                     effort.float_pivots, effort.exact_pivots);
        spice_fit_clear(&fit);
        deck_question_clear(&asked);
        deck_free(&deck);
    }
}

/* Adding 10^9 to every count leaves the columns alike to 15 digits. */
static void new_axes_tell_near_twins_apart(void **state) {
    (void)state;
    random_t random = {1};
    spice_deck_t deck = deck_draw(DECK_DECIMAL, 3000, 8, &random);
    const ulong offset = 1000000000000000;
    for (size_t card = 0; card < deck.card_count; card++) {
        for (size_t term = 0; term < deck.term_count; term++) {
            fmpz_add_ui(deck.terms[term].cells + card, deck.terms[term].cells + card, offset);
            fmpz_add_ui(deck.points.cells + card, deck.points.cells + card,
                        offset * (ulong)deck_value(term));
        }
    }
    deck_question_t asked;
    deck_question_init(&asked, &deck, SPICE_SUM);
    for (size_t term = 0; term < deck.term_count; term++)
        asked.rules.bounds[term].has_min = false;
    spice_fit_t fit;
    assert_true(spice_fit_init(&fit, &deck, &asked.rules, INFINITY));
    assert_int_equal(lp_effort(fit.program.lp).realignments, 1);
    assert_in_range(lp_effort(fit.program.lp).exact_pivots, 0, 2);
    fmpq_t value;
    fmpq_init(value);
    for (size_t term = 0; term < deck.term_count; term++) {
        lp_value(fit.program.lp, term, value);
        assert_true(fabs(fmpq_get_d(value) - (double)deck_value(term)) < 0.05);
    }
    fmpq_clear(value);
    spice_fit_clear(&fit);
    deck_question_clear(&asked);
    deck_free(&deck);
}

/* Pairs of cards with about four counts each, of 0.0001, 1, 3 or 10^9. */
static spice_deck_t draw_sparse_wild_pairs(size_t cards, size_t terms, random_t *random) {
    const slong counts[] = {1, 10000, 30000, 10000000000000};
    spice_deck_t deck = deck_new(cards, terms);
    for (size_t card = 0; card < cards; card++) {
        fmpz *points = deck.points.cells + card;
        fmpz_set_si(points, random_between(random, 10000, 20000) * (card % 2 ? 1 : -1));
        for (size_t term = 0; term < terms; term++) {
            fmpz *count = deck.terms[term].cells + card;
            if (card % 2)
                fmpz_set(count, count - 1);
            else if (random_below(random, terms) < 4)
                fmpz_set_si(count, counts[random_below(random, 4)]);
            fmpz_addmul_si(points, count, deck_value(term));
        }
    }
    return deck;
}

/* Doubles alone leave hundreds of exact pivots here, in short decks and tall. */
static void multiprecision_pivots_find_the_spans_that_doubles_cannot(void **state) {
    (void)state;
    for (int seed = 0; seed < test_rounds(2); seed++) {
        random_t random = {(uint64_t)seed};
        spice_deck_t deck =
            draw_sparse_wild_pairs(seed % 2 ? 1000 : 80, seed % 2 ? 16 : 20, &random);
        deck_question_t asked;
        deck_question_init(&asked, &deck, SPICE_SUM);
        spice_fit_t fit;
        assert_true(spice_fit_init(&fit, &deck, &asked.rules, INFINITY));
        spice_span_t *span = spice_spans_new(1);
        fmpq_t value;
        fmpq_init(value);
        for (size_t term = 0; term < deck.term_count; term++) {
            spice_program_term(&fit.program, term);
            spice_fit_span(&fit, span);
            fmpq_set_si(value, deck_value(term), 1);
            assert_true(spice_span_holds(span, value));
        }
        lp_effort_t effort = lp_effort(fit.program.lp);
        if (effort.exact_pivots > 3 * deck.term_count)
            fail_msg("seed %d: %zu exact pivots", seed, effort.exact_pivots);
        fmpq_clear(value);
        spice_spans_free(span, 1);
        spice_fit_clear(&fit);
        deck_question_clear(&asked);
        deck_free(&deck);
    }
}

/* Each end of a range is a fit with an LP_NEAR row for every card. */
static void ranges_of_wild_decks_need_few_exact_pivots_and_keep_to_their_work(void **state) {
    (void)state;
    random_t random = {1};
    spice_deck_t deck = draw_sparse_wild_pairs(300, 12, &random);
    deck_question_t asked;
    deck_question_init(&asked, &deck, SPICE_SUM);
    fmpq *counts = _fmpq_vec_init((slong)deck.term_count);
    spice_span_t *range = spice_spans_new(1);
    spice_fit_t fit;
    assert_true(spice_fit_init(&fit, &deck, &asked.rules, INFINITY));
    spice_tolerance_t tolerance;
    spice_tolerance_init(&tolerance, &deck, &asked.rules, &(fmpq){1, 100}, INFINITY);
    for (size_t term = 0; term < deck.term_count; term++) {
        bool is_last = term + 1 == deck.term_count;
        if (is_last)
            lp_limit_work(tolerance.program.lp, -1);
        size_t before = lp_effort(tolerance.program.lp).proposals;
        fmpq_one(counts + term);
        spice_program_worth(&fit.program, counts);
        spice_fit_span(&fit, range);
        spice_tolerance_widen(&tolerance, counts, range);
        fmpq_zero(counts + term);
        assert_int_equal(lp_effort(tolerance.program.lp).proposals == before, is_last);
    }
    assert_true(lp_effort(tolerance.program.lp).multiprecision_proposals);
    assert_in_range(lp_effort(tolerance.program.lp).exact_pivots, 0, deck.term_count);
    spice_tolerance_clear(&tolerance);
    spice_fit_clear(&fit);
    spice_spans_free(range, 1);
    _fmpq_vec_clear(counts, (slong)deck.term_count);
    deck_question_clear(&asked);
    deck_free(&deck);
}

/* As a spreadsheet's formula leaves it: a tenth or a third in a double, to 17 or 15 digits. */
static void set_noisy(spice_column_t *column, size_t card, slong whole, bool thirds) {
    char text[32];
    snprintf(text, sizeof text, "%.*e", thirds ? 14 : 16,
             thirds ? (double)whole / 3 : (double)whole * 0.1);
    char *exponent = strchr(text, 'e');
    *exponent = '\0';
    text[1] = text[0];
    fmpz_set_str(column->cells + card, text + 1, 10);
    for (long power = strtol(exponent + 1, NULL, 10); power >= 0; power--)
        fmpz_mul_ui(column->cells + card, column->cells + card, 10);
    fmpz_set_si(column->denominator, thirds ? 1000000000000000 : 100000000000000000);
}

/* About one count in twenty is not 0, and `misses` cards in five are a point off. */
static spice_deck_t draw_noisy(size_t cards, size_t terms, bool thirds, uint64_t misses,
                               random_t *random) {
    spice_deck_t deck = deck_new(cards, terms);
    for (size_t card = 0; card < cards; card++) {
        slong points = random_below(random, 5) < misses;
        for (size_t term = 0; term < terms; term++) {
            slong count = random_below(random, 20) ? 0 : random_between(random, 1, 8);
            set_noisy(deck.terms + term, card, count, thirds);
            points += count * (slong)(term % 5);
        }
        set_noisy(&deck.points, card, points, thirds);
    }
    return deck;
}

static void noise_in_the_last_digit_needs_few_exact_pivots(void **state) {
    (void)state;
    for (int seed = 0; seed < test_rounds(6); seed++) {
        random_t random = {(uint64_t)seed};
        bool worst = seed % 3 == 2;
        spice_deck_t deck = draw_noisy(400, worst ? 24 : 60, seed % 2, seed % 3 ? 2 : 0, &random);
        deck_question_t asked;
        deck_question_init(&asked, &deck, worst ? SPICE_MAX : SPICE_SUM);
        spice_fit_t fit;
        assert_true(spice_fit_init(&fit, &deck, &asked.rules, INFINITY));
        spice_span_t *span = spice_spans_new(1);
        for (size_t term = 0; term < 4; term++) {
            spice_program_term(&fit.program, term);
            spice_fit_span(&fit, span);
        }
        lp_effort_t effort = lp_effort(fit.program.lp);
        if (effort.exact_pivots > 8)
            fail_msg("seed %d: %zu exact pivots", seed, effort.exact_pivots);
        spice_spans_free(span, 1);
        spice_fit_clear(&fit);
        deck_question_clear(&asked);
        deck_free(&deck);
    }
}

/* Under the worst error, noise leaves a few values open and the rest fixed. */
static void pinning_fixed_values_changes_no_span_and_saves_work(void **state) {
    (void)state;
    double work[2] = {0};
    for (int seed = 0; seed < test_rounds(6); seed++) {
        random_t random = {(uint64_t)seed};
        spice_deck_t deck = draw_noisy(300, 30, seed % 2, 0, &random);
        deck_question_t asked;
        deck_question_init(&asked, &deck, SPICE_MAX);
        spice_span_t *spans = spice_spans_new(2 * deck.term_count);
        for (size_t pinned = 0; pinned < 2; pinned++) {
            spice_fit_t fit;
            assert_true(spice_fit_init(&fit, &deck, &asked.rules, INFINITY));
            lp_hull_init(&fit.hull, fit.program.lp);
            if (pinned)
                lp_pin_constants(fit.program.lp, &fit.hull);
            work[pinned] -= lp_effort(fit.program.lp).work;
            for (size_t term = 0; term < deck.term_count; term++) {
                spice_program_term(&fit.program, term);
                spice_fit_span(&fit, spans + 2 * term + pinned);
            }
            work[pinned] += lp_effort(fit.program.lp).work;
            spice_fit_clear(&fit);
        }
        for (spice_span_t *span = spans; span < spans + 2 * deck.term_count; span += 2)
            assert_true(fmpq_equal(span[0].min, span[1].min) &&
                        fmpq_equal(span[0].max, span[1].max));
        spice_spans_free(spans, 2 * deck.term_count);
        deck_question_clear(&asked);
        deck_free(&deck);
    }
    assert_true(work[1] < work[0]);
}

/* 0.1 a = 0.30000000000000004 and 0.1 a + 0.1 b = 0.3 would be met by a value just below 0. */
static void noise_is_not_blamed_on_the_floor(void **state) {
    (void)state;
    spice_deck_t deck = deck_new(2, 2);
    for (size_t card = 0; card < 2; card++) {
        set_noisy(deck.terms, card, 1, false);
        set_noisy(deck.terms + 1, card, (slong)card, false);
        set_noisy(&deck.points, card, 3, false);
    }
    deck_question_t asked;
    deck_question_init(&asked, &deck, SPICE_MAX);
    for (int large = 0; large < 2; large++) {
        fmpz_sub_ui(deck.points.cells + 1, deck.points.cells + 1, large ? 1000000000000 : 4);
        spice_solution_t solution;
        assert_true(spice_solve(&asked.question, &solution));
        assert_false(fmpq_is_zero(solution.errors.worst));
        assert_int_equal(solution.held_up[1], large);
        spice_solution_clear(&solution);
    }
    deck_question_clear(&asked);
    deck_free(&deck);
}

int main(void) {
    memory_adopt_libraries();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glpk_solves_century),
        cmocka_unit_test(floating_point_finds_the_basis),
        cmocka_unit_test(new_axes_tell_near_twins_apart),
        cmocka_unit_test(multiprecision_pivots_find_the_spans_that_doubles_cannot),
        cmocka_unit_test(ranges_of_wild_decks_need_few_exact_pivots_and_keep_to_their_work),
        cmocka_unit_test(noise_in_the_last_digit_needs_few_exact_pivots),
        cmocka_unit_test(pinning_fixed_values_changes_no_span_and_saves_work),
        cmocka_unit_test(noise_is_not_blamed_on_the_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
