#include "solvers/spice/program.h"

#include <stdlib.h>

#include <flint/fmpq_vec.h>
#include <flint/fmpz_vec.h>

#include "base/flint_compat.h"
#include "solvers/lp/exact/integers.h"
#include "solvers/spice/copies.h"

static slong row_length(const spice_program_t *program) {
    return (slong)program->variable_count;
}

static fmpq *blank_row(spice_program_t *program) {
    for (slong j = 0; j < row_length(program); j++)
        fmpq_zero(program->row + j);
    return program->row;
}

fmpq *spice_program_term(spice_program_t *program, size_t term) {
    fmpq_set(blank_row(program) + term, program->units + term);
    return program->row;
}

fmpq *spice_program_worth(spice_program_t *program, const fmpq *counts) {
    blank_row(program);
    for (size_t term = 0; term < program->deck->term_count; term++)
        fmpq_mul(program->row + term, counts + term, program->units + term);
    return program->row;
}

fmpq *spice_program_negate(spice_program_t *program) {
    for (slong j = 0; j < row_length(program); j++)
        fmpq_neg(program->row + j, program->row + j);
    return program->row;
}

/* Returns the cells of the new row. `factors` has one for each column of the deck, or is NULL. */
static fmpz *add_card(spice_program_t *program, size_t card, lp_kind_t kind, const fmpz *factors) {
    const spice_deck_t *deck = program->deck;
    size_t count = deck->term_count;
    fmpz *cells = lp_add_row(program->lp, kind), *target = cells + program->variable_count;
    for (size_t term = 0; term < count; term++)
        lp_copy_cell(cells + term, deck->terms[term].cells + card);
    if (kind != LP_NEAR)
        fmpz_set_si(cells + count, kind == LP_AT_LEAST ? 1 : -1); /* the error allowed */
    lp_copy_cell(target, deck->points.cells + card);
    for (size_t column = 0; factors && column <= count; column++) {
        fmpz *cell = column < count ? cells + column : target;
        fmpz_mul(cell, cell, factors + column);
    }
    return cells;
}

static void add_cards(spice_program_t *program, const fmpz *factors) {
    const spice_deck_t *deck = program->deck;
    slong length = row_length(program) + 1;
    uint32_t *copies = spice_count_copies(deck);
    for (size_t card = 0; card < deck->card_count; card++) {
        if (!spice_card_counts(deck, card) || (copies && !copies[card]))
            continue;
        if (program->costs) {
            add_card(program, card, LP_AT_LEAST, factors);
            add_card(program, card, LP_AT_MOST, factors);
            continue;
        }
        fmpz *cells = add_card(program, card, LP_NEAR, factors);
        if (copies)
            _fmpz_vec_scalar_mul_ui(cells, cells, length, copies[card]);
        if (deck->weights.cells)
            _fmpz_vec_scalar_mul_fmpz(cells, cells, length, deck->weights.cells + card);
    }
    free(copies);
}

/* Each column is multiplied by what makes the cards' rows whole in these units. */
static void add_cards_in_steps(spice_program_t *program, const fmpq_t step) {
    const spice_deck_t *deck = program->deck;
    slong count = (slong)deck->term_count;
    fmpq *fractions = _fmpq_vec_init(count + 1);
    fmpz *factors = _fmpz_vec_init(count + 2);
    for (slong term = 0; term < count; term++) {
        fmpq_set(program->units + term, step);
        fmpq_div_fmpz(fractions + term, step, deck->terms[term].denominator);
    }
    fmpq_div_fmpz(fractions + count, &(fmpq){1, 1}, deck->points.denominator);
    _fmpq_vec_get_fmpz_vec_fmpz(factors, factors + count + 1, fractions, count + 1);
    add_cards(program, factors);
    _fmpz_vec_clear(factors, count + 2);
    _fmpq_vec_clear(fractions, count + 1);
}

static void add_rules(spice_program_t *program, const spice_rules_t *rules) {
    lp_t *lp = program->lp;
    for (size_t term = 0; term < rules->term_count; term++) {
        const spice_span_t *bounds = rules->bounds + term;
        if (bounds->has_min)
            lp_constrain(lp, spice_program_term(program, term), LP_AT_LEAST, bounds->min);
        if (bounds->has_max)
            lp_constrain(lp, spice_program_term(program, term), LP_AT_MOST, bounds->max);
    }
    for (size_t i = 1; i < rules->order_count; i++) {
        size_t lower = rules->order[i - 1];
        fmpq_neg(spice_program_term(program, rules->order[i]) + lower, program->units + lower);
        lp_constrain(lp, program->row, LP_AT_LEAST, &(fmpq){0, 1});
    }
}

void spice_program_init(spice_program_t *program, const spice_deck_t *deck,
                        const spice_rules_t *rules, const fmpq *step) {
    bool worst = rules->objective == SPICE_MAX;
    size_t count = deck->term_count + worst;
    /* Two bounds, a place in the order, an aim, and a hold or a pin for each. */
    size_t rows = (worst ? 2 : 1) * deck->card_count + 5 * count;
    *program = (spice_program_t){.deck = deck,
                                 .variable_count = count,
                                 .lp = lp_new(count, rows),
                                 .costs = worst ? _fmpq_vec_init((slong)count) : NULL,
                                 .units = _fmpq_vec_init((slong)count),
                                 .row = _fmpq_vec_init((slong)count)};
    if (step) {
        add_cards_in_steps(program, step);
    } else {
        for (size_t term = 0; term < deck->term_count; term++)
            fmpq_set_fmpz_frac(program->units + term, deck->terms[term].denominator,
                               deck->points.denominator);
        add_cards(program, NULL);
    }
    add_rules(program, rules);
    if (worst) {
        /* The cards imply that the error is not negative, but saying so bounds every shortlist. */
        fmpz_one(lp_add_row(program->lp, LP_AT_LEAST) + deck->term_count);
        fmpq_one(program->costs + deck->term_count);
    }
}

void spice_program_clear(spice_program_t *program) {
    lp_free(program->lp);
    if (program->costs)
        _fmpq_vec_clear(program->costs, row_length(program));
    _fmpq_vec_clear(program->row, row_length(program));
    _fmpq_vec_clear(program->units, row_length(program));
}
