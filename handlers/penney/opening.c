#include "solvers/penney/opening.h"

#include "handlers/body.h"
#include "handlers/exact.h"
#include "handlers/penney/penney.h"
#include "handlers/penney/view.h"
#include "handlers/writer.h"

typedef struct {
    penney_rules_t rules;
    int64_t length;
    penney_opening_t best;
    fmpq_t draw;
} advice_t;

static bool solve(advice_t *advice, problem_t *problem) {
    const penney_game_t *game = &advice->rules.game;
    const path_t *at = PATH_KEY(NULL, "length");
    size_t length = (size_t)advice->length;
    size_t most = penney_most_openings(game, length);
    if (most != SIZE_MAX && penney_pattern_count(game, length, most) > most)
        return problem_over_limit(problem, at, (int64_t)most,
                                  "In this game at most %s openings can be compared, so length "
                                  "may be at most %zu.",
                                  grouped((int64_t)most).text, penney_longest_length(game, most));
    if (!penney_best_opening(&advice->best, game, length, &(penney_budget_t){0}))
        return penney_refuse_work(&advice->rules, at, "Comparing these openings",
                                  "Use a smaller length.", problem);
    penney_draw_chance(advice->draw, advice->best.outcome.wins, 2);
    return true;
}

static const char *listed_opening(advice_t *advice, size_t index) {
    penney_pattern_t pattern = penney_pattern_new(NULL, (size_t)advice->length);
    penney_pattern_unrank(&pattern, &advice->rules.game, advice->best.ranks[index]);
    const char *text = penney_pattern_text(&advice->rules, &pattern);
    penney_pattern_free(&pattern);
    return text;
}

static void write_json(advice_t *advice, buffer_t *out) {
    const penney_opening_t *best = &advice->best;
    write_object(out, NULL);
    penney_write_rules(out, &advice->rules);
    write_integer(out, "length", advice->length);
    write_string(out, "opening", penney_pattern_text(&advice->rules, &best->pair[0]));
    write_string(out, "reply", penney_pattern_text(&advice->rules, &best->pair[1]));
    write_exact(out, "reply_wins", &best->outcome.wins[1]);
    write_exact(out, "draw", advice->draw);
    penney_write_odds(out, "reply_odds", &best->outcome.wins[1], &best->outcome.wins[0]);
    if (best->ranks) {
        write_list(out, "all_openings");
        for (size_t i = 0; i < best->count; i++)
            write_string(out, NULL, listed_opening(advice, i));
        write_list_end(out);
    }
    write_object_end(out);
}

static void add_chance_row(text_table_t *table, const char *label, const fmpq_t chance) {
    text_cell(table, "%s", label);
    penney_number_cell(table, chance);
    text_row_end(table);
}

static void write_text(advice_t *advice, buffer_t *out) {
    const penney_opening_t *best = &advice->best;
    penney_text_rules(out, &advice->rules);
    text_table_t table = {.alignment = "l"};
    penney_row(&table, "best opening", penney_pattern_text(&advice->rules, &best->pair[0]), NULL);
    penney_row(&table, "best reply", penney_pattern_text(&advice->rules, &best->pair[1]), NULL);
    add_chance_row(&table, "reply wins", &best->outcome.wins[1]);
    if (!fmpq_is_zero(advice->draw))
        add_chance_row(&table, "draw", advice->draw);
    text_cell(&table, "reply's odds");
    penney_odds_cell(&table, &best->outcome.wins[1], &best->outcome.wins[0]);
    text_row_end(&table);
    for (size_t i = 0; i < best->count; i++)
        penney_row(&table, i ? "" : "all the best", listed_opening(advice, i), NULL);
    text_table_finish(&table, out);
}

bool penney_handle_opening(const request_t *request, buffer_t *answer, problem_t *problem) {
    json_t *root = body_parse_request(request, problem);
    advice_t advice = {0};
    const field_t length = penney_length_field(&advice.length);
    bool solved = root && penney_rules_read(&advice.rules, root, &length, 1, problem) &&
                  penney_check_choice(&advice.rules, problem) && solve(&advice, problem);
    if (solved)
        (request->wants_text ? write_text : write_json)(&advice, answer);
    fmpq_clear(advice.draw);
    penney_opening_free(&advice.best);
    penney_rules_free(&advice.rules);
    json_decref(root);
    return solved;
}
