#include "handlers/penney/race/start.h"

#include "handlers/penney/views.h"
#include "solvers/penney/limits.h"
#include "solvers/penney/states/tracker.h"

static const path_t start_path = {.key = "start"};

static bool offer_no_start(problem_t *problem) {
    return problem_fix(problem, path_patch(&start_path, json_null()), "Begin from nothing");
}

/* Of the symbols that were read, the first `length` would do. */
static bool offer_shorter(const race_request_t *request, size_t length, problem_t *problem) {
    const uint8_t *symbols = (const uint8_t *)request->start_symbols.data;
    if (length)
        problem_fix(
            problem, path_patch(&start_path, penney_run_json(&request->rules, symbols, length)),
            "Cut the start to %s symbol%s", grouped((int64_t)length).text, plural((int64_t)length));
    return offer_no_start(problem);
}

static bool read_symbols(race_request_t *request, problem_t *problem) {
    const penney_symbols_t *symbols = &request->rules.symbols;
    const penney_game_t *game = symbols->game;
    int64_t drawn[LIMIT_PENNEY_FACES] = {0};
    for (const char *text = request->start; *text;) {
        const char *from = text;
        uint32_t character = penney_next_character(&text);
        size_t symbol = penney_symbol_for(symbols, character), size = (size_t)(text - from);
        if (symbol >= game->symbols) {
            if (game->kind != PENNEY_DIE && penney_is_separator(character))
                continue;
            return penney_refuse_character(symbols, quoted_bytes(from, size), &start_path, problem);
        }
        if (request->start_symbols.size == LIMIT_PENNEY_LENGTH)
            return problem_over_limit(problem, &start_path, LIMIT_PENNEY_LENGTH,
                                      "The start may have at most %s symbols.",
                                      grouped(LIMIT_PENNEY_LENGTH).text);
        bool deck = game->kind == PENNEY_DECK;
        if (fmpz_cmp_si(&game->weights[symbol], deck ? drawn[symbol]++ : 0) <= 0) {
            problem_invalid(problem, &start_path,
                            deck ? "The start holds more of %s than the deck does."
                                 : "The start holds %s, which never comes up.",
                            quoted_bytes(from, size).text);
            return offer_shorter(request, request->start_symbols.size, problem);
        }
        buffer_add_char(&request->start_symbols, (char)symbol);
    }
    return true;
}

static bool check_rules(const penney_game_t *game, problem_t *problem) {
    if (game->separate) {
        problem_invalid(problem, &start_path,
                        "A start is one run of symbols, so the players must share their stream.");
        problem_fix(problem, json_pack("{ss}", "streams", "shared"),
                    "Let all players watch the same symbols");
        return offer_no_start(problem);
    }
    if (game->score == PENNEY_FIRST)
        return true;
    problem_invalid(problem, &start_path,
                    "A game can be taken up in the middle only if the first pattern to appear wins "
                    "it, not if it is scored by %s.",
                    penney_score_names[game->score]);
    penney_offer_first(problem);
    return offer_no_start(problem);
}

static bool shorten_deck(race_request_t *request, problem_t *problem) {
    penney_rules_t *rules = &request->rules;
    int64_t left = rules->red + rules->black - (int64_t)rules->game.start_length;
    if (!left) {
        problem_invalid(problem, &start_path, "The start has used up the deck.");
        return offer_shorter(request, rules->game.start_length - 1, problem);
    }
    if (rules->tosses > left) {
        const path_t *at = PATH_KEY(NULL, "tosses");
        problem_invalid(problem, at, "After the start, at most %s more can be dealt.",
                        grouped(left).text);
        return problem_fix(problem, path_patch(at, json_null()), "Deal the rest of the deck");
    }
    rules->game.tosses = FLINT_MIN(rules->game.tosses, left);
    return true;
}

bool race_read_start(race_request_t *request, problem_t *problem) {
    penney_game_t *game = &request->rules.game;
    if (request->start && !read_symbols(request, problem))
        return false;
    game->start = (const uint8_t *)request->start_symbols.data;
    game->start_length = request->start_symbols.size;
    return !game->start_length || (check_rules(game, problem) &&
                                   (game->kind != PENNEY_DECK || shorten_deck(request, problem)));
}

bool race_check_start(const race_request_t *request, problem_t *problem) {
    size_t ends_after = penney_start_ends_after(&request->rules.game, race_given_lineup(request));
    if (!ends_after)
        return true;
    problem_invalid(problem, &start_path,
                    "The game is over already: a pattern appears on symbol %s of the start.",
                    grouped((int64_t)ends_after).text);
    return offer_shorter(request, ends_after - 1, problem);
}
