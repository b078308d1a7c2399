#include "handlers/spice/cards/builder.h"

#include <stdlib.h>

#include <flint/fmpz_vec.h>

#include "base/memory.h"
#include "handlers/spice/cards/limits.h"
#include "solvers/spice/limits.h"

static void open_column(builder_column_t *column, size_t capacity) {
    column->column.cells = memory_zeroed(capacity, sizeof(fmpz));
    fmpz_init_set_ui(column->column.denominator, 1);
}

bool builder_start(builder_t *builder, terms_t *terms, size_t capacity, const path_t *at,
                   problem_t *problem) {
    bool fits = capacity <= LIMIT_SPICE_CARDS;
    *builder = (builder_t){.terms = terms, .at = at, .capacity = fits ? capacity : 0};
    for (size_t i = 0; i < LIMIT_SPICE_TERMS; i++)
        fmpq_init(&builder->counts[i]);
    fmpq_init(builder->points);
    fmpq_init(builder->weight);
    open_column(&builder->points_column, builder->capacity);
    return fits ||
           problem_over_limit(problem, at, LIMIT_SPICE_CARDS,
                              "There are %s cards, and there may be at most %s.",
                              grouped((int64_t)capacity).text, grouped(LIMIT_SPICE_CARDS).text);
}

void builder_weigh(builder_t *builder) {
    open_column(&builder->weights_column, builder->capacity);
}

bool builder_widen(builder_t *builder, problem_t *problem) {
    if (builder->terms->count * builder->capacity > LIMIT_SPICE_CELLS)
        return problem_over_limit(problem, builder->at, LIMIT_SPICE_CELLS,
                                  "%s cards with %zu or more resources and tags are too many: the "
                                  "product of the two may be at most %s.",
                                  grouped((int64_t)builder->capacity).text, builder->terms->count,
                                  grouped(LIMIT_SPICE_CELLS).text);
    while (builder->term_count < builder->terms->count)
        open_column(&builder->columns[builder->term_count++], builder->capacity);
    return true;
}

static void begin_era(builder_column_t *column, size_t card, const fmpz_t denominator) {
    column->eras = memory_grow(column->eras, &column->era_capacity, column->era_count + 1,
                               sizeof *column->eras);
    struct builder_era *era = &column->eras[column->era_count++];
    era->end = card;
    fmpz_init_set(&era->denominator, column->column.denominator);
    fmpz_lcm(column->column.denominator, column->column.denominator, denominator);
}

static bool check_denominator(const builder_t *builder, const builder_column_t *column,
                              problem_t *problem) {
    ulong digits = LIMIT_SPICE_DENOMINATOR_DIGITS_TIMES_CARDS / builder->capacity;
    digits = FLINT_MIN(digits, LIMIT_SPICE_DENOMINATOR_DIGITS);
    digits = FLINT_MAX(digits, LIMIT_SPICE_DENOMINATOR_DIGITS_ALWAYS);
    fmpz_t bound;
    fmpz_init_set_ui(bound, 10);
    fmpz_pow_ui(bound, bound, digits);
    bool fits = fmpz_cmp(column->column.denominator, bound) < 0;
    fmpz_clear(bound);
    return fits ||
           problem_over_limit(problem, builder->at, (int64_t)digits,
                              "The fractions in %s need a common denominator of more than %d "
                              "digits, the most for so many cards. Round them to decimals.",
                              column == &builder->points_column ? "the points"
                              : column == &builder->weights_column
                                  ? "the weights"
                                  : quoted(builder->terms->names[column - builder->columns]).text,
                              (int)digits);
}

static bool store_slowly(const builder_t *builder, builder_column_t *column, size_t card,
                         fmpq_t number, problem_t *problem) {
    fmpz *cell = &column->column.cells[card], *common = column->column.denominator;
    if (!fmpz_divisible(common, fmpq_denref(number))) {
        begin_era(column, card, fmpq_denref(number));
        if (!check_denominator(builder, column, problem))
            return false;
    }
    fmpz_divexact(cell, common, fmpq_denref(number));
    fmpz_mul(cell, cell, fmpq_numref(number));
    fmpq_zero(number);
    return true;
}

/* Moves `number` into the card's cell, and leaves 0 in its place. Small numbers are plain words in
 * FLINT, and are handled as such: a call for each cell would double the time of reading. */
static inline bool store(const builder_t *builder, builder_column_t *column, size_t card,
                         fmpq_t number, problem_t *problem) {
    slong common = *column->column.denominator, above = number->num, below = number->den;
    if (below != common || COEFF_IS_MPZ(below)) {
        if (COEFF_IS_MPZ(common) || COEFF_IS_MPZ(above) || COEFF_IS_MPZ(below) || common % below ||
            __builtin_mul_overflow(above, common / below, &above) || above > COEFF_MAX ||
            above < COEFF_MIN)
            return store_slowly(builder, column, card, number, problem);
    }
    column->column.cells[card] = above;
    *number = (fmpq){0, 1};
    return true;
}

bool builder_add_card(builder_t *builder, problem_t *problem) {
    if (builder->term_count < builder->terms->count && !builder_widen(builder, problem))
        return false;
    size_t card = builder->card_count++;
    for (size_t i = 0, count = builder->term_count; i < count; i++)
        if (!store(builder, &builder->columns[i], card, &builder->counts[i], problem))
            return false;
    return store(builder, &builder->points_column, card, builder->points, problem) &&
           (!builder->weights_column.column.cells ||
            store(builder, &builder->weights_column, card, builder->weight, problem));
}

size_t builder_tag(builder_t *builder, size_t resource_count, size_t card, const char *name,
                   const path_t *at, problem_t *problem) {
    size_t term = terms_add(builder->terms, name, strlen(name));
    if (term == TERMS_NONE) {
        terms_refuse_more(builder->terms, at, "Each tag is one; use fewer.", problem);
    } else if (term < resource_count) {
        problem_invalid(problem, at, "The tag %s has the name of a resource. Rename one.",
                        quoted(name).text);
    } else if (builder_widen(builder, problem)) {
        builder->columns[term].column.cells[card] = 1;
        return term;
    }
    return TERMS_NONE;
}

bool builder_check(const builder_t *builder, problem_t *problem) {
    const fmpz *weights = builder->weights_column.column.cells;
    if (!builder->term_count)
        return problem_invalid(problem, builder->at,
                               "Every card is free, so there is no resource to value. Check the "
                               "costs.");
    return !weights || !_fmpz_vec_is_zero(weights, (slong)builder->card_count) ||
           problem_invalid(problem, builder->at, "Every card has a weight of 0, so none counts.");
}

void builder_drop_card(builder_t *builder, size_t term_count) {
    for (size_t i = 0; i < builder->terms->count; i++)
        fmpq_zero(&builder->counts[i]);
    fmpq_zero(builder->points);
    fmpq_zero(builder->weight);
    while (builder->terms->count > term_count)
        terms_remove(builder->terms, builder->terms->count - 1);
}

static spice_column_t close_column(builder_column_t *column) {
    size_t start = 0;
    for (size_t i = 0; i < column->era_count; i++) {
        struct builder_era *era = &column->eras[i];
        fmpz *cells = column->column.cells + start, *factor = &era->denominator;
        fmpz_divexact(factor, column->column.denominator, factor);
        _fmpz_vec_scalar_mul_fmpz(cells, cells, (slong)(era->end - start), factor);
        fmpz_clear(factor);
        start = era->end;
    }
    free(column->eras);
    return column->column;
}

void builder_finish(builder_t *builder, spice_deck_t *deck) {
    deck->card_count = builder->card_count;
    deck->term_count = builder->term_count;
    deck->terms = memory_alloc(builder->term_count, sizeof *deck->terms);
    for (size_t i = 0; i < builder->term_count; i++)
        deck->terms[i] = close_column(&builder->columns[i]);
    deck->points = close_column(&builder->points_column);
    deck->weights = close_column(&builder->weights_column);
    for (size_t i = 0; i < LIMIT_SPICE_TERMS; i++)
        fmpq_clear(&builder->counts[i]);
    fmpq_clear(builder->points);
    fmpq_clear(builder->weight);
}

void builder_free_column(spice_column_t *column, size_t card_count) {
    for (size_t i = 0; i < card_count; i++)
        fmpz_clear(&column->cells[i]);
    free(column->cells);
    fmpz_clear(column->denominator);
}
