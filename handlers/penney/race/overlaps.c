/* Conway's method, as part of the worked solution. */
#include "handlers/penney/race/wording.h"
#include "handlers/penney/race/working.h"
#include "solvers/penney/race/leading.h"

enum {
    /* With more, the leading numbers are only tabled. */
    MOST_WORKED_PLAYERS = 6,
    LONGEST_WORKED_PATTERN = 20,
};

static const fmpz *leading_number(const race_answer_t *race, size_t earlier, size_t later) {
    return &race->leading_numbers[earlier * race->players + later];
}

static size_t base_of(const race_answer_t *race) {
    return penney_leading_base(&race->request->rules.game);
}

static bool is_small(const race_answer_t *race) {
    bool small = race->players <= MOST_WORKED_PLAYERS;
    for (size_t player = 0; player < race->players; player++)
        small &= race->patterns[player].length <= LONGEST_WORKED_PATTERN;
    return small;
}

static void report_table_of_numbers(report_t *report, const race_answer_t *race) {
    report_line(report, "The row is A, and the column B:");
    if (!report_table(report, NULL))
        return;
    report_columns(report, "l", "", NULL);
    race_player_columns(report, race);
    for (size_t row = 0; row < race->players; row++) {
        report_fact(report, race_short_name(race, row).text);
        for (size_t column = 0; column < race->players; column++)
            report_number(report, &(fmpq){*leading_number(race, row, column), 1}, NUMBER_FRACTION);
    }
}

/* A leading number's digits, in its base, mark the overlaps. */
static void report_pair(report_t *report, const race_answer_t *race, size_t earlier, size_t later) {
    const penney_rules_t *rules = &race->request->rules;
    buffer_t runs = {0}, sum = {0}, text = {0};
    fmpz_t rest, power;
    fmpz_init_set(rest, leading_number(race, earlier, later));
    fmpz_init_set_ui(power, 1);
    size_t terms = 0, base = base_of(race);
    for (size_t k = 1; !fmpz_is_zero(rest); k++) {
        if (fmpz_fdiv_ui(rest, base)) {
            buffer_printf(&runs, "%s%s", terms ? ", " : "",
                          penney_spell(&text, &rules->symbols, race->patterns[later].symbols, k));
            buffer_add_text(&sum, terms++ ? " + " : "");
            exact_add_integer(&sum, power);
        }
        fmpz_fdiv_q_ui(rest, rest, base);
        fmpz_mul_ui(power, power, base);
    }
    if (terms != 1) {
        buffer_add_text(&sum, terms ? " = " : "");
        exact_add_integer(&sum, leading_number(race, earlier, later));
    }
    report_fact(report, race_short_name(race, earlier).text);
    report_text(report, race_short_name(race, later).text);
    report_text(report, terms ? buffer_text(&runs) : "none");
    report_text(report, buffer_text(&sum));
    fmpz_clear(rest);
    fmpz_clear(power);
    buffer_free(&runs);
    buffer_free(&sum);
    buffer_free(&text);
}

static void add_difference(buffer_t *line, const fmpz_t a, const fmpz_t b) {
    buffer_add_char(line, '(');
    exact_add_integer(line, a);
    buffer_add_text(line, " - ");
    exact_add_integer(line, b);
    buffer_add_char(line, ')');
}

static void report_odds(report_t *report, const race_answer_t *race, buffer_t *line) {
    report_line(report, "With %s as A and %s as B, Conway's rule gives the odds on A:",
                race_short_name(race, 0).text, race_short_name(race, 1).text);
    buffer_add_text(line, "(BB - BA) : (AA - AB) = ");
    add_difference(line, leading_number(race, 1, 1), leading_number(race, 1, 0));
    buffer_add_text(line, " : ");
    add_difference(line, leading_number(race, 0, 0), leading_number(race, 0, 1));
    json_t *odds = penney_odds_json(&race->outcome.wins[0], &race->outcome.wins[1]);
    buffer_printf(line, " = %s", json_string_value(odds));
    json_decref(odds);
    race_report_equation(report, line);
    line->size = 0;
    for (size_t player = 0; player < 2; player++) {
        buffer_printf(line, player ? ", and %s with " : "So %s wins with the chance ",
                      race_short_name(race, player).text);
        exact_add_fraction(line, &race->outcome.wins[player]);
    }
    report_line(report, "%s.", buffer_text(line));
}

static void report_system(report_t *report, const race_answer_t *race, buffer_t *line) {
    report_line(report, "Let T be the mean duration.");
    report_line(report,
                "For each pattern B, the sum over A of AB times A's chance of winning is T/%zu.",
                base_of(race));
    report_line(report, "As the chances add up to 1, that settles them all:");
    for (size_t later = 0; later < race->players; later++) {
        line->size = 0;
        for (size_t earlier = 0; earlier < race->players; earlier++) {
            buffer_add_text(line, earlier ? " + " : "");
            exact_add_integer(line, leading_number(race, earlier, later));
            buffer_printf(line, " × P(%s wins)", race_short_name(race, earlier).text);
        }
        buffer_printf(line, " = T/%zu", base_of(race));
        race_report_equation(report, line);
    }
}

static void report_conclusion(report_t *report, const race_answer_t *race) {
    buffer_t line = {0};
    if (!race->leading_numbers_decide) {
        report_line(report, "They do not settle this race, since %s. The states do.",
                    race->request->rules.game.start_length ? "it has already begun"
                                                           : "one pattern holds another");
    } else if (race->players == 1) {
        exact_add_fraction(&line, race->outcome.mean);
        report_line(report, "The mean wait is %zu × AA = %s tosses.", base_of(race),
                    buffer_text(&line));
    } else if (race->players == 2) {
        report_odds(report, race, &line);
    } else if (race->players <= MOST_WORKED_PLAYERS) {
        report_system(report, race, &line);
    }
    buffer_free(&line);
}

void race_report_leading_numbers(report_t *report, const race_answer_t *race) {
    size_t letters = base_of(race);
    report_title(report, "Conway's leading numbers");
    report_line(report, "An overlap is a run that ends the pattern A and begins the pattern B.");
    report_line(report,
                "One of k symbols is worth %zu^(k-1), and the leading number AB is their sum.",
                letters);
    if (letters > 1 && is_small(race)) {
        report_table(report, NULL);
        report_columns(report, "l", "A", "B", "overlaps", "AB", NULL);
        for (size_t pair = 0; pair < race->players * race->players; pair++)
            report_pair(report, race, pair / race->players, pair % race->players);
    } else {
        report_table_of_numbers(report, race);
    }
    report_conclusion(report, race);
}
