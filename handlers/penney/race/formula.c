#include "handlers/penney/race/formula.h"

#include "handlers/penney/race/wording.h"

static size_t term_count(const fmpz_poly_t polynomial) {
    size_t terms = 0;
    for (slong power = 0; power < fmpz_poly_length(polynomial); power++)
        terms += !fmpz_is_zero(&polynomial->coeffs[power]);
    return terms;
}

/* 1 + p - 2*p^2, where `times` is the star. */
static void add_polynomial(buffer_t *text, const fmpz_poly_t polynomial, const char *times) {
    size_t start = text->size;
    fmpz_t size;
    fmpz_init(size);
    for (slong power = 0; power < fmpz_poly_length(polynomial); power++) {
        int sign = fmpz_sgn(&polynomial->coeffs[power]);
        if (!sign)
            continue;
        if (text->size > start)
            buffer_add_text(text, sign > 0 ? " + " : " - ");
        else if (sign < 0)
            buffer_add_char(text, '-');
        fmpz_abs(size, &polynomial->coeffs[power]);
        if (!power || !fmpz_is_one(size)) {
            exact_add_integer(text, size);
            buffer_add_text(text, power ? times : "");
        }
        if (power)
            buffer_printf(text, power > 1 ? "p^%ld" : "p", power);
    }
    buffer_add_text(text, text->size > start ? "" : "0");
    fmpz_clear(size);
}

static void add_part(buffer_t *text, const fmpz_poly_t part, bool bracketed, const char *times) {
    buffer_add_text(text, bracketed ? "(" : "");
    add_polynomial(text, part, times);
    buffer_add_text(text, bracketed ? ")" : "");
}

static void add_formula(buffer_t *text, const penney_formula_t *formula, const char *times) {
    const fmpz_poly_struct *below = formula->denominator;
    bool is_whole = fmpz_poly_is_one(below);
    add_part(text, formula->numerator, !is_whole && term_count(formula->numerator) > 1, times);
    if (is_whole)
        return;
    bool is_product = fmpz_poly_degree(below) > 0 && !fmpz_is_one(fmpz_poly_lead(below));
    buffer_add_text(text, " / ");
    add_part(text, below, term_count(below) > 1 || is_product, times);
}

static json_t *coefficients_json(const fmpz_poly_t polynomial) {
    json_t *list = fmpz_poly_is_zero(polynomial) ? json_pack("[s]", "0") : json_array();
    for (slong power = 0; power < fmpz_poly_length(polynomial); power++)
        json_array_append_new(list, exact_json_fraction(&(fmpq){polynomial->coeffs[power], 1}));
    return list;
}

json_t *race_formula_json(const race_answer_t *race, size_t index) {
    if (!race->formulas)
        return NULL;
    const penney_formula_t *formula = &race->formulas[index];
    buffer_t text = {0};
    add_formula(&text, formula, "*");
    json_t *object =
        json_pack("{sososs}", "numerator", coefficients_json(formula->numerator), "denominator",
                  coefficients_json(formula->denominator), "text", buffer_text(&text));
    buffer_free(&text);
    return object;
}

static digits_t heads_at(slong step) {
    return exact_digits(&step, &(fmpz){RACE_CURVE_STEPS});
}

json_t *race_curve_json(const race_answer_t *race) {
    if (!race->curve)
        return NULL;
    json_t *curve = json_array();
    const fmpq *chance = race->curve;
    for (slong step = 1; step < RACE_CURVE_STEPS; step++) {
        json_t *wins = json_array();
        for (size_t player = 0; player < race->players; player++)
            json_array_append_new(wins, exact_json(chance++));
        json_array_append_new(
            curve, json_pack("{soso}", "heads", exact_json_decimal(heads_at(step)), "wins", wins));
    }
    return curve;
}

json_t *race_fair_biases_json(const race_answer_t *race) {
    if (!race->formulas || race->players != 2)
        return NULL;
    json_t *biases = race->always_fair ? json_null() : json_array();
    for (size_t i = 0; i < race->fair_biases.count; i++)
        json_array_append_new(biases,
                              exact_json_decimal(exact_digits_of(&race->fair_biases.values[i])));
    return biases;
}

static void report_fair_biases(report_t *report, const race_answer_t *race) {
    const penney_roots_t *biases = &race->fair_biases;
    buffer_t list = {0};
    for (size_t i = 0; i < biases->count; i++) {
        buffer_add_text(&list, i == 0 ? "" : i + 1 < biases->count ? ", " : " or ");
        exact_add_digits(&list, exact_digits_of(&biases->values[i]), EXACT_DIGITS);
    }
    if (biases->count)
        report_line(report, "The two chances are equal when p is %s.", buffer_text(&list));
    else
        report_line(report, "The two chances are equal for %s p between 0 and 1.",
                    race->always_fair ? "every" : "no");
    buffer_free(&list);
}

static void report_curve(report_t *report, const race_answer_t *race, slong stride) {
    report_columns(report, "l", "heads", NULL);
    race_player_columns(report, race);
    for (slong step = stride; step < RACE_CURVE_STEPS; step += stride) {
        report_row(report);
        report_digits(report, heads_at(step), NUMBER_DECIMAL);
        for (size_t player = 0; player < race->players; player++)
            report_number(report, &race->curve[(size_t)(step - 1) * race->players + player],
                          NUMBER_PERCENT);
    }
}

void race_report_formulas(report_t *report, const race_answer_t *race) {
    report_title(report, "On any coin, with the chance p of heads");
    buffer_t line = {0};
    for (size_t i = 0; i <= race->players; i++) {
        line.size = 0;
        if (i < race->players)
            buffer_printf(&line, "P(%s wins) = ", race_short_name(race, i).text);
        else
            buffer_add_text(&line, "mean duration = ");
        add_formula(&line, &race->formulas[i], "");
        race_report_equation(report, &line);
    }
    buffer_free(&line);
    if (race->players == 2)
        report_fair_biases(report, race);
    if (race->players > 1 && report_table(report, NULL))
        report_curve(report, race, 10);
    if (report_data(report, "curve"))
        report_curve(report, race, 1);
}
